/** One chat: its transcript, its agent process, and its questions, taken one at a time. */
import type { Agent, SignIn } from '../../agents/agent';
import { MAX_QUESTION_BYTES, type Queued, type SendResult } from '../../protocol/chat';
import { errorMessage } from '../../base/errors';
import { AgentLink } from '../session/agentLink';
import type { ChatHost } from '../chatHost';
import { badRequest, noModel, refusal } from '../turn/blockers';
import { Approvals } from '../permissions/approvals';
import type { Asked, Question } from '../turn/question';
import { chatModelOf, type ChatModel } from '../context/chatModel';
import { newId, type Transcript } from './transcript';
import { TurnRunner, type ConversationParts } from '../turn/turnRunner';

interface Waiting {
  question: Asked;
  resolve: (result: SendResult) => void;
  reject: (error: unknown) => void;
}

export class Conversation implements ConversationParts {
  readonly link: AgentLink;
  readonly approvals: Approvals;
  /** The turn that is running. */
  turn: TurnRunner | undefined;
  /** The ways to sign in that the last failure offered. */
  signIn: SignIn[] = [];
  private waiting: Waiting[] = [];
  private draining = Promise.resolve();
  private closed = false;

  /** `changed` is called when a turn starts or ends, and when the agent has started. */
  constructor(
    readonly host: ChatHost,
    readonly transcript: Transcript,
    private readonly changed: () => void,
  ) {
    this.link = new AgentLink(host, transcript, changed);
    this.approvals = new Approvals(transcript);
  }

  get id(): string {
    return this.transcript.id;
  }

  /** The user's current choice until an agent has had a question, and that agent from then on. */
  get agent(): Agent {
    return this.host.agent(this.transcript.details.agent);
  }

  get queued(): Queued[] {
    return this.waiting.map(asQueued);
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

  /** Resolves when the question's turn ends. It waits for those before it. */
  async send(question: Question): Promise<SendResult> {
    if (this.closed) throw badRequest('This chat has been closed. Start a new one.');
    if (question.text.trim() === '') throw badRequest('The message is empty. Type a question.');
    if (Buffer.byteLength(question.text) > MAX_QUESTION_BYTES) {
      throw badRequest(
        'The question is over the limit of 1 MB. Save the long part in a file, and attach that.',
      );
    }
    return new Promise((resolve, reject) => {
      this.waiting.push({ question: { ...question, id: newId() }, resolve, reject });
      if (this.turn) this.showQueue();
      else this.draining = this.drain();
    });
  }

  /** Takes one of the language models that the agent offers, from the next turn on. */
  pickLanguageModel(id: string): void {
    const offered = this.link.agentInfo.models.map((choice) => choice.id);
    if (!offered.includes(id))
      throw badRequest(`${this.agent.name} offers no language model "${id}". It has: ${offered.join(', ')}.`);
    this.transcript.update({ model: id });
    this.changed();
  }

  /** Stops the running turn, and hands back the questions behind it. Says whether there was one. */
  cancel(): boolean {
    this.unqueue();
    this.turn?.cancel();
    return this.turn !== undefined;
  }

  /** Takes one waiting question, or all, off the queue. Each ends as cancelled. */
  unqueue(id?: string): void {
    const taken = this.waiting.filter(({ question }) => id === undefined || question.id === id);
    if (taken.length === 0) return;
    this.waiting = this.waiting.filter((waiting) => !taken.includes(waiting));
    this.showQueue(taken.map(asQueued));
    const timestamp = new Date().toISOString();
    for (const { resolve } of taken) {
      resolve({
        conversation_id: this.id,
        status: 'cancelled',
        exit_code: 0,
        full_response: '',
        citations: [],
        timestamp,
      });
    }
  }

  /** Resolves when the process is gone and the transcript is saved. */
  async close(): Promise<void> {
    this.closed = true;
    this.cancel();
    await Promise.all([this.transcript.save(), this.link.close(), this.draining]);
    await this.transcript.close();
  }

  private async drain(): Promise<void> {
    for (let next = this.waiting.shift(); next; next = this.waiting.shift()) {
      if (this.turn) this.showQueue();
      const turn = new TurnRunner(this, this.agent, next.question);
      this.turn = turn;
      this.changed();
      await this.chatModel()
        .then((chatModel) => turn.run(chatModel))
        .then(next.resolve, next.reject);
      this.signIn = turn.error?.details.signIn ?? [];
    }
    this.turn = undefined;
    this.changed();
  }

  private showQueue(returned: Queued[] = []): void {
    this.transcript.emit({ method: 'chat.queue', params: { queued: this.queued, returned } });
  }
}

function asQueued({ question: { id, text } }: Waiting): Queued {
  return { id, text };
}
