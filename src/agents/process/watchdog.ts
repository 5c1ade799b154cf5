/** A busy agent whose host is killed would run its turn to the end, and bill for it. The watchdog ends it. */
import { spawn } from 'node:child_process';
import path from 'node:path';
import { errorMessage } from '../../base/errors';
import type { AgentHost } from '../agentHost';
import type { ProcessTree } from './processTree';
import type { WatchdogJob } from './watchdogMain';

/** Starts a process that waits for the host's end of a pipe to close. Returns the function that dismisses it. */
export function startWatchdog(
  tree: ProcessTree,
  { env, log, timeouts, watchdogScript }: AgentHost,
): () => Promise<void> {
  const job: WatchdogJob = { tree, graceMs: timeouts.exitMs };
  const warn = (error: unknown) => log.warn(`The agent has no watchdog: ${errorMessage(error)}`);
  try {
    const watchdog = spawn(process.execPath, [watchdogScript, JSON.stringify(job)], {
      cwd: path.dirname(process.execPath),
      // In the editor, `execPath` is Electron.
      env: { ELECTRON_RUN_AS_NODE: '1', SystemRoot: env.SystemRoot, LD_LIBRARY_PATH: env.LD_LIBRARY_PATH },
      stdio: ['pipe', 'ignore', 'ignore'],
      detached: true,
      windowsHide: true,
    }).on('error', warn);
    watchdog.once('exit', (code) => {
      if (code !== null && code !== 0) warn(`${watchdogScript} exited with code ${code}.`);
    });
    const gone = new Promise((resolve) => watchdog.once('close', resolve));
    return async () => {
      if (watchdog.pid === undefined) return;
      watchdog.kill('SIGKILL');
      await gone;
    };
  } catch (error) {
    warn(error);
    return () => Promise.resolve();
  }
}
