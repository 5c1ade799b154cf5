/** The model service on a thread of its own, so that parsing and indexing never stall the editor. */
import { Worker } from 'node:worker_threads';
import { errorMessage } from '../base/errors';
import { silentLog, type Log } from '../base/log';
import type { ModelLocation } from '../workspace/location';
import type { QueryResult } from '../queries/catalogue';
import { QueryError, toQueryError } from '../queries/errors';
import type { LookupInput, LookupName, LookupOutput } from './lookups';
import { Listeners, mayStart, type ModelService, type ServiceOptions } from './modelService';
import type { WorkerMessage, WorkerRequest } from './workerMessages';

export interface WorkerServiceOptions extends ServiceOptions {
  /** The absolute path of `dist/worker.js`. */
  workerFile: string;
  log?: Log;
}

/** After this many crashes with no answer between them, only a new request starts another worker. */
const MAX_RESTARTS = 2;

/** It starts loading and watching at once. A crash rejects the requests under way, and a new worker takes over. */
export class WorkerModelService implements ModelService {
  private readonly listeners = new Listeners();
  private readonly pending = new Map<
    number,
    { resolve(value: unknown): void; reject(error: QueryError): void }
  >();
  private worker: Worker | undefined;
  private nextId = 0;
  private crashes = 0;
  private disposed = false;

  constructor(
    readonly location: ModelLocation,
    private readonly options: WorkerServiceOptions,
  ) {
    this.start();
  }

  query<Name extends string>(name: Name, input: unknown): Promise<QueryResult<Name>> {
    return this.request('query', name, input) as Promise<QueryResult<Name>>;
  }

  lookup<Name extends LookupName>(name: Name, input: LookupInput<Name>): Promise<LookupOutput<Name>> {
    return this.request('lookup', name, input) as Promise<LookupOutput<Name>>;
  }

  onDidChange(listener: () => void): { dispose(): void } {
    return this.listeners.add(listener);
  }

  dispose(): void {
    this.disposed = true;
    this.listeners.clear();
    void this.worker?.terminate();
    this.abandon(closed());
  }

  private request(kind: WorkerRequest['kind'], name: string, input: unknown): Promise<unknown> {
    if (this.disposed) return Promise.reject(closed());
    return new Promise((resolve, reject) => {
      const id = this.nextId++;
      try {
        (this.worker ?? this.start()).postMessage({
          id,
          kind,
          name,
          input,
          mayStartProcesses: mayStart(this.options),
        } satisfies WorkerRequest);
        this.pending.set(id, { resolve, reject });
      } catch (error) {
        reject(toQueryError(error));
      }
    });
  }

  private start(): Worker {
    const worker = new Worker(this.options.workerFile, { workerData: this.location });
    let cause: string | undefined;
    worker.on('message', (message: WorkerMessage) => this.receive(message));
    worker.on('error', (error) => (cause = errorMessage(error)));
    worker.on('exit', (code) => this.recover(cause ?? `exit code ${code}`));
    return (this.worker = worker);
  }

  private receive(message: WorkerMessage): void {
    if (message.type === 'changed') {
      this.listeners.fire();
      return;
    }
    const request = this.pending.get(message.id);
    this.pending.delete(message.id);
    this.crashes = 0;
    if (message.type === 'result') request?.resolve(message.value);
    else request?.reject(new QueryError(message.kind, message.message));
  }

  private recover(cause: string): void {
    if (this.disposed) return;
    const message = `The reader of the model in ${this.location.root} stopped (${cause}).`;
    (this.options.log ?? silentLog).warn(message);
    this.abandon(
      new QueryError(
        'failure',
        `${message} Try again; if it recurs, look for a very large file in the model.`,
      ),
    );
    if (++this.crashes > MAX_RESTARTS) return;
    this.start();
    // The files may have changed while nothing watched them.
    this.listeners.fire();
  }

  private abandon(error: QueryError): void {
    this.worker = undefined;
    for (const request of this.pending.values()) request.reject(error);
    this.pending.clear();
  }
}

function closed(): QueryError {
  return new QueryError('failure', 'This model has been closed. Select a model and try again.');
}
