/** Writes one conversation's changes to its history file, a few times a second at most. */
import type { Entry } from '../../protocol/transcript';
import type { Details, HistoryRecord } from './format';
import type { HistoryStore } from './store';

interface Source {
  readonly id: string;
  readonly details: Details;
  readonly entries: Entry[];
  find(id: string): Entry | undefined;
}

const DELAY_MS = 200;

export class Journal {
  private changed = new Set<string>();
  private changedDetails: Details = {};
  /** How much of each streaming text is on disk. */
  private readonly written = new Map<string, number>();
  private timer: NodeJS.Timeout | undefined;
  private writing = Promise.resolve();
  /** An empty conversation gets no file. */
  private hasContent: boolean;

  constructor(
    private readonly store: HistoryStore,
    private readonly source: Source,
  ) {
    this.hasContent = Boolean(source.details.unsent?.length);
  }

  entryChanged(id: string): void {
    this.changed.add(id);
    this.timer ??= setTimeout(() => void this.flush(), DELAY_MS);
  }

  /** Only what changed is written, so that a title given in another window stands. */
  detailsChanged(details: Details): void {
    Object.assign(this.changedDetails, details);
    this.timer ??= setTimeout(() => void this.flush(), DELAY_MS);
  }

  /** Never rejects. What cannot be written is tried again with the next change. */
  flush(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.writing = this.writing.then(() => this.write());
    return this.writing;
  }

  private async write(): Promise<void> {
    const { changed, changedDetails, source } = this;
    const records = [...changed].map((id) => this.recordFor(id));
    if (Object.keys(changedDetails).length > 0) records.unshift({ type: 'details', ...changedDetails });
    this.hasContent ||= source.entries.length > 0 || Boolean(source.details.unsent?.length);
    if (records.length === 0 || !this.hasContent) return;
    this.changed = new Set();
    this.changedDetails = {};

    const saved = await this.store.append(source.id, records, () => [
      { type: 'details', ...source.details },
      ...source.entries.map((entry) => ({ type: 'entry' as const, entry })),
    ]);
    if (saved) return;
    this.written.clear();
    this.changed = new Set([...changed, ...this.changed]);
    this.changedDetails = { ...changedDetails, ...this.changedDetails };
  }

  private recordFor(id: string): HistoryRecord {
    const entry = this.source.find(id);
    const at = this.written.get(id);
    this.written.delete(id);
    if (!entry) return { type: 'remove', id };
    if (!('streaming' in entry) || !entry.streaming) return { type: 'entry', entry };
    this.written.set(id, entry.text.length);
    return at === undefined ? { type: 'entry', entry } : { type: 'text', id, at, text: entry.text.slice(at) };
  }
}
