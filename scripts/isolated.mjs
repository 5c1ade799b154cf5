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

/** Returns the words that put a command in a loopback-only network, or none where the system has no such thing. */
function networkPrefix() {
  if (process.platform !== 'linux') return [];
  const [command, ...args] = LOOPBACK_ONLY;
  const { status, stderr, error } = spawnSync(command, [...args, 'true'], { encoding: 'utf8' });
  if (status === 0) return LOOPBACK_ONLY;
  console.error(
    [
      `The network cannot be cut off here (${error?.message ?? stderr.trim()}).`,
      'Running with the emptied environment, the temporary home and the dummy key alone.',
      'To cut it off, install util-linux and iproute2, and allow user namespaces. On Ubuntu 24.04:',
      '  sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0',
    ].join('\n'),
  );
  return [];
}

const home = mkdtempSync(path.join(tmpdir(), 'drbot-home-'));
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => KEPT.test(name)));
const [command, ...args] = [...networkPrefix(), ...process.argv.slice(2)];
const { status, error } = spawnSync(command, args, {
  stdio: 'inherit',
  env: { ...env, HOME: home, USERPROFILE: home, LANG: 'C.UTF-8' },
});
rmSync(home, { recursive: true, force: true, maxRetries: 5 });
if (error) console.error(`Could not run ${command}: ${error.message}`);
process.exit(status ?? 1);
