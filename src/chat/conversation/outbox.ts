/** Owns a conversation's messages from Enter until they are in the transcript or back in a message box. */
import type { Queued, QueueState } from '../../protocol/chat';
import type { ContextItem } from '../../protocol/transcript';
import { newHolder, type Holder } from '../history/unsent';
import type { AcceptedMessage } from './message';
import type { Transcript } from './transcript';

export class Outbox {
  queue: readonly AcceptedMessage[] = [];
  /** The message whose turn has begun, until the transcript has it. */
  private sending: AcceptedMessage | undefined;
  /** Messages that will not be sent, until a page takes them. */
  returned: Queued[];
  private isPaused = false;
  private isClosed = false;
  private readonly holder: Holder;
  private readonly attachedItems = new WeakMap<AcceptedMessage, ContextItem[]>();

  /** Whatever was unsent when the conversation was last open is returned, never sent. */
  constructor(private readonly transcript: Transcript) {
    this.returned = transcript.details.unsent ?? [];
    this.holder = transcript.details.holder ?? newHolder();
  }

  get state(): QueueState {
    const queued = this.queue.map((message) => this.describe(message));
    return { queued, paused: this.isPaused && queued.length > 0 };
  }

  /** The messages that will be sent, in order. */
  get pending(): readonly AcceptedMessage[] {
    return this.sending ? [this.sending, ...this.queue] : this.queue;
  }

  enqueue(message: AcceptedMessage): void {
    this.queue = [...this.queue, message];
    this.publish();
  }

  /** Notes that a message's turn has begun. It may be the first in the queue, or go ahead of the queue. */
  begin(message: AcceptedMessage): void {
    const hadQueue = this.queue.length > 0;
    this.sending = message;
    this.queue = this.queue.filter((other) => other !== message);
    this.isPaused = false;
    if (hadQueue) this.publish();
    else this.store();
  }

  /** Lets go of the message whose turn began, as the transcript or its sender now has it. */
  release(): void {
    this.sending = undefined;
    this.store();
  }

  /** Holds the queue until another turn begins. */
  pause(): void {
    this.isPaused = true;
    if (this.queue.length > 0) this.publish();
  }

  /** Gives a message's attachments their names, which are known once they have been read. */
  setLabels(message: AcceptedMessage, items: ContextItem[]): void {
    this.attachedItems.set(message, items);
    if (this.queue.includes(message)) this.publish();
  }

  /** Takes messages out unsent, and keeps the typed ones for `takeReturned`. */
  giveBack(messages: AcceptedMessage[]): void {
    const typed = messages.filter(isTyped).map((message) => this.describe(message));
    this.queue = this.queue.filter((message) => !messages.includes(message));
    if (this.sending && messages.includes(this.sending)) this.sending = undefined;
    this.returned = [...this.returned, ...typed];
    this.publish(typed);
  }

  /** Each returned message is handed out once, however many pages show the conversation. */
  takeReturned(): Queued[] {
    const taken = this.returned;
    this.returned = [];
    if (taken.length > 0) this.store();
    return taken;
  }

  /** Empties the queue without telling the pages, which could otherwise take its messages as the window closes. */
  close(): void {
    this.returned = [
      ...this.returned,
      ...this.queue.filter(isTyped).map((message) => this.describe(message)),
    ];
    this.queue = [];
    this.isClosed = true;
    this.store();
  }

  private describe(message: AcceptedMessage): Queued {
    const { id, text, attachments, results, followUp } = message;
    const labels = (this.attachedItems.get(message) ?? []).map(({ label, layer }) => ({ label, layer }));
    return {
      id,
      text,
      attachments,
      labels,
      results,
      corrects: followUp?.corrects,
      ...(followUp && { isFollowUp: true }),
    };
  }

  private publish(returned: Queued[] = []): void {
    this.store();
    this.transcript.emit({ method: 'chat.queue', params: { ...this.state, returned } });
  }

  private store(): void {
    const pending = this.pending.filter(isTyped).map((message) => this.describe(message));
    const unsent = [...this.returned, ...pending];
    if (unsent.length === 0 && !this.transcript.details.unsent?.length) return;
    const open = this.isClosed ? undefined : { pid: process.pid, at: Date.now() };
    this.transcript.update({ unsent, holder: { ...this.holder, open } });
  }
}

function isTyped(message: AcceptedMessage): boolean {
  return message.followUp === undefined;
}
