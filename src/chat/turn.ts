/** One question's way: gather its context, reach the agent, stream the answer, and end exactly once. */
import { AgentError, type Agent, type AgentEvent, type AgentSession, type TurnEnd } from '../agents/agent';
import { redact } from '../agents/redact';
import type { PermissionMode } from '../protocol/agent';
import type { SendResult } from '../protocol/chat';
import { errorMessage } from '../protocol/errors';
import { ResponseError } from '../protocol/rpc';
import type { Attachment, ContextItem, EndEntry, Failure, UserEntry } from '../protocol/transcript';
import { Activity } from './activity';
import type { AgentLink, Live } from './agentLink';
import { Answer } from './answer';
import { gatherContext } from './context/gather';
import { asData, oneLine } from './context/text';
import { limitsOf, type ChatHost } from './host';
import { recap } from './memory';
import { missingAgent, neverBegan, noModel, refusal } from './obstacles';
import type { Approvals } from './permissions/approvals';
import { searchInstead } from './queryResults';
import type { Subject } from './subject';
import { newId, type Transcript } from './transcript';

export interface Question {
  text: string;
  attachments: Attachment[];
  /** Context that DrBot adds for its own requests. */
  extra?: ContextItem[];
  /** The entries of an earlier try that got no answer. They go once this one is recorded. */
  replaces?: string[];
}

/** The parts of a conversation that outlast a turn. */
export interface Parts {
  host: ChatHost;
  transcript: Transcript;
  link: AgentLink;
  approvals: Approvals;
}

const TITLE_BYTES = 120;

export class Turn {
  readonly activity: Activity;
  readonly mode: PermissionMode;
  /** How the turn failed, which may hold ways to sign in. */
  error: AgentError | undefined;
  /** True from `chat.started` to `chat.complete`. */
  started = false;
  private readonly began = performance.now();
  private cancelled = false;
  private session: AgentSession | undefined;
  private answer: Answer | undefined;
  private connecting = false;

  constructor(
    private readonly parts: Parts,
    private readonly agent: Agent,
    private readonly question: Question,
  ) {
    const { host, transcript, approvals } = parts;
    this.mode = host.settings().permissions;
    this.activity = new Activity(transcript, limitsOf(host).silenceMs, () => {
      if (approvals.count > 0) return undefined;
      const tool = this.answer?.runningTool;
      return tool ? `${tool} is still running.` : `${agent.name} has been silent for a while.`;
    });
  }

  /** Rejects with a `ResponseError` if the question never reaches the agent. */
  async run(subject: Subject | undefined): Promise<SendResult> {
    const { host, transcript, link } = this.parts;
    const { agent, question } = this;
    const user: UserEntry = {
      kind: 'user',
      id: newId(),
      text: question.text,
      attachments: question.attachments,
      context: [],
    };
    if (!subject) throw await this.refuse(user, noModel(host, transcript.details.root));

    const { model } = subject;
    const obstacle =
      (await refusal(host, model, true)) ?? (link.fits(agent, model) ? undefined : await missingAgent(agent));
    let gathered;
    try {
      gathered = await gatherContext(subject, question, transcript.entries, link.revision);
    } catch (error) {
      throw error instanceof ResponseError ? error : await this.refuse(user, this.failureOf(error));
    }
    user.context = gathered.context;
    if (obstacle) throw await this.refuse({ ...user, context: [] }, obstacle, subject);

    transcript.update({ root: model.location.root });
    this.record(() => transcript.emit({ method: 'chat.started', params: { entry: user } }));
    this.started = true;
    this.activity.heard();
    let live: Live | undefined;
    try {
      live = await this.connect(subject);
    } catch (error) {
      const failure = this.failureOf(error);
      await this.end({ status: 'error', failure }, subject);
      throw neverBegan(failure, transcript.id);
    }
    if (!live) return this.end({ status: 'cancelled' });

    link.revision = gathered.revision;
    const end = await this.converse(live, user, subject).catch((error: unknown): TurnEnd => ({
      status: 'error',
      error: new AgentError('failed', errorMessage(error)),
    }));
    const failure = end.status === 'error' ? this.failureOf(end.error) : undefined;
    return this.end({ status: end.status, usage: end.usage, failure }, subject);
  }

  cancel(): void {
    this.cancelled = true;
    if (this.session) this.session.interrupt();
    else if (this.connecting) void this.parts.link.close();
  }

  /** Gives nothing if the turn is stopped first. */
  private async connect({ model }: Subject): Promise<Live | undefined> {
    const { link, transcript } = this.parts;
    const stopped = () => this.cancelled;
    if (stopped()) return undefined;
    this.connecting = true;
    try {
      const live = await link.connect(this.agent, model);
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

  private async converse(live: Live, user: UserEntry, subject: Subject): Promise<TurnEnd> {
    const { transcript } = this.parts;
    const { session } = live;
    const earlier =
      live.used || session.resumed ? undefined : recap(transcript.entries.filter(({ id }) => id !== user.id));
    const context = earlier ? [earlier, ...user.context] : user.context;
    if (earlier) {
      transcript.put({ ...user, context });
      transcript.notice(
        `${this.agent.name} no longer remembers this chat, so DrBot goes on from the stored transcript.`,
      );
    }
    live.used = true;
    this.session = session;
    const answer = (this.answer = new Answer(transcript, subject.checker()));
    const prompt = { context: context.map(({ kind, text }) => asData(kind, text)), question: user.text };
    const ended = session.send(prompt, (event) => this.hear(event, session, answer));
    transcript.update({ agent: this.agent.id, session: session.id });
    const end = await ended;
    transcript.update({ session: session.id });
    return end;
  }

  private hear(event: AgentEvent, session: AgentSession, answer: Answer): void {
    const { approvals } = this.parts;
    if (event.type === 'retry') {
      const { reason, attempt, maxAttempts, delayMs } = event;
      const wait = `${Math.max(1, Math.round(delayMs / 1000))} s`;
      this.activity.heard(
        `The API failed (${reason}). Retry ${attempt} of ${maxAttempts} in ${wait}.`,
        delayMs,
      );
      return;
    }
    this.activity.heard();
    if (event.type === 'permission-withdrawn') approvals.withdraw(event.requestId);
    else if (event.type !== 'permission') answer.add(event);
    else {
      approvals.request(event, this.mode, (given) => {
        this.activity.heard();
        session.answer(event.requestId, given);
      });
    }
  }

  /** Keeps a question that cannot be asked, for Retry. */
  private async refuse(user: UserEntry, failure: Failure, subject?: Subject): Promise<Error> {
    const { transcript } = this.parts;
    this.record(() => transcript.put(user));
    transcript.put({ kind: 'end', id: newId(), status: 'error', citations: [], failure });
    if (subject) await searchInstead(transcript, subject, user.text);
    return neverBegan(failure, transcript.id);
  }

  private record(addQuestion: () => void): void {
    const { transcript } = this.parts;
    transcript.update({ title: transcript.details.title ?? oneLine(this.question.text, TITLE_BYTES) });
    addQuestion();
    for (const entry_id of this.question.replaces ?? [])
      transcript.emit({ method: 'chat.remove', params: { entry_id } });
  }

  private async end(
    outcome: Pick<EndEntry, 'status' | 'usage' | 'failure'>,
    subject?: Subject,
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

  private failureOf(cause: unknown): Failure {
    const unforeseen = `${redact(errorMessage(cause))} Retry; if it happens again, the log has more.`;
    const error = (this.error = cause instanceof AgentError ? cause : new AgentError('failed', unforeseen));
    this.parts.host.log.warn(`A question failed: ${error.message}`);
    const signIn = error.details.signIn?.map(({ id, name, description, terminal, run }) => ({
      id,
      name,
      description,
      runnable: terminal !== undefined || run !== undefined,
    }));
    return { kind: error.kind, message: error.message, signIn };
  }
}
