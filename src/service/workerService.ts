/** The model service on a thread of its own, so that parsing and indexing never stall the editor. */
import { silentLog, type Log } from '../base/log';
import { WorkerStoppedError, WorkerThread } from '../base/workerThread';
import type { IndexProgress } from '../code/codeIndex';
import { ResponseError, type Method, type Notification } from '../protocol/rpc';
import type { ModelLocation } from '../workspace/location';
import type { QueryResult } from '../queries/catalogue';
import type { DrawnResult, DrawRequest } from '../queries/draw';
import { QueryError, toQueryError } from '../queries/errors';
import type { LookupInput, LookupName, LookupOutput } from './lookups';
import {
  currentPermissions,
  Listeners,
  typedReader,
  type ModelService,
  type ServiceOptions,
} from './modelService';
import type { UnsavedTexts } from './onScreen';
import type { WorkerErrorData, WorkerProtocol } from './workerProtocol';

export interface WorkerServiceOptions extends ServiceOptions {
  /** The absolute path of `dist/worker.js`. */
  workerFile: string;
  log?: Log;
}

/** After this many crashes with no answer between them, only a new request starts another worker. */
const MAX_RESTARTS = 2;

/** It starts loading and watching at once. A crash rejects the requests under way, and a new worker takes over. */
export class WorkerModelService implements ModelService {
  readonly onScreen = typedReader((method, name, input, signal) =>
    this.request(method, name, input, signal, this.options.unsavedTexts?.() ?? {}),
  );
  private readonly listeners = new Listeners();
  private thread: WorkerThread<WorkerProtocol> | undefined;
  private indexProgress: IndexProgress = { done: 0, total: 0 };
  private crashes = 0;
  private disposed = false;

  constructor(
    readonly location: ModelLocation,
    private readonly options: WorkerServiceOptions,
  ) {
    this.start();
  }

  query<Name extends string>(name: Name, input: unknown, signal?: AbortSignal): Promise<QueryResult<Name>> {
    return this.request('query', name, input, signal) as Promise<QueryResult<Name>>;
  }

  draw(name: string, request: DrawRequest, signal?: AbortSignal): Promise<DrawnResult> {
    return this.request('draw', name, request, signal) as Promise<DrawnResult>;
  }

  lookup<Name extends LookupName>(
    name: Name,
    input: LookupInput<Name>,
    signal?: AbortSignal,
  ): Promise<LookupOutput<Name>> {
    return this.request('lookup', name, input, signal) as Promise<LookupOutput<Name>>;
  }

  onDidChange(listener: () => void): { dispose(): void } {
    return this.listeners.add(listener);
  }

  refreshCodeIndex(): void {
    // A crash of the thread is logged, and a failed build is reported by the requests that need it.
    this.request('refreshCodeIndex', '', undefined, undefined).catch(() => undefined);
  }

  dispose(): void {
    this.endIndexProgress();
    this.disposed = true;
    this.listeners.clear();
    this.thread?.dispose();
  }

  private async request(
    method: Method<WorkerProtocol>,
    name: string,
    input: unknown,
    signal: AbortSignal | undefined,
    unsaved?: UnsavedTexts,
  ): Promise<unknown> {
    if (this.disposed) throw closedError();
    const options = { ...currentPermissions(this.options), waitsForCodeIndex: false, unsaved };
    try {
      const thread = this.thread ?? this.start();
      const { value } = await thread.request(method, { name, input, options }, signal);
      this.crashes = 0;
      return value;
    } catch (error) {
      if (error instanceof ResponseError) this.crashes = 0;
      throw this.explain(error);
    }
  }

  private start(): WorkerThread<WorkerProtocol> {
    this.thread = new WorkerThread<WorkerProtocol>(this.options.workerFile, {
      workerData: this.location,
      onNotification: (notification) => this.handleNotification(notification),
      onCrash: (cause) => this.restart(cause),
    });
    return this.thread;
  }

  private handleNotification(notification: Notification<WorkerProtocol>): void {
    if (notification.method === 'changed') this.listeners.fire();
    else if (notification.method === 'codeIndexChanged') this.options.onCodeIndexChange?.();
    else this.reportIndexProgress(notification.params);
  }

  private reportIndexProgress(progress: IndexProgress): void {
    this.indexProgress = progress;
    this.options.onIndexProgress?.(progress);
  }

  /** A build that ends with its thread must not be left looking unfinished. */
  private endIndexProgress(): void {
    const { done, total } = this.indexProgress;
    if (done < total) this.reportIndexProgress({ done: total, total });
  }

  private restart(cause: string): void {
    this.endIndexProgress();
    (this.options.log ?? silentLog).warn(this.crashMessage(cause));
    this.thread = undefined;
    this.crashes += 1;
    if (this.crashes > MAX_RESTARTS) return;
    this.start();
    // The files may have changed while nothing watched them.
    this.listeners.fire();
  }

  private explain(error: unknown): QueryError {
    if (this.disposed) return closedError();
    if (error instanceof WorkerStoppedError) {
      const advice = 'Try again; if it recurs, look for a very large file in the model.';
      return new QueryError('failure', `${this.crashMessage(error.message)} ${advice}`);
    }
    if (!(error instanceof ResponseError)) return toQueryError(error);
    const data = error.data as WorkerErrorData | undefined;
    return new QueryError(data?.kind ?? 'failure', error.message);
  }

  private crashMessage(cause: string): string {
    return `The reader of the model in ${this.location.root} stopped (${cause}).`;
  }
}

function closedError(): QueryError {
  return new QueryError('failure', 'This model has been closed. Select a model and try again.');
}
