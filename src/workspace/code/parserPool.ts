/** Parses many files on threads of their own, which end with the work. */
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { isMainThread } from 'node:worker_threads';
import { statOf } from '../disk';
import { parseSourceFiles, type SourceOutcome } from './readSource';
import type { SourceFile } from './scanFiles';

/** The bundle of `service/code/parserWorker.ts`, which lies beside every other. */
export const PARSER_WORKER_FILE = path.join(__dirname, 'parser-worker.js');

export interface ParserProtocol {
  requests: { read: { params: { root: string; files: string[] }; result: SourceOutcome[] } };
  notifications: Record<string, never>;
}

export interface ParseJob {
  readonly root: string;
  readonly sources: readonly SourceFile[];
  readonly signal: AbortSignal;
  readonly onBatch: (sources: readonly SourceFile[], outcomes: readonly SourceOutcome[]) => void;
}

/** About a tenth of a second of parsing, which is also what it costs to start a thread. */
const BATCH_BYTES = 150_000;
const BYTES_PER_THREAD = 4 * BATCH_BYTES;
const MAX_THREADS = 4;

/** Whether the files are so few that the caller's thread parses them, and no progress is reported. */
export function isSmallJob(sources: readonly SourceFile[]): boolean {
  return totalSize(sources) <= BATCH_BYTES;
}

export async function parseSources(job: ParseJob): Promise<void> {
  const batches = inBatches(job.sources);
  // Source that runs unbundled has no file to start a thread from.
  if (isSmallJob(job.sources) || !statOf(PARSER_WORKER_FILE)) {
    await drain(batches, job, (files) => parseSourceFiles(job.root, files));
    return;
  }
  const { WorkerThread } = await import('../../base/workerThread');
  const wanted = Math.ceil(totalSize(job.sources) / BYTES_PER_THREAD);
  const threads = Array.from(
    { length: Math.min(wanted, usableCores(), MAX_THREADS) },
    () => new WorkerThread<ParserProtocol>(PARSER_WORKER_FILE),
  );
  try {
    // Two requests are under way for each thread, so that it never waits for this one.
    const lanes = [...threads, ...threads];
    await Promise.all(
      lanes.map((thread) =>
        drain(batches, job, (files) => thread.request('read', { root: job.root, files })),
      ),
    );
  } finally {
    for (const thread of threads) thread.dispose();
  }
}

/** A terminal waits for the index. The editor, whose model is on a thread of its own, keeps a core for the chat. */
function usableCores(): number {
  return isMainThread ? availableParallelism() : Math.max(1, availableParallelism() - 1);
}

async function drain(
  batches: SourceFile[][],
  { signal, onBatch }: ParseJob,
  read: (files: string[]) => Promise<SourceOutcome[]>,
): Promise<void> {
  for (let batch = batches.pop(); batch; batch = batches.pop()) {
    signal.throwIfAborted();
    onBatch(batch, await read(batch.map((source) => source.path)));
  }
}

function inBatches(sources: readonly SourceFile[]): SourceFile[][] {
  const batches: SourceFile[][] = [];
  let room = 0;
  for (const source of sources) {
    if (room <= 0) {
      batches.push([]);
      room = BATCH_BYTES / 2;
    }
    batches.at(-1)?.push(source);
    room -= source.size;
  }
  return batches;
}

function totalSize(sources: readonly SourceFile[]): number {
  return sources.reduce((sum, { size }) => sum + size, 0);
}
