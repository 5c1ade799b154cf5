/** A typed JSON-RPC 2.0 peer over anything that can post a message. Webviews and worker threads use it. */
import {
  AbstractMessageReader,
  AbstractMessageWriter,
  CancellationTokenSource,
  createMessageConnection,
  ResponseError,
  type DataCallback,
  type Disposable,
  type Message,
  type MessageConnection,
} from 'vscode-jsonrpc';
import { errorMessage } from '../base/errors';
import { ErrorCode } from './errors';

export { ResponseError };

/** The client sends `requests`; the server sends `notifications`. */
export interface Protocol {
  requests: object;
  notifications: object;
}

export type Method<P extends Protocol> = keyof P['requests'] & string;
export type Params<P extends Protocol, M extends Method<P>> = P['requests'][M] extends { params: infer T }
  ? T
  : never;
export type Result<P extends Protocol, M extends Method<P>> = P['requests'][M] extends { result: infer T }
  ? T
  : never;

/** Any one notification, as a union that narrows on `method`. */
export type Notification<P extends Protocol> = {
  [M in keyof P['notifications'] & string]: { method: M; params: P['notifications'][M] };
}[keyof P['notifications'] & string];

/** Parameters arrive as `unknown`, because a page is not trusted. `signal` aborts if the client cancels. */
export type Handlers<P extends Protocol> = {
  [M in Method<P>]: (params: unknown, signal?: AbortSignal) => Result<P, M> | Promise<Result<P, M>>;
};

export interface Port {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): Disposable;
}

export interface Server<P extends Protocol> extends Disposable {
  notify(notification: Notification<P>): void;
}

export interface Client<P extends Protocol> extends Disposable {
  /** When `signal` aborts, the request rejects at once with its reason, and the server is told to stop. */
  request<M extends Method<P>>(method: M, params: Params<P, M>, signal?: AbortSignal): Promise<Result<P, M>>;
}

/** Answers requests. A handler throws a `ResponseError` to choose the code; anything else gives -32603. */
export function serve<P extends Protocol>(port: Port, handlers: Handlers<P>): Server<P> {
  const connection = connect(port);
  connection.onRequest(async (method, params, token) => {
    if (!Object.hasOwn(handlers, method)) {
      throw new ResponseError(ErrorCode.unknownMethod, `Unknown method: ${method}`);
    }
    const cancellation = new AbortController();
    if (token.isCancellationRequested) cancellation.abort();
    else token.onCancellationRequested(() => cancellation.abort());
    try {
      return await handlers[method as Method<P>](params ?? {}, cancellation.signal);
    } catch (error) {
      throw error instanceof ResponseError
        ? error
        : new ResponseError(ErrorCode.launchFailed, errorMessage(error));
    }
  });
  connection.listen();
  let open = true;
  return {
    notify({ method, params }) {
      if (open) void connection.sendNotification(method, params);
    },
    dispose() {
      open = false;
      connection.dispose();
    },
  };
}

export function createClient<P extends Protocol>(
  port: Port,
  onNotification: (notification: Notification<P>) => void,
): Client<P> {
  const connection = connect(port);
  connection.onNotification((method, params) => onNotification({ method, params } as Notification<P>));
  connection.listen();
  return {
    request: (method, params, signal) =>
      signal ? sendAbortable(connection, method, params, signal) : connection.sendRequest(method, params),
    dispose: () => connection.dispose(),
  };
}

async function sendAbortable<T>(
  connection: MessageConnection,
  method: string,
  params: unknown,
  signal: AbortSignal,
): Promise<T> {
  signal.throwIfAborted();
  const cancellation = new CancellationTokenSource();
  const aborted = new Promise<never>((_, reject) => {
    cancellation.token.onCancellationRequested(() => reject(signal.reason as Error));
  });
  const cancel = () => cancellation.cancel();
  signal.addEventListener('abort', cancel);
  try {
    return await Promise.race([connection.sendRequest<T>(method, params, cancellation.token), aborted]);
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}

/** The caller's side must have imported `vscode-jsonrpc/node` or `/browser`, which supply the timers. */
function connect(port: Port) {
  class Reader extends AbstractMessageReader {
    listen(callback: DataCallback): Disposable {
      return port.listen((message) => {
        if (isMessage(message)) callback(message);
      });
    }
  }
  class Writer extends AbstractMessageWriter {
    write(message: Message): Promise<void> {
      port.post(message);
      return Promise.resolve();
    }
    end(): void {
      // A port has nothing to flush.
    }
  }
  return createMessageConnection(new Reader(), new Writer());
}

function isMessage(value: unknown): value is Message {
  return typeof value === 'object' && value !== null && 'jsonrpc' in value && value.jsonrpc === '2.0';
}
