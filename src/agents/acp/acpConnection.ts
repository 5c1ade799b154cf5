/** The official SDK's JSON-RPC connection, carried by a supervised process. */
import {
  client,
  RequestError,
  type AgentRequestMethod,
  type AgentRequestParamsByMethod,
  type AnyMessage,
  type ClientConnection,
  type RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import type * as z from 'zod';
import { errorMessage } from '../../base/errors';
import { AgentError } from '../agent';
import type { AgentProcess } from '../process/agentProcess';
import { awaitResponse } from '../process/handshake';
import type { JsonObject } from '../process/lines';
import {
  authStatus,
  permissionRequest,
  sessionUpdate,
  type PermissionRequest,
  type Update,
} from './acpMessages';

export const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };

type Method = AgentRequestMethod | 'session/set_model';
type Params<M extends Method> = M extends AgentRequestMethod ? AgentRequestParamsByMethod[M] : object;

/** An error that the agent itself answered with. It is still running. */
export class AcpRequestError extends AgentError {
  constructor(
    message: string,
    readonly needsSignIn: boolean,
    /** The agent's own words. */
    readonly reason: string,
  ) {
    super('failed', message);
  }
}

const SIGN_IN_NEEDED = -32000;

export class AcpConnection {
  /** The kind of sign-in, from an agent that names it. */
  billing: string | undefined;
  onUpdate: (sessionId: string, update: Update) => void = () => undefined;
  onExtension: (method: string, params: unknown) => void = () => undefined;
  /** `signal` aborts when the agent withdraws the request. */
  onPermission: (request: PermissionRequest, signal: AbortSignal) => Promise<RequestPermissionResponse> =
    () => Promise.resolve(CANCELLED);

  private readonly sdk: ClientConnection;
  private readonly inbox: JsonObject[] = [];
  private readonly unanswered = new Set<unknown>();
  /** Set while the SDK waits for its next message. */
  private reading: ReadableStreamDefaultController<AnyMessage> | undefined;

  constructor(
    readonly agent: AgentProcess,
    private readonly requestMs: number,
  ) {
    const readable = new ReadableStream<AnyMessage>(
      {
        pull: (controller) => {
          this.reading = controller;
          this.deliver();
        },
      },
      { highWaterMark: 0 },
    );
    const writable = new WritableStream<AnyMessage>({
      write: (message) => {
        if ('method' in message && 'id' in message) this.unanswered.add(message.id);
        agent.send(message);
      },
    });
    this.sdk = client({ name: 'drbot' })
      .onRequest('session/request_permission', permissionRequest, ({ params, signal }) =>
        this.onPermission(params, signal),
      )
      .connect({ readable, writable });
    agent.onMessage = (message) => {
      this.inbox.push(message);
      this.deliver();
    };
    void agent.gone.then(() => this.sdk.close());
  }

  /** Rejects with an `AgentError`. `limitMs` may be `Infinity`. */
  async request<M extends Method, T>(
    method: M,
    params: Params<M>,
    schema: z.ZodType<T>,
    limitMs = this.requestMs,
  ): Promise<T> {
    const { agent } = this;
    const answer = this.sdk.agent.request<unknown, object>(method, params).catch((error: unknown) => {
      // Any other failure is the connection closing, which the death of the process explains better.
      if (!(error instanceof RequestError)) return new Promise<never>(() => undefined);
      const reason = agent.diagnostics.clean(describe(error)).slice(0, 2000);
      const message = `${agent.name} answered "${method}" with an error: ${reason}. Try again, or see the log.`;
      throw new AcpRequestError(message, error.code === SIGN_IN_NEEDED, reason);
    });
    const { success, data } = schema.safeParse((await awaitResponse(method, answer, agent, limitMs)) ?? {});
    if (success) return data;
    throw agent.failure(
      `${agent.name} gave an answer to "${method}" that is not ACP version 1. Update the agent.`,
    );
  }

  cancel(sessionId: string): void {
    // A closed connection has nothing left to cancel.
    this.sdk.agent.notify('session/cancel', { sessionId }).catch(() => undefined);
  }

  /**
   * Hands messages on in order. Notifications and strays go round the SDK, which would print what it does not
   * recognise to the console, out of reach of the log and its redaction.
   */
  private deliver(): void {
    while (this.reading) {
      const message = this.inbox.shift();
      if (!message) return;
      const { method, id, params } = message;
      const isForSdk =
        typeof method === 'string'
          ? 'id' in message || method === '$/cancel_request'
          : this.unanswered.delete(id);
      try {
        if (isForSdk) {
          const controller = this.reading;
          this.reading = undefined;
          controller.enqueue(message as AnyMessage);
        } else if (typeof method === 'string') this.handleNotification(method, params);
        else this.agent.diagnostics.record(JSON.stringify(message));
      } catch (error) {
        this.agent.diagnostics.record(`A message could not be handled: ${errorMessage(error)}`);
      }
    }
  }

  private handleNotification(method: string, params: unknown): void {
    if (method === 'session/update') {
      const { data } = sessionUpdate.safeParse(params);
      if (data) this.onUpdate(data.sessionId, data.update);
      else this.agent.diagnostics.note(`skipped an unknown update: ${JSON.stringify(params)}`);
    } else if (method === '_auth/status_update') {
      const status = authStatus.safeParse(params).data?.authStatus;
      this.billing = status?.kind === 'none' ? undefined : status?.label;
    } else this.onExtension(method, params);
  }
}

/** Agents often answer "Internal error", and put the cause in `data`. */
function describe({ message, data }: RequestError): string {
  const detail = data === undefined || data === null ? '' : ` (${JSON.stringify(data)})`;
  return message.trim().replace(/\.$/, '') + detail;
}
