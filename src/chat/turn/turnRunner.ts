/** One question's way: gather its context, reach the agent, stream the answer, and end exactly once. */
import type { Agent, AgentError, AgentSession } from '../../agents/agent';
import type { PermissionMode } from '../../protocol/agent';
import type { SendResult } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { ResponseError } from '../../protocol/rpc';
import type { EndEntry, Failure } from '../../protocol/transcript';
import { Activity } from './activity';
import type { Live } from '../session/agentLink';
import { Answer } from './answerWriter';
import { gatherContext } from '../context/gather';
import { converse, type Ending, type Parts } from './exchange';
import { limitsOf, type AgentSettings } from '../chatHost';
import { asAgentError, failureOf, missingAgent, neverBegan, noModel, refusal } from './blockers';
import { searchInstead } from '../conversation/queryResults';
import { recordQuestion, type Asked } from './question';
import type { ChatModel } from '../context/chatModel';
import { newId } from '../conversation/transcript';

export class Turn {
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
  private answer: Answer | undefined;
  private connecting = false;

  constructor(
    private readonly parts: Parts,
    private readonly agent: Agent,
    private readonly question: Asked,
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
  async run(subject: ChatModel | undefined): Promise<SendResult> {
    const { host, transcript, link, approvals } = this.parts;
    const { agent, question, settings, activity, mode } = this;
    if (!subject) throw await this.refuse(noModel(host, transcript.details.root));

    const { model } = subject;
    const obstacle =
      (await refusal(host, model, true)) ??
      (link.fits(agent, model, settings) ? undefined : await missingAgent(agent));
    let gathered;
    try {
      gathered = await gatherContext(subject, question, transcript.entries, link.revision);
    } catch (error) {
      throw error instanceof ResponseError ? error : await this.refuse(this.fail(error));
    }
    if (obstacle) throw await this.refuse(obstacle, subject);

    transcript.update({ root: model.location.root });
    const user = recordQuestion(transcript, 'chat.started', question, gathered.context);
    this.started = true;
    activity.heard();
    const answer = (this.answer = new Answer(transcript, subject.checker()));
    const exchange = { host, transcript, link, approvals, agent, mode, activity, answer };
    for (;;) {
      const live = await this.connect(subject).catch(async (error: unknown) => {
        const failure = this.fail(error);
        await this.end({ status: 'error', failure }, subject);
        throw neverBegan(failure, transcript.id);
      });
      if (!live) return this.end({ status: 'cancelled' });

      this.session = live.session;
      const end = await converse(exchange, live, user).catch((error: unknown): Ending => ({
        status: 'error',
        error: asAgentError(error),
      }));
      this.session = undefined;
      if (end.missed) continue;
      // An agent may forget a message that it did not finish answering, and with it the news of the model.
      if (end.status === 'complete') link.revision = gathered.revision;
      const failure = end.status === 'error' ? this.fail(end.error) : undefined;
      return this.end({ status: end.status, usage: end.usage, failure }, subject);
    }
  }

  cancel(): void {
    this.cancelled = true;
    if (this.session) this.session.interrupt();
    else if (this.connecting) void this.parts.link.close();
  }

  /** Gives nothing if the turn is stopped first. */
  private async connect({ model }: ChatModel): Promise<Live | undefined> {
    const { link, transcript } = this.parts;
    const stopped = () => this.cancelled;
    if (stopped()) return undefined;
    this.connecting = true;
    try {
      const live = await link.connect(this.agent, model, this.settings);
      const picked = transcript.details.model;
      if (picked && picked !== live.model) {
        live.model = picked;
        await live.session.setModel(picked).catch((error: unknown) => {
          if (!stopped()) transcript.notice(`The model was not changed: ${errorMessage(error)}`);
        });
      }
      return stopped() ? undefined : live;
    } catch (error) {
      if (stopped()) return undefined;
      throw error;
    } finally {
      this.connecting = false;
    }
  }

  /** Keeps a question that cannot be asked, for Retry. */
  private async refuse(failure: Failure, subject?: ChatModel): Promise<Error> {
    const { transcript } = this.parts;
    recordQuestion(transcript, 'chat.entry', this.question);
    transcript.put({ kind: 'end', id: newId(), status: 'error', citations: [], failure });
    if (subject) await searchInstead(transcript, subject, this.question.text);
    return neverBegan(failure, transcript.id);
  }

  private async end(
    outcome: Pick<EndEntry, 'status' | 'usage' | 'failure'>,
    subject?: ChatModel,
  ): Promise<SendResult> {
    const { transcript, approvals } = this.parts;
    const { status, failure } = outcome;
    const durationMs = Math.round(performance.now() - this.began);
    this.activity.dispose();
    approvals.withdraw();
    const citations = (await this.answer?.finish()) ?? [];
    transcript.put({ kind: 'end', id: newId(), ...outcome, citations, durationMs });
    if (subject && failure && failure.kind !== 'failed')
      await searchInstead(transcript, subject, this.question.text);
    await transcript.save();

    const exit_code = failure ? this.error?.details.exitCode || 1 : 0;
    const result = {
      status,
      exit_code,
      full_response: this.answer?.text ?? '',
      citations,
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
