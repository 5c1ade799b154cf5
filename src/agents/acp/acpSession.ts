/** A conversation with one ACP agent process. */
import type { ContentBlock, RequestPermissionResponse } from '@agentclientprotocol/sdk';
import type { ModelChoice } from '../../protocol/agent';
import { takesNoImagesMessage } from '../../protocol/images';
import { settlesWithin } from '../../base/deadline';
import { errorMessage } from '../../base/errors';
import {
  AgentError,
  type AgentSession,
  type PermissionAnswer,
  type Prompt,
  type PromptBlock,
  type ReplayedMessage,
  type TurnEnd,
} from '../agent';
import { isRefusedSignIn, retryEvent } from '../claudeShared/apiRetries';
import { needsSignIn, turnError } from '../claudeShared/turnFailures';
import type { AgentHost } from '../agentHost';
import { ProcessSession } from '../processSession';
import type { AgentTurn } from '../agentTurn';
import { forwardedLine } from './claudeAdapter';
import { CANCELLED, AcpRequestError, type AcpConnection } from './acpConnection';
import { markedBlocks } from './promptMarks';
import type { SessionControls } from './controls';
import { turnEndOf } from './promptEnd';
import { missingToolsWarning, type ToolServerProbe } from './toolServerProbe';
import { promptResponse, contentText, type PermissionRequest, type Update } from './acpMessages';
import { AcpTurnReader } from './acpTurnReader';

export interface OpenedSession {
  controls: SessionControls;
  resumed: boolean;
  replay: ReplayedMessage[];
  /** The system prompt, when the agent has no place for one. */
  preamble: string | undefined;
  toolServer: ToolServerProbe;
  takesImages: boolean;
  isGemini: boolean;
  isBypassForbidden: boolean;
}

/** However often text keeps arriving after the response, the turn ends after this many waits. */
const MAX_LATE_TEXT_WAITS = 10;

export class AcpSession extends ProcessSession implements AgentSession {
  readonly id: string;
  readonly resumed: boolean;
  readonly replay: ReplayedMessage[];
  readonly models: ModelChoice[];
  readonly model: string | undefined;
  readonly takesImages: boolean;

  private reader: AcpTurnReader | undefined;
  /** What the agent must be told with the next message, as ACP has no other place for it. */
  private pendingContext: string[];
  private requestCount = 0;
  private hasCheckedToolServer = false;
  private wasDenied = false;
  /** True between the agent's response and the end of the turn. */
  private isAwaitingLateText = false;
  /** Text that came after its turn had ended. */
  private strayText = '';

  constructor(
    private readonly connection: AcpConnection,
    host: AgentHost,
    private readonly opened: OpenedSession,
    private readonly signInFailure: (reason: string) => AgentError,
  ) {
    super(connection.agent, host);
    this.id = opened.controls.sessionId;
    this.resumed = opened.resumed;
    this.replay = opened.replay;
    this.models = opened.controls.models;
    this.model = opened.controls.model;
    this.takesImages = opened.takesImages;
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

  protected begin(prompt: Prompt, turn: AgentTurn): void {
    const { toolServer, isGemini } = this.opened;
    const reader = new AcpTurnReader(turn, toolServer.toolbox, { titleIsCommand: isGemini });
    this.reader = reader;
    this.wasDenied = false;
    if (this.strayText.trim() !== '') {
      const text = `${this.agent.name} sent this after its last turn had ended: ${this.strayText}`;
      turn.emit({ type: 'notice', text, isWarning: true });
    }
    this.strayText = '';
    void this.prompt(prompt, reader).then((end) => {
      if (turn.isOver) return;
      this.reader = undefined;
      this.endTurn(end);
    });
  }

  protected override handleExit(): void {
    if (!this.isAwaitingLateText) super.handleExit();
  }

  private async prompt({ context, question }: Prompt, reader: AcpTurnReader): Promise<TurnEnd> {
    if (!this.takesImages && context.some((block) => typeof block !== 'string'))
      return { status: 'error', error: new AgentError('failed', takesNoImagesMessage(this.agent.name)) };
    const sentCount = this.pendingContext.length;
    const blocks = markedBlocks({ context: [...this.pendingContext, ...context], question });
    const params = { sessionId: this.id, prompt: blocks.map(contentBlock) };
    try {
      const response = await this.connection.request('session/prompt', params, promptResponse, Infinity);
      const claudeError = this.claudeError(reader);
      if (claudeError) return { status: 'error', error: claudeError };
      if (response.stopReason === 'cancelled') this.explainCancellation(reader.turn);
      else await this.awaitLateText(reader);
      if (response.stopReason === 'end_turn') {
        // An agent may forget a message that it did not finish answering.
        this.pendingContext.splice(0, sentCount);
        this.checkToolServer(reader.turn);
      }
      return turnEndOf(response, reader.turn, this.opened.isGemini);
    } catch (error) {
      return { status: 'error', error: this.claudeError(reader) ?? this.explain(error) };
    }
  }

  /** Some agents send the end of an answer just after their response. A finished sentence gets a shorter wait. */
  private async awaitLateText(reader: AcpTurnReader): Promise<void> {
    const { lateTextMs } = this.host.timeouts;
    this.isAwaitingLateText = true;
    for (let waits = 0; waits < MAX_LATE_TEXT_WAITS && !reader.hasClaudeResult && !this.isStopping; waits++) {
      const { chunkCount, endsSentence } = reader;
      await settlesWithin(this.agent.gone, endsSentence ? lateTextMs / 4 : lateTextMs);
      if (reader.chunkCount === chunkCount) break;
    }
    this.isAwaitingLateText = false;
  }

  /** Codex can be refused an edit only by cancelling its turn. */
  private explainCancellation(turn: AgentTurn): void {
    if (this.isStopping) return;
    const cause = this.wasDenied ? 'ends its turn when this is denied' : 'cancelled the turn by itself';
    turn.emit({
      type: 'notice',
      text: `${this.agent.name} ${cause}. Send a message to go on.`,
      isWarning: true,
    });
  }

  private checkToolServer(turn: AgentTurn): void {
    const { toolServer, isGemini } = this.opened;
    if (!this.hasCheckedToolServer && toolServer.wasNeverConnected()) {
      turn.emit({ type: 'notice', text: missingToolsWarning(this.agent.name, isGemini), isWarning: true });
    }
    this.hasCheckedToolServer = true;
  }

  /** A failure that Claude Code reported behind the adapter. A sign-in is left to ACP's own error. */
  private claudeError({ claudeFailure }: AcpTurnReader): AgentError | undefined {
    return claudeFailure && !needsSignIn(claudeFailure) ? turnError(claudeFailure, this.agent) : undefined;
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
    if (sessionId !== this.id) return;
    if (this.reader) this.reader.read(update);
    else if (update.sessionUpdate === 'agent_message_chunk') this.strayText += contentText(update.content);
  }

  private receiveExtension(method: string, params: unknown): void {
    const line = method === '_claude/sdkMessage' ? forwardedLine(params) : undefined;
    if (line) this.reader?.readClaudeLine(line);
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

    const { isBypassForbidden } = this.opened;
    const requestId = `permission-${++this.requestCount}`;
    signal.addEventListener('abort', () => reader.turn.withdraw(requestId));
    return new Promise((resolve) => {
      reader.turn.ask({ requestId, toolId: toolCall.toolCallId, isBypassForbidden, ...call }, (answer) => {
        this.wasDenied ||= answer?.allow === false;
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

function contentBlock(block: PromptBlock): ContentBlock {
  if (typeof block === 'string') return { type: 'text', text: block };
  return { type: 'image', mimeType: block.mediaType, data: block.data };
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
