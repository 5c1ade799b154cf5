/** Owns every live conversation, and ends the processes of those that sit idle. */
import { errorMessage } from '../../base/errors';
import type { ChatNotification } from '../../protocol/chat';
import type { Entry } from '../../protocol/transcript';
import { hasFailedCheck, recheckAnswer } from '../citations/recheckAnswer';
import { Conversation } from './conversation';
import type { Details } from '../history/format';
import { takeOver } from '../history/unsent';
import { limitsOf, type ChatHost } from '../chatHost';
import { badRequest } from '../turn/blockers';
import { newId, Transcript } from './transcript';

export interface ConversationListener {
  notify(notification: ChatNotification): void;
  /** A conversation's turn started or ended, or its agent became ready. */
  changed?(conversation: Conversation): void;
}

export class Conversations {
  private readonly live = new Map<string, Conversation>();
  /** The conversations with a process and no turn, the longest idle first. */
  private readonly idle = new Map<Conversation, NodeJS.Timeout>();
  /** The conversations that are being closed or deleted. None of these rejects. */
  private readonly closing = new Map<string, Promise<unknown>>();

  constructor(
    readonly host: ChatHost,
    private readonly listener: ConversationListener,
  ) {}

  get all(): Conversation[] {
    return [...this.live.values()];
  }

  /** With a root, the conversation is about that model from the start. */
  create(root?: string): Conversation {
    return this.add(newId(), { root }, []);
  }

  /** Returns a live conversation, or reads a stored one. */
  async open(id: string): Promise<Conversation> {
    while (this.closing.has(id)) await this.closing.get(id);
    const stored = this.live.has(id) ? undefined : await this.host.history?.read(id);
    if (this.closing.has(id)) return this.open(id);
    const live = this.live.get(id);
    if (live) return live;
    if (!stored) throw badRequest(`There is no conversation ${id}. Leave out conversation_id to start one.`);
    if (stored.state === 'newer') {
      throw badRequest(
        `This chat was saved by a newer DrBot (format ${stored.format}), and is left as it is. Update DrBot to open it.`,
      );
    }
    if (stored.state === 'unreadable') {
      throw badRequest(
        `The file of chat ${id} cannot be read as DrBot history, and is left as it is. Start a new chat.`,
      );
    }
    if (stored.damagedLines > 0)
      this.host.log.warn(`Chat ${id}: skipped ${stored.damagedLines} damaged lines.`);
    const unsent = stored.details.unsent && takeOver(stored.holdings);
    const conversation = this.add(id, { ...stored.details, ...unsent }, stored.entries);
    const end = stored.entries.findLast((entry) => entry.kind === 'end');
    if (end && hasFailedCheck(end)) {
      recheckAnswer(conversation, end.id).catch((error: unknown) =>
        this.host.log.warn(`Chat ${id}: its last answer could not be checked: ${errorMessage(error)}`),
      );
    }
    return conversation;
  }

  async rename(id: string, title: string): Promise<void> {
    const { transcript } = await this.open(id);
    transcript.update({ title });
    await transcript.save();
  }

  /** Ends a conversation's process and drops it from memory. What is stored stays. */
  close(id: string): Promise<void> {
    return this.blockOpenDuring(id, this.closeAndRemove(id));
  }

  delete(id: string): Promise<void> {
    return this.blockOpenDuring(
      id,
      this.closeAndRemove(id).then(() => this.host.history?.delete(id)),
    );
  }

  async shutdown(): Promise<void> {
    await Promise.all([...this.live.keys()].map((id) => this.close(id)));
  }

  private async closeAndRemove(id: string): Promise<void> {
    const conversation = this.live.get(id);
    if (!conversation) return;
    await conversation.close();
    if (this.live.get(id) === conversation) this.live.delete(id);
    this.clearIdleTimer(conversation);
  }

  /** Makes `open` wait for the work, as it would otherwise return a conversation that takes no more questions. */
  private blockOpenDuring(id: string, work: Promise<void>): Promise<void> {
    const done = Promise.allSettled([this.closing.get(id), work]).then(() => {
      if (this.closing.get(id) === done) this.closing.delete(id);
    });
    this.closing.set(id, done);
    return work;
  }

  private add(id: string, details: Details, entries: Entry[]): Conversation {
    const transcript = new Transcript(id, details, entries, this.host.history, (notification) =>
      this.listener.notify(notification),
    );
    const conversation: Conversation = new Conversation(this.host, transcript, () => {
      this.trackIdle(conversation);
      this.listener.changed?.(conversation);
    });
    this.live.set(id, conversation);
    return conversation;
  }

  private trackIdle(conversation: Conversation): void {
    this.clearIdleTimer(conversation);
    if (conversation.turn || !conversation.link.open) return;
    const { idleMs, idleProcesses } = limitsOf(this.host);
    this.idle.set(conversation, setTimeout(() => this.endIdleAgent(conversation), idleMs).unref());
    for (const oldest of [...this.idle.keys()].slice(0, -idleProcesses)) this.endIdleAgent(oldest);
  }

  private endIdleAgent(conversation: Conversation): void {
    this.clearIdleTimer(conversation);
    void conversation.link.close();
  }

  private clearIdleTimer(conversation: Conversation): void {
    clearTimeout(this.idle.get(conversation));
    this.idle.delete(conversation);
  }
}
