/** A conversation with one ACP agent process. */
import type { RequestPermissionResponse } from '@agentclientprotocol/sdk';
import type { ModelChoice } from '../../protocol/agent';
import { errorMessage } from '../../base/errors';
import {
  AgentError,
  type AgentSession,
  type PermissionAnswer,
  type Prompt,
  type ReplayedMessage,
  type Toolbox,
  type TurnEnd,
} from '../agent';
import { isRefusedSignIn, retryEvent } from '../claudeShared/apiRetries';
import type { AgentHost } from '../agentHost';
import { ProcessSession } from '../processSession';
import type { AgentTurn } from '../agentTurn';
import { forwardedLine } from './claudeAdapter';
import { CANCELLED, AcpRequestError, type AcpConnection } from './acpConnection';
import { markedBlocks } from './promptMarks';
import type { SessionControls } from './controls';
import { promptResponse, type PermissionRequest, type PromptResponse, type Update } from './acpMessages';
import { AcpTurnReader } from './acpTurnReader';

export interface OpenedSession {
  controls: SessionControls;
  resumed: boolean;
  replay: ReplayedMessage[];
  /** The system prompt, when the agent has no place for one. */
  preamble: string | undefined;
}

const EARLY_STOPS = new Map([
  ['max_tokens', 'The answer reached the length limit. Ask the agent to go on.'],
  ['max_turn_requests', 'The agent reached its limit of steps for one message. Ask it to go on.'],
  ['refusal', 'The agent declined to go on. Try other words for the question.'],
]);

export class AcpSession extends ProcessSession implements AgentSession {
  readonly id: string;
  readonly resumed: boolean;
  readonly replay: ReplayedMessage[];
  readonly models: ModelChoice[];
  readonly model: string | undefined;

  private reader: AcpTurnReader | undefined;
  /** What the agent must be told with the next message, as ACP has no other place for it. */
  private pendingContext: string[];
  private requestCount = 0;

  constructor(
    private readonly connection: AcpConnection,
    host: AgentHost,
    private readonly opened: OpenedSession,
    private readonly toolbox: Toolbox,
    private readonly signInFailure: (reason: string) => AgentError,
  ) {
    super(connection.agent, host);
    this.id = opened.controls.sessionId;
    this.resumed = opened.resumed;
    this.replay = opened.replay;
    this.models = opened.controls.models;
    this.model = opened.controls.model;
    this.pendingContext = opened.preamble === undefined ? [] : [opened.preamble];
    connection.onPermission = (request, signal) => this.askPermission(request, signal);
    connection.onUpdate = (sessionId, update) => this.receive(sessionId, update);
    connection.onExtension = (method, params) => this.receiveExtension(method, params);
  }

  get billing(): string | undefined {
    return this.connection.billing;
  }

  setModel(id: string): Promise<void> {
    return this.opened.controls.setModel(id);
  }

  protected begin({ context, question }: Prompt, turn: AgentTurn): void {
    this.reader = new AcpTurnReader(turn, this.toolbox);
    const sentCount = this.pendingContext.length;
    const blocks = markedBlocks({ context: [...this.pendingContext, ...context], question });
    const prompt = blocks.map((text) => ({ type: 'text' as const, text }));
    void this.connection
      .request('session/prompt', { sessionId: this.id, prompt }, promptResponse, Infinity)
      .then(
        (response) => {
          // An agent may forget a message that it did not finish answering.
          if (response.stopReason === 'end_turn') this.pendingContext.splice(0, sentCount);
          return turnEndOf(response, turn);
        },
        (error: unknown): TurnEnd => ({ status: 'error', error: this.explain(error) }),
      )
      .then((end) => {
        if (turn.isOver) return;
        this.reader = undefined;
        this.endTurn(end);
      });
  }

  protected requestStop(): void {
    this.connection.cancel(this.id);
  }

  private explain(error: unknown): AgentError {
    if (error instanceof AcpRequestError)
      return error.needsSignIn ? this.signInFailure(error.reason) : this.agent.failure(error.message);
    return error instanceof AgentError ? error : this.agent.failure(errorMessage(error));
  }

  private receive(sessionId: string, update: Update): void {
    if (sessionId === this.id) this.reader?.read(update);
  }

  private receiveExtension(method: string, params: unknown): void {
    const line = method === '_claude/sdkMessage' ? forwardedLine(params) : undefined;
    if (line?.type === 'stream_event') this.reader?.followStream(line);
    if (line?.type === 'assistant' && line.error !== undefined) this.reader?.expectFailureText(line);
    if (line?.type !== 'system' || line.subtype !== 'api_retry') return;
    if (isRefusedSignIn(line, { renewable: true })) {
      this.stop({ status: 'error', error: this.signInFailure('the API refused its credentials') });
    } else this.reader?.turn.emit(retryEvent(line));
  }

  private askPermission(
    { toolCall, options }: PermissionRequest,
    signal: AbortSignal,
  ): Promise<RequestPermissionResponse> {
    const { reader } = this;
    if (!reader || this.isStopping) return Promise.resolve(CANCELLED);
    const call = reader.updateTool(toolCall);
    if (call.hostTool !== undefined) return Promise.resolve(chooseOption(options, { allow: true }));

    const requestId = `permission-${++this.requestCount}`;
    signal.addEventListener('abort', () => reader.turn.withdraw(requestId));
    return new Promise((resolve) => {
      reader.turn.ask({ requestId, toolId: toolCall.toolCallId, ...call }, (answer) => {
        if (answer?.allow === false && answer.reason?.trim()) {
          this.pendingContext.push(
            `In the last turn, ${call.command ?? call.name} was denied: ${answer.reason}`,
          );
        }
        resolve(answer ? chooseOption(options, answer) : CANCELLED);
      });
    });
  }
}

/** The once kinds come first, as an agent may write a lasting choice into a settings file. */
function chooseOption(
  options: PermissionRequest['options'],
  { allow }: PermissionAnswer,
): RequestPermissionResponse {
  const kinds = allow ? ['allow_once', 'allow_always'] : ['reject_once', 'reject_always'];
  const [option] = kinds.flatMap((kind) => options.filter((one) => one.kind === kind));
  return option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED;
}

function turnEndOf({ stopReason, usage: tokens }: PromptResponse, turn: AgentTurn): TurnEnd {
  const usage = tokens && {
    input: tokens.inputTokens + tokens.cachedReadTokens + tokens.cachedWriteTokens,
    output: tokens.outputTokens,
  };
  if (stopReason === 'cancelled') return { status: 'cancelled', usage };
  if (stopReason !== 'end_turn') {
    const text = EARLY_STOPS.get(stopReason) ?? `The agent stopped early (${stopReason}). Ask it to go on.`;
    turn.emit({ type: 'notice', text });
  }
  return { status: 'complete', usage };
}
