/** Both ends of a JSON-RPC connection to a worker thread. Parameters and results must survive a structured clone. */
import { parentPort, Worker, type MessagePort, type WorkerOptions } from 'node:worker_threads';
import 'vscode-jsonrpc/node';
import {
  createClient,
  serve,
  type Client,
  type Handlers,
  type Method,
  type Notification,
  type Params,
  type Port,
  type Protocol,
  type Result,
  type Server,
} from '../protocol/rpc';
import { errorMessage } from './errors';

export interface WorkerThreadOptions<P extends Protocol> extends WorkerOptions {
  onNotification?: (notification: Notification<P>) => void;
  /** Called when the thread ends for any reason but `dispose`. */
  onCrash?: (cause: string) => void;
}

/** The rejection of a request to a thread that has crashed or been disposed. */
export class WorkerStoppedError extends Error {
  override readonly name = 'WorkerStoppedError';
}

/** Starts a thread that calls `serveParentThread`, and sends it requests. It is not restarted. */
export class WorkerThread<P extends Protocol> implements Client<P> {
  /** For `ref` and `unref`. */
  readonly worker: Worker;
  private readonly client: Client<P>;
  private stopCause: string | undefined;

  constructor(file: string, { onNotification, onCrash, ...options }: WorkerThreadOptions<P> = {}) {
    this.worker = new Worker(file, options);
    this.client = createClient<P>(portOf(this.worker), (notification) => onNotification?.(notification));
    let uncaught: string | undefined;
    this.worker.on('error', (error) => {
      uncaught = errorMessage(error);
    });
    this.worker.on('exit', (code) => {
      if (this.stopCause !== undefined) return;
      const cause = uncaught ?? `exit code ${code}`;
      this.stop(cause);
      onCrash?.(cause);
    });
  }

  async request<M extends Method<P>>(
    method: M,
    params: Params<P, M>,
    signal?: AbortSignal,
  ): Promise<Result<P, M>> {
    try {
      return await this.client.request(method, params, signal);
    } catch (error) {
      throw this.stopCause === undefined ? error : new WorkerStoppedError(this.stopCause);
    }
  }

  /** Ends the thread, even in the middle of synchronous work. */
  dispose(): void {
    this.stop('the thread was closed');
    void this.worker.terminate();
  }

  private stop(cause: string): void {
    this.stopCause ??= cause;
    this.client.dispose();
  }
}

/** In a worker thread, answers the requests of the `WorkerThread` that started it. */
export function serveParentThread<P extends Protocol>(handlers: Handlers<P>): Server<P> {
  if (!parentPort) throw new Error('This file runs only as a worker thread.');
  return serve<P>(portOf(parentPort), handlers);
}

function portOf(target: Worker | MessagePort): Port {
  return {
    post: (message) => target.postMessage(message),
    listen(receive) {
      target.on('message', receive);
      return { dispose: () => void target.off('message', receive) };
    },
  };
}
