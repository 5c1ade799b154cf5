/** One chat: its transcript, its agent process, and its messages, sent one at a time. */
import type { Agent, SignIn } from '../../agents/agent';
import { MAX_QUESTION_BYTES, type Queued, type SendResult } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { AgentLink } from '../session/agentLink';
import type { ChatHost } from '../chatHost';
import { badRequest, noModel, refusal } from '../turn/blockers';
import { Approvals } from '../permissions/approvals';
import type { AcceptedMessage, Message } from './message';
import { Outbox } from './outbox';
import { describeAttachments } from '../context/attachments';
import { keepImages } from '../images/attachedImages';
import { isImage } from '../../protocol/images';
import { resultItem, resultsToSend, unsentResults } from '../../protocol/results';
import type { Attachment, ContextItem } from '../../protocol/transcript';
import { chatModelOf, type ChatModel } from '../context/chatModel';
import { newId, type Transcript } from './transcript';
import { TurnRunner, type ConversationParts } from '../turn/turnRunner';
import { ProposalActions } from '../proposals/proposalActions';

/** Settles the promise that `send` returned. */
interface Reply {
  resolve: (result: SendResult) => void;
  reject: (error: unknown) => void;
}

export class Conversation implements ConversationParts {
  readonly link: AgentLink;
  readonly approvals: Approvals;
  readonly outbox: Outbox;
  readonly proposals: ProposalActions;
  /** The turn that is running. */
  turn: TurnRunner | undefined;
  /** The ways to sign in that the last failure offered. */
  signIn: SignIn[] = [];
  private readonly replies = new Map<AcceptedMessage, Reply>();
  private readonly requestsInFlight = new Map<string, Promise<SendResult>>();
  private turnEnded = Promise.resolve();
  private closed = false;

  /** `changed` is called when a turn ends, and when the agent has started. */
  constructor(
    readonly host: ChatHost,
    readonly transcript: Transcript,
    private readonly changed: () => void,
  ) {
    this.link = new AgentLink(host, transcript, changed);
    this.approvals = new Approvals(transcript);
    this.proposals = new ProposalActions(host, transcript);
    this.outbox = new Outbox(transcript);
  }

  get id(): string {
    return this.transcript.id;
  }

  /** The user's current choice until an agent has had a question, and that agent from then on. */
  get agent(): Agent {
    return this.host.agent(this.transcript.details.agent);
  }

  get queued(): Queued[] {
    return this.outbox.state.queued;
  }

  /** The current model until the conversation has used one, and that model from then on. */
  async chatModel(): Promise<ChatModel | undefined> {
    const model = await this.host.model(this.transcript.details.root);
    return model && chatModelOf(this.host, model);
  }

  async requireChatModel(): Promise<ChatModel> {
    const chatModel = await this.chatModel();
    if (!chatModel) throw badRequest(noModel(this.host, this.transcript.details.root).message);
    return chatModel;
  }

  /** Starts the agent ahead of the first question, unless that needs the user's consent. A failure is only logged. */
  async warm(): Promise<void> {
    try {
      const chatModel = await this.chatModel();
      if (!chatModel || (await refusal(this.host, chatModel.model, false)) || this.turn || this.closed)
        return;
      await this.link.connect(this.agent, chatModel.model, this.host.settings());
    } catch (error) {
      this.host.log.info(`The agent was not started ahead of time: ${errorMessage(error)}`);
    }
  }

  /**
   * Resolves when the message's turn ends. During a turn the message is queued; otherwise it is sent at once, ahead
   * of a queue that a failure has paused.
   */
  async send(message: Message): Promise<SendResult> {
    const accepted = this.accept(message);
    const result = new Promise<SendResult>((resolve, reject) =>
      this.replies.set(accepted, { resolve, reject }),
    );
    if (this.turn) this.outbox.enqueue(accepted);
    else this.startTurn(accepted, { returnIfRefused: message.id !== undefined });
    accepted.attached.then(
      (items) => this.outbox.setLabels(accepted, items ?? []),
      (error: unknown) => this.refuseQueued(accepted, error),
    );
    return result;
  }

  /** Runs `request`, unless one with the same key has not ended. Then both get that one's result. */
  once(key: string, request: () => Promise<SendResult>): Promise<SendResult> {
    const inFlight =
      this.requestsInFlight.get(key) ?? request().finally(() => this.requestsInFlight.delete(key));
    this.requestsInFlight.set(key, inFlight);
    return inFlight;
  }

  /** Sends the queue that a failure has paused. */
  resume(): void {
    const [next] = this.outbox.queue;
    if (next && !this.turn) this.startTurn(next, { returnIfRefused: true });
  }

  /** Takes one of the language models that the agent offers, from the next turn on. */
  pickLanguageModel(id: string): void {
    const offered = this.link.agentInfo.models.map((choice) => choice.id);
    if (!offered.includes(id))
      throw badRequest(`${this.agent.name} offers no language model "${id}". It has: ${offered.join(', ')}.`);
    this.transcript.update({ model: id });
    this.changed();
  }

  /** Stops the running turn, and returns the queued messages. Says whether there was either. */
  cancel(): boolean {
    const hadQueue = this.queued.length > 0;
    this.unqueue();
    this.turn?.cancel();
    return hadQueue || this.turn !== undefined;
  }

  /** Takes one message, or all, off the queue. Each ends as cancelled. */
  unqueue(id?: string): void {
    const taken = this.outbox.queue.filter((message) => id === undefined || message.id === id);
    if (taken.length === 0) return;
    this.outbox.giveBack(taken);
    for (const message of taken) this.replyCancelled(message);
  }

  /** Resolves when the process is gone and the transcript is saved, with the messages that were not sent. */
  async close(): Promise<void> {
    this.closed = true;
    for (const message of this.outbox.queue) this.replyCancelled(message);
    this.outbox.close();
    this.turn?.cancel();
    await Promise.all([this.transcript.save(), this.link.close(), this.turnEnded]);
    await this.transcript.close();
  }

  /** Fixes what goes with a message, so that waiting in the queue changes none of it. */
  private accept(message: Message): AcceptedMessage {
    if (this.closed) throw badRequest('This chat has been closed. Start a new one.');
    if (message.text.trim() === '' && !message.attachments.some(isImage))
      throw badRequest('The message is empty. Type a question.');
    if (Buffer.byteLength(message.text) > MAX_QUESTION_BYTES) {
      throw badRequest(
        'The question is over the limit of 1 MB. Save the long part in a file, and attach that.',
      );
    }
    const results = unsentResults(this.transcript.entries, this.outbox.pending);
    return {
      ...message,
      id: message.id === undefined || this.transcript.find(message.id) ? newId() : message.id,
      attached: this.readAttachments(message.attachments),
      results: results.map(({ id }) => id),
      resultItems: resultsToSend(results).map(resultItem),
    };
  }

  private async readAttachments(attachments: Attachment[]): Promise<ContextItem[] | undefined> {
    if (attachments.length === 0) return [];
    const chatModel = await this.chatModel();
    const items = chatModel && (await describeAttachments(chatModel, attachments));
    await keepImages(this.host, this.id, { attachments, context: items ?? [] });
    return items;
  }

  private startTurn(message: AcceptedMessage, { returnIfRefused }: { returnIfRefused: boolean }): void {
    const turn = new TurnRunner(this, this.agent, message);
    this.turn = turn;
    this.outbox.begin(message);
    this.turnEnded = this.chatModel()
      .then((chatModel) => turn.run(chatModel))
      .then(
        (result) => {
          this.afterTurn(turn, result.status === 'error');
          this.takeReply(message)?.resolve(result);
        },
        (error: unknown) => {
          const isRecorded = !this.outbox.pending.includes(message);
          if (!isRecorded && returnIfRefused) this.outbox.giveBack([message]);
          else this.outbox.release();
          this.afterTurn(turn, true);
          this.takeReply(message)?.reject(error);
        },
      );
  }

  /** After a failure the queue waits, as its messages would fail too, or follow a question that has no answer. */
  private afterTurn(turn: TurnRunner, hasFailed: boolean): void {
    this.signIn = turn.error?.details.signIn ?? [];
    this.turn = undefined;
    if (hasFailed) this.outbox.pause();
    else this.resume();
    this.changed();
  }

  /** A message whose turn has begun is refused by that turn. */
  private refuseQueued(message: AcceptedMessage, error: unknown): void {
    if (!this.outbox.queue.includes(message)) return;
    this.outbox.giveBack([message]);
    this.takeReply(message)?.reject(error);
  }

  private replyCancelled(message: AcceptedMessage): void {
    this.takeReply(message)?.resolve({
      conversation_id: this.id,
      status: 'cancelled',
      exit_code: 0,
      full_response: '',
      citations: [],
      timestamp: new Date().toISOString(),
    });
  }

  private takeReply(message: AcceptedMessage): Reply | undefined {
    const reply = this.replies.get(message);
    this.replies.delete(message);
    return reply;
  }
}
