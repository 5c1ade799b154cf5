import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import type { SessionOptions } from '../../src/agents/agent';
import type { Bench } from './agentBench';
import type { HostJob } from './agentHost';
import { repositoryFile } from './pinnedAgents';

const isRoot = process.getuid?.() === 0;
/** Wrappers for a command. The isolated network of a Linux run makes the tests root. */
export const AS_ORDINARY_USER = isRoot ? ['unshare', '--map-user=1000', '--map-group=1000'] : [];
export const AS_ROOT = isRoot ? [] : ['unshare', '--map-root-user'];

/** Runs agentHost.ts, bundled and minified as the product is. `wrapper` is a command to run it under. */
export async function startHost(
  bench: Bench,
  question: string,
  changes: Partial<SessionOptions> = {},
  wrapper: string[] = [],
) {
  const outfile = path.join(bench.home, 'host.cjs');
  const entryPoints = [repositoryFile('test/support/agentHost.ts')];
  await build({ entryPoints, outfile, bundle: true, minify: true, platform: 'node', target: 'node20' });
  const job: HostJob = { options: bench.options, session: { ...bench.sessionOptions, ...changes }, question };
  const [command = '', ...args] = [...wrapper, process.execPath, outfile, JSON.stringify(job)];
  const host = spawn(command, args, { env: bench.env, stdio: ['ignore', 'pipe', 'inherit'] });
  onTestFinished(() => void host.kill('SIGKILL'));

  const printed: { type: string; [field: string]: unknown }[] = [];
  createInterface({ input: host.stdout }).on('line', (line) => {
    const entry = JSON.parse(line) as (typeof printed)[number];
    if (entry.type === 'log') bench.logged.push(String(entry.line));
    else printed.push(entry);
  });
  return { host, printed, closed: once(host, 'close') };
}
