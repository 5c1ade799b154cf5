/** Runs one turn: gathers the question's context, sends it to the agent, streams the answer, and ends exactly once. */
import type { Agent, AgentError, AgentEvent, AgentSession, TurnEnd } from '../../agents/agent';
import type { PermissionMode } from '../../protocol/agent';
import type { SendResult } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { ResponseError } from '../../protocol/rpc';
import type { EndEntry, Failure, UserEntry } from '../../protocol/transcript';
import { Activity } from './activity';
import type { AgentLink, Connection } from '../session/agentLink';
import { AnswerWriter } from './answerWriter';
import { gatherContext } from '../context/gather';
import { buildPrompt } from './buildPrompt';
import { imagesIn, takesNoImagesMessage } from '../../protocol/images';
import type { Approvals } from '../permissions/approvals';
import { limitsOf, type AgentSettings, type ChatHost } from '../chatHost';
import { asAgentError, badRequest, failureOf, missingAgent, neverBegan, noModel, refusal } from './blockers';
import { searchInstead } from '../conversation/queryResults';
import { recordMessage, type AcceptedMessage } from '../conversation/message';
import type { Outbox } from '../conversation/outbox';
import { rewindFailedTurn, trackCheckpoints } from '../session/rewind';
import type { ChatModel } from '../context/chatModel';
import { newId, type Transcript } from '../conversation/transcript';
import { proposalReports } from '../proposals/proposalContext';
import { AgentProposals } from '../proposals/showProposal';

/** The parts of a conversation that outlast a turn. */
export interface ConversationParts {
  host: ChatHost;
  transcript: Transcript;
  link: AgentLink;
  approvals: Approvals;
  outbox: Outbox;
}

/** How long an activity that the agent has named, such as summarising, explains its silence. */
const MAX_ACTIVITY_MS = 5 * 60_000;

export class TurnRunner {
  readonly activity: Activity;
  /** How the turn failed, which may hold ways to sign in. */
  error: AgentError | undefined;
  /** True from `chat.started` to `chat.complete`. */
  started = false;
  /** As they were when the turn began. A change applies from the next. */
  private readonly settings: AgentSettings;
  private readonly began = performance.now();
  private cancelled = false;
  private session: AgentSession | undefined;
  private answer: AnswerWriter | undefined;
  private proposals: AgentProposals | undefined;
  private connecting = false;
  private stoppedEarly = false;

  constructor(
    private readonly parts: ConversationParts,
    private readonly agent: Agent,
    private readonly message: AcceptedMessage,
  ) {
    const { host, transcript, approvals } = parts;
    this.settings = host.settings();
    this.activity = new Activity(transcript, limitsOf(host).silenceMs, () => {
      if (approvals.count > 0) return undefined;
      const tool = this.answer?.runningTool;
      return tool ? `${tool} is still running.` : `${agent.name} has been silent for a while.`;
    });
  }

  get mode(): PermissionMode {
    return this.settings.permissions;
  }

  /** Rejects with a `ResponseError` if the question never reaches the agent. */
  async run(chatModel: ChatModel | undefined): Promise<SendResult> {
    const { host, transcript, link } = this.parts;
    const { agent, message, settings, activity } = this;
    rewindFailedTurn(transcript, link, message.followUp?.retries);
    if (!chatModel) throw await this.refuse(noModel(host, transcript.details.root));

    const { model } = chatModel;
    const blocker =
      (await refusal(host, model, true)) ??
      (link.fits(agent, model, settings) ? undefined : await missingAgent(agent));
    let gathered;
    try {
      gathered = await gatherContext(chatModel, message, link.revision);
    } catch (error) {
      throw error instanceof ResponseError ? error : await this.refuse(this.fail(error));
    }
    if (blocker) throw await this.refuse(blocker, chatModel);

    // Only an agent that has started says whether it takes images. A failure to start is reported below.
    const mayRefuseImages = imagesIn(gathered.context).length > 0 && !link.agentInfo.takesImages;
    let earlyConnection = mayRefuseImages ? this.connect(chatModel) : undefined;
    const early = await earlyConnection?.catch(() => undefined);
    if (early && !early.session.takesImages)
      throw badRequest(`Nothing was sent. ${takesNoImagesMessage(agent.name)}`);

    transcript.update({ root: model.location.root });
    const reports = proposalReports(transcript);
    const user = this.record('chat.started', [...reports.items, ...gathered.context]);
    this.started = true;
    activity.reset();
    const answer = new AnswerWriter(transcript, chatModel.checker());
    this.answer = answer;
    this.proposals = new AgentProposals(transcript, chatModel, (callId) => answer.toolEntryId(callId));
    for (;;) {
      const connecting = earlyConnection ?? this.connect(chatModel);
      earlyConnection = undefined;
      const connection = await connecting.catch(async (error: unknown) => {
        const failure = this.fail(error);
        await this.end({ status: 'error', failure }, chatModel);
        throw neverBegan(failure, transcript.id);
      });
      if (!connection) return this.end({ status: 'cancelled' });

      this.session = connection.session;
      const end = await this.prompt(connection, user).catch((error: unknown): TurnEnd => ({
        status: 'error',
        error: asAgentError(error),
      }));
      this.session = undefined;
      if (!end) continue;
      // An agent may forget a message that it did not finish answering, and the model update that went with it.
      if (end.status === 'complete') {
        link.revision = gathered.revision;
        reports.markReported();
      }
      this.stoppedEarly = end.status === 'complete' && end.stoppedEarly !== undefined;
      const error = end.status === 'error' ? end.error : this.answer.errorIfUnanswered(end, agent.name);
      const failure = error && this.fail(error);
      return this.end({ status: failure ? 'error' : end.status, usage: end.usage, failure }, chatModel);
    }
  }

  cancel(): void {
    this.cancelled = true;
    if (this.session) this.session.interrupt();
    else if (this.connecting) void this.parts.link.close();
  }

  /** Returns undefined if the turn is stopped first. */
  private async connect({ model }: ChatModel): Promise<Connection | undefined> {
    const { link, transcript } = this.parts;
    const stopped = () => this.cancelled;
    if (stopped()) return undefined;
    this.connecting = true;
    try {
      const connection = await link.connect(this.agent, model, this.settings);
      const languageModel = transcript.details.model;
      if (languageModel && languageModel !== connection.languageModel) {
        connection.languageModel = languageModel;
        await connection.session.setModel(languageModel).catch((error: unknown) => {
          if (!stopped()) transcript.notice(`The language model was not changed: ${errorMessage(error)}`);
        });
      }
      return stopped() ? undefined : connection;
    } catch (error) {
      if (stopped()) return undefined;
      throw error;
    } finally {
      this.connecting = false;
    }
  }

  /** Returns undefined if the process was exiting after its previous turn, and so never read the question. */
  private async prompt(connection: Connection, user: UserEntry): Promise<TurnEnd | undefined> {
    const { host, transcript } = this.parts;
    const { session, used } = connection;
    const remembersEarlierTurns = used || session.resumed;
    const target = { host, transcript, session, agentName: this.agent.name, remembersEarlierTurns };
    const prompt = await buildPrompt(target, user, this.message.followUp?.retries);
    // A session that has no turn yet ignores an interrupt.
    if (this.cancelled) return { status: 'cancelled' };
    const saveCheckpoint = trackCheckpoints(transcript, user.id, session, remembersEarlierTurns);
    connection.used = true;
    let eventCount = 0;
    const ended = session.send(prompt, (event) => {
      eventCount++;
      this.handleEvent(session, event);
    });
    transcript.update({ agent: this.agent.id, session: session.id });
    const end = await ended;
    saveCheckpoint();
    const exitedCleanly = end.status === 'error' && end.error.details.exitCode === 0;
    return used && eventCount === 0 && exitedCleanly ? undefined : end;
  }

  private handleEvent(session: AgentSession, event: AgentEvent): void {
    const { approvals } = this.parts;
    const { activity } = this;
    if (event.type === 'retry') {
      const { reason, attempt, maxAttempts, delayMs } = event;
      const wait = `${Math.max(1, Math.round(delayMs / 1000))} s`;
      activity.reset(`The API failed (${reason}). Retry ${attempt} of ${maxAttempts} in ${wait}.`, delayMs);
      return;
    }
    if (event.type === 'activity') {
      activity.reset(event.text, MAX_ACTIVITY_MS);
      return;
    }
    activity.reset();
    this.proposals?.observe(event);
    if (event.type === 'permission-withdrawn') approvals.withdraw(event.requestId);
    else if (event.type !== 'permission') this.answer?.add(event);
    else {
      approvals.request(event, this.mode, (answer) => {
        activity.reset();
        session.answer(event.requestId, answer);
      });
    }
  }

  private record(method: 'chat.started' | 'chat.entry', context: UserEntry['context']): UserEntry {
    const entry = recordMessage(this.parts.transcript, method, this.message, context);
    this.parts.outbox.release();
    return entry;
  }

  /** Keeps a question that cannot be asked, for Retry. */
  private async refuse(failure: Failure, chatModel?: ChatModel): Promise<Error> {
    const { transcript } = this.parts;
    this.record('chat.entry', this.message.followUp?.context ?? []);
    transcript.put({ kind: 'end', id: newId(), status: 'error', citations: [], failure });
    if (chatModel) await searchInstead(transcript, chatModel, this.message.text);
    return neverBegan(failure, transcript.id);
  }

  private async end(
    outcome: Pick<EndEntry, 'status' | 'usage' | 'failure'>,
    chatModel?: ChatModel,
  ): Promise<SendResult> {
    const { transcript, approvals } = this.parts;
    const { status, failure } = outcome;
    const durationMs = Math.round(performance.now() - this.began);
    this.activity.dispose();
    approvals.withdraw();
    await this.proposals?.settled();
    const tally = (await this.answer?.finish({ isCut: status !== 'complete' || this.stoppedEarly })) ?? {
      citations: [],
    };
    transcript.put({ kind: 'end', id: newId(), ...outcome, ...tally, durationMs });
    if (chatModel && failure && failure.kind !== 'failed')
      await searchInstead(transcript, chatModel, this.message.text);
    await transcript.save();

    const exit_code = failure ? this.error?.details.exitCode || 1 : 0;
    const result = {
      status,
      exit_code,
      full_response: this.answer?.text ?? '',
      ...tally,
      error_message: failure?.message,
    };
    this.started = false;
    transcript.emit({ method: 'chat.complete', params: result });
    return { conversation_id: transcript.id, ...result, timestamp: new Date().toISOString() };
  }

  private fail(cause: unknown): Failure {
    this.error = asAgentError(cause);
    this.parts.host.log.warn(`A question failed: ${this.error.message}`);
    return failureOf(this.error);
  }
}
