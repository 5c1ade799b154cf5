/** The watchdog process, built to `dist/watchdog.js`. When its input closes, the host is gone: it ends the agent. */
import { endProcessTree, type ProcessTree } from './processTree';

/** The program's one argument, as JSON. */
export interface WatchdogJob {
  tree: ProcessTree;
  graceMs: number;
}

const { tree, graceMs } = JSON.parse(process.argv[2] ?? '') as WatchdogJob;
process.stdin.on('close', () => void endProcessTree(tree, { graceMs })).resume();
