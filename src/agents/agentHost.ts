/** What every agent is given by the program that runs it. */
import type { Log } from '../base/log';
import type { SearchEnvironment } from '../base/programs/findProgram';

export interface AgentHost extends SearchEnvironment {
  /** Already redacting. */
  log: Log;
  timeouts: Timeouts;
  /** The absolute path of `dist/watchdog.js`. */
  watchdogScript: string;
}

/** None of these limits a turn: a slow tool or a waiting approval may take as long as it likes. */
export interface Timeouts {
  /** For the answer to a request such as `initialize`. */
  requestMs: number;
  /** For a turn to end after Stop, before the process is ended instead. */
  stopMs: number;
  /** For the process to exit after its input closes, and again after SIGTERM. */
  exitMs: number;
  /** For more text after an ACP agent has ended its turn in the middle of a sentence. */
  lateTextMs: number;
}

export const DEFAULT_TIMEOUTS: Timeouts = { requestMs: 30_000, stopMs: 3000, exitMs: 1500, lateTextMs: 1000 };
