/** Keeps the references of one answer's entries up to date while it streams, and makes its tally when it ends. */
import { isCodeGone } from '../../protocol/element';
import { parseMarkdown } from '../../protocol/references/markdown';
import type {
  Citation,
  EndEntry,
  Entry,
  Reference,
  TextEntry,
  UncheckedReference,
} from '../../protocol/transcript';
import type { Transcript } from '../conversation/transcript';
import { distinct, type CheckResult, type ReferenceChecker } from './checker';
import { finishedLength, settledPart } from './streamingText';

export type Tally = Pick<EndEntry, 'citations' | 'unchecked'>;

export const CUT_OFF = 'The answer was cut off here.';

const CHECK_EVERY_MS = 150;
/** One long list or table is read again as it grows. It must grow by this share first, which bounds the work. */
const MIN_GROWTH = 0.2;
const ALWAYS_CHECKED_LENGTH = 2000;
/** A longer block is checked only when the answer ends. */
const MAX_STREAMED_BLOCK_LENGTH = 100_000;

export class AnswerReferences {
  /** For each streaming entry, where its open blocks begin and how much of it has been read. */
  private readonly progress = new Map<string, { openFrom: number; readUpTo: number }>();
  private readonly changed = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private checking = Promise.resolve();

  constructor(
    private readonly transcript: Transcript,
    private readonly checker: ReferenceChecker,
  ) {}

  entryChanged(id: string): void {
    this.changed.add(id);
    this.timer ??= setTimeout(() => {
      this.timer = undefined;
      this.checking = this.checking.then(() => this.checkChanged());
    }, CHECK_EVERY_MS);
  }

  /** Holds the whole answer against the model as it is now. If it `isCut`, its last word may be incomplete. */
  async finish(entries: Entry[], isCut: boolean): Promise<Tally> {
    clearTimeout(this.timer);
    const texts = entries.filter((entry): entry is TextEntry => entry.kind === 'text');
    for (const { id } of texts) this.changed.delete(id);
    await this.checking;
    this.checker.forget();
    await this.checkChanged();

    const results: CheckResult[] = [];
    for (const entry of texts) {
      const checked = await this.checker.check(entry.text);
      const result = isCut && entry === texts.at(-1) ? sparingLastWord(checked, entry.text) : checked;
      this.replaceReferences(entry.id, result.references);
      results.push(result);
    }
    const unchecked = distinct(results.flatMap((result) => result.unchecked));
    const references = distinct(results.flatMap((result) => result.references));
    // A file whose line or symbol was not checked is a link on the page, but does not count as found.
    const uncheckedTexts = new Set(unchecked.map(({ text }) => text));
    const counted = references.filter(({ text, found }) => !found || !uncheckedTexts.has(text));
    const countedTexts = new Set(counted.map(({ text }) => text));
    const stillUnchecked = unchecked.filter(({ text }) => !countedTexts.has(text));
    return {
      citations: counted.map(citationOf),
      ...(stillUnchecked.length > 0 && { unchecked: stillUnchecked }),
    };
  }

  private async checkChanged(): Promise<void> {
    const ids = [...this.changed];
    this.changed.clear();
    for (const id of ids) {
      const entry = this.transcript.find(id);
      if (entry?.kind === 'text') this.addReferences(id, await this.checkNewText(entry));
      else if (entry?.kind === 'tool' && entry.query) {
        this.addReferences(id, await this.checker.linksIn(entry.result ?? ''));
      }
    }
  }

  private async checkNewText({ id, text, streaming }: TextEntry): Promise<Reference[]> {
    const { openFrom, readUpTo } = this.progress.get(id) ?? { openFrom: 0, readUpTo: 0 };
    const openLength = text.length - openFrom;
    const hasGrown = openLength < ALWAYS_CHECKED_LENGTH || text.length - readUpTo >= openLength * MIN_GROWTH;
    if (openLength > MAX_STREAMED_BLOCK_LENGTH || (streaming && !hasGrown)) return [];
    const open = streaming ? settledPart(text.slice(openFrom)) : text.slice(openFrom);
    const tokens = parseMarkdown(open);
    this.progress.set(id, { openFrom: openFrom + finishedLength(open, tokens), readUpTo: text.length });
    return (await this.checker.check(tokens)).references;
  }

  private addReferences(id: string, references: Reference[]): void {
    const entry = this.transcript.find(id);
    if (entry?.kind !== 'text' && entry?.kind !== 'tool') return;
    const shown = new Map(entry.references?.map((reference) => [reference.text, reference]));
    const fresh = references.filter((one) => JSON.stringify(shown.get(one.text)) !== JSON.stringify(one));
    if (fresh.length === 0) return;
    this.transcript.emit({ method: 'chat.references', params: { entry_id: id, references: fresh } });
  }

  /** A reference that was read in part of the text, and is none in the whole of it, is taken back. */
  private replaceReferences(id: string, references: Reference[]): void {
    this.addReferences(id, references);
    const entry = this.transcript.find(id);
    if (entry?.kind === 'text' && (entry.references?.length ?? 0) > references.length) {
      this.transcript.put({ ...entry, references });
    }
  }
}

function citationOf(reference: Reference): Citation {
  const { kind, text, found } = reference;
  const isGone = found && kind === 'element' && reference.card !== undefined && isCodeGone(reference.card);
  return { kind, text, found, ...(isGone && { isGone }) };
}

function sparingLastWord({ references, unchecked }: CheckResult, text: string): CheckResult {
  const ending = text.replace(/[._-]$/, '');
  const isCutOff = (reference: Reference) =>
    !reference.found && ending.endsWith(reference.kind === 'link' ? reference.to : reference.text);
  const spared = references
    .filter(isCutOff)
    .map(({ text }): UncheckedReference => ({ text, reason: CUT_OFF }));
  return { references: references.filter((one) => !isCutOff(one)), unchecked: [...unchecked, ...spared] };
}
