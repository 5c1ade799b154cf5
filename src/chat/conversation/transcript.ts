/** A conversation's entries. Every change goes through `emit`, which keeps pages and history in step. */
import { randomUUID } from 'node:crypto';
import { changeFor } from '../../protocol/changes';
import type { ChatEvent, ChatNotification } from '../../protocol/chat';
import type { Entry } from '../../protocol/transcript';
import type { Details } from '../history/format';
import { Journal } from '../history/journal';
import type { HistoryStore } from '../history/store';

export const newId = (): string => randomUUID();

export class Transcript {
  private readonly byId: Map<string, Entry>;
  private journal: Journal | undefined;

  constructor(
    readonly id: string,
    public details: Details,
    entries: Entry[],
    store: HistoryStore | undefined,
    private readonly publish: (notification: ChatNotification) => void,
  ) {
    this.byId = new Map(entries.map((entry) => [entry.id, entry]));
    this.journal = store && new Journal(store, this);
  }

  get entries(): Entry[] {
    return [...this.byId.values()];
  }

  get isEmpty(): boolean {
    return this.byId.size === 0;
  }

  find(id: string): Entry | undefined {
    return this.byId.get(id);
  }

  emit(event: ChatEvent): void {
    const change = changeFor(event, (id) => this.find(id));
    if (change) {
      if ('put' in change) this.byId.set(change.put.id, change.put);
      else this.byId.delete(change.remove);
      this.journal?.entryChanged('put' in change ? change.put.id : change.remove);
    }
    this.publish(stamped(this.id, event));
  }

  put(entry: Entry): void {
    this.emit({ method: 'chat.entry', params: { entry } });
  }

  notice(text: string): void {
    this.put({ kind: 'notice', id: newId(), text });
  }

  update(details: Details): void {
    const differs = ([key, value]: [string, unknown]) => this.details[key as keyof Details] !== value;
    if (!Object.entries(details).some(differs)) return;
    this.details = { ...this.details, ...details };
    this.journal?.detailsChanged(details);
  }

  /** Resolves when every change so far has been offered to the disk. */
  async save(): Promise<void> {
    await this.journal?.flush();
  }

  /** Saves for the last time. A query that returns later cannot bring back the file of a deleted chat. */
  async close(): Promise<void> {
    const saved = this.save();
    this.journal = undefined;
    await saved;
  }
}

type Stamp = { params: { conversation_id: string; timestamp: string } };

/** Gives an event the two fields that every notification has. */
export function stamped<Event extends { params: object }>(
  conversationId: string,
  event: Event,
): Event & Stamp {
  const stamp = { conversation_id: conversationId, timestamp: new Date().toISOString() };
  return { ...event, params: { ...event.params, ...stamp } };
}
