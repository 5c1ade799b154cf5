// Runs a command with an emptied environment and a temporary home and, on Linux, in a network that has only
// loopback, so that nothing under test can reach a real API or a real sign-in.
// Usage: node scripts/isolated.mjs COMMAND [ARGUMENT...]
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const KEPT =
  /^(PATH|CI|TERM|DISPLAY|XAUTHORITY|CHROMIUM|CODE_SERVER_PREFIX|DRBOT_\w+|SystemRoot|PATHEXT|ComSpec|TEMP|TMP)$/i;
const LOOPBACK_ONLY = [
  'unshare',
  '-rn',
  'sh',
  '-c',
  'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"',
  'sh',
];

const home = mkdtempSync(path.join(tmpdir(), 'drbot-home-'));
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name)));
const [command, ...args] = [...(process.platform === 'linux' ? LOOPBACK_ONLY : []), ...process.argv.slice(2)];
const { status, error } = spawnSync(command, args, {
  stdio: 'inherit',
  env: { ...env, HOME: home, USERPROFILE: home, LANG: 'C.UTF-8' },
});
rmSync(home, { recursive: true, force: true, maxRetries: 5 });
if (error) console.error(`Could not run ${command}: ${error.message}`);
process.exit(status ?? 1);
