/** What passes between `workerService.ts` and `worker.ts`. The worker's data is the `ModelLocation`. */
import type { QueryErrorKind } from '../queries/errors';

export interface WorkerRequest {
  id: number;
  kind: 'query' | 'lookup';
  name: string;
  input: unknown;
  mayStartProcesses: boolean;
}

export type WorkerMessage =
  | { type: 'result'; id: number; value: unknown }
  | { type: 'error'; id: number; kind: QueryErrorKind; message: string }
  | { type: 'changed' };
