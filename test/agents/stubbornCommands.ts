import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { Bench } from '../support/agentBench';
import { until } from '../support/agentTurns';

/** One command waits, and one has left its parent. Both ignore SIGTERM. */
export const STUBBORN = `trap '' TERM; (sleep 100 & echo $! > pids); sleep 100 & echo $! >> pids; wait`;

/** Waits for the commands to write their ids to the file `pids`. */
export function commandPids(bench: Bench, count = 2): Promise<number[]> {
  const file = path.join(bench.workspace, 'pids');
  return until(() => {
    const pids = existsSync(file) ? readFileSync(file, 'utf8').match(/\d+(?=\n)/g) : undefined;
    return pids?.length === count && pids.map(Number);
  });
}
