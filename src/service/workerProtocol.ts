/** What passes between `workerService.ts` and `worker.ts`. The worker's data is the `ModelLocation`. */
import type { RequestOptions } from '../analysis/modelContext';
import type { IndexProgress } from '../code/codeIndex';
import type { QueryErrorKind } from '../queries/errors';
import type { OnScreenOptions } from './onScreen';

export interface WorkerRequest {
  name: string;
  input: unknown;
  /** The signal travels as the protocol's own cancellation. */
  options: Pick<RequestOptions, 'mayStartProcesses' | 'usesCodeIndex' | 'waitsForCodeIndex'> &
    OnScreenOptions;
}

/** The `data` of an error response. */
export interface WorkerErrorData {
  kind: QueryErrorKind;
}

/** The result is wrapped, because JSON-RPC would turn a bare undefined into null. */
interface WorkerCall {
  params: WorkerRequest;
  result: { value: unknown };
}

export interface WorkerProtocol {
  requests: { query: WorkerCall; draw: WorkerCall; lookup: WorkerCall; refreshCodeIndex: WorkerCall };
  notifications: {
    changed: Record<string, never>;
    codeIndexChanged: Record<string, never>;
    indexProgress: IndexProgress;
  };
}
