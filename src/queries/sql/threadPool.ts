/** The threads that run statements. One serves while it is free, so that a slow statement delays no other. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { WorkerThread } from '../../base/workerThread';
import type { SqlProtocol } from './protocol';
import type { TableName } from './tables';

const MAX_THREADS = 4;
/** A thread that stays unused this long gives its memory back. */
const MAX_IDLE_MS = 10 * 60_000;

export class SqlThread extends WorkerThread<SqlProtocol> {
  /** For each filled table, the `version` of its rows. */
  readonly versions = new Map<TableName, readonly unknown[]>();
  isStopped = false;
  idleTimer: NodeJS.Timeout | undefined;

  constructor() {
    super(workerFile());
    this.worker.on('exit', () => {
      this.isStopped = true;
    });
  }

  override dispose(): void {
    this.isStopped = true;
    super.dispose();
  }
}

const idle: SqlThread[] = [];
const waiting: (() => void)[] = [];
let busy = 0;

/** Gives `work` a thread to itself. An idle thread does not keep the process alive. */
export async function withSqlThread<Result>(work: (thread: SqlThread) => Promise<Result>): Promise<Result> {
  while (busy >= MAX_THREADS) await new Promise<void>((resolve) => waiting.push(resolve));
  busy++;
  let thread: SqlThread | undefined;
  try {
    thread = takeIdleThread() ?? new SqlThread();
    return await work(thread);
  } finally {
    busy--;
    if (thread && !thread.isStopped) makeIdle(thread);
    waiting.shift()?.();
  }
}

function takeIdleThread(): SqlThread | undefined {
  let thread = idle.pop();
  while (thread?.isStopped) thread = idle.pop();
  clearTimeout(thread?.idleTimer);
  thread?.worker.ref();
  return thread;
}

function makeIdle(thread: SqlThread): void {
  thread.worker.unref();
  thread.idleTimer = setTimeout(() => thread.dispose(), MAX_IDLE_MS).unref();
  idle.push(thread);
}

/** It lies beside the bundles. Code that runs from elsewhere in the package finds it by `imports` in package.json. */
function workerFile(): string {
  const beside = path.join(__dirname, 'sql-worker.js');
  return existsSync(beside) ? beside : createRequire(__filename).resolve('#sql-worker');
}
