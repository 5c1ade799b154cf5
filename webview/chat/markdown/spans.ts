/** Finds where the host's checked references stand in a piece of text. */
import {
  elementFor,
  fileFor,
  mentionsIn,
  relationsOf,
  relationText,
  type ArrowMention,
  type ReferenceLookup,
} from '../../../src/protocol/references/mentions';
import type { Name } from '../../../src/protocol/references/names';
import { plainRun, type Range, type TextRun } from '../../../src/protocol/references/textRuns';
import type { Reference } from '../../../src/protocol/transcript';
import { qualifiersOf } from './qualifiers';
import { pendingSpans } from './unfinished';
import { elementOf, withWording } from './wording';

export interface Span extends Range {
  reference: Reference;
  /** What is drawn in place of the text. It is empty for a repeat, and absent where the text stays as written. */
  words?: string;
  /** Tells an element from another of the same name. */
  qualifier?: string;
  /** True for an id that has no verdict yet. Its reference is a guess, and is not drawn as a link. */
  isPending?: boolean;
}

/** What may still come for a text that streams: verdicts on its ids, and more of the text itself. */
export interface Progress {
  awaitsVerdicts?: boolean;
  isGrowing?: boolean;
}

/** Returns the spans of a run or of plain text, in order, none overlapping. A relation's span is its arrow. */
export type SpanFinder = (text: TextRun | string, progress?: Progress) => Span[];

export function spanFinder(references: readonly Reference[]): SpanFinder {
  const byText = new Map(references.map((reference) => [reference.text, reference]));
  const lookup: ReferenceLookup = (text) => byText.get(text);
  const qualifiers = qualifiersOf(references.flatMap((reference) => elementOf({ reference }) ?? []));
  return (text, { awaitsVerdicts, isGrowing } = {}) => {
    const run = typeof text === 'string' ? plainRun(text) : text;
    const mentions = references.length === 0 ? [] : [...mentionsIn(run)];
    const spans = mentions.flatMap(({ names, arrows }) => [
      ...names.flatMap((name) => nameSpan(name, run, lookup) ?? []),
      ...arrows.flatMap((arrow) => arrowSpan(arrow, lookup) ?? []),
    ]);
    const settled = isGrowing ? spans.filter((span) => isSettled(span, run)) : spans;
    const pending = awaitsVerdicts ? pendingSpans(run, (id) => byText.has(id)) : [];
    const worded = withWording(run, withoutOverlaps([...settled, ...pending]));
    if (qualifiers.size === 0) return worded;
    return worded.map((span) => ({ ...span, qualifier: qualifiers.get(elementOf(span)?.id ?? '') }));
  };
}

/** A name at the very end of a streaming text may yet grow into another, unless a backtick has closed it. */
function isSettled({ end }: Span, { text, code }: TextRun): boolean {
  return code.at(-1)?.end === end || !/^[./-]?$/.test(text.slice(end, end + 2));
}

function nameSpan(name: Name, { text }: TextRun, lookup: ReferenceLookup): Span | undefined {
  const reference = name.isPlainWord ? undefined : (elementFor(name, lookup) ?? fileFor(name, lookup));
  if (!reference) return undefined;
  const isLineApart = reference.kind === 'file' && name.lineSuffix;
  const written = isLineApart ? reference.text.slice(0, reference.text.lastIndexOf(':')) : reference.text;
  // A path with spaces begins before its last word.
  const start = text.lastIndexOf(written, name.end - written.length);
  return start < 0 ? undefined : { start, end: start + written.length, reference };
}

/** An arrow with several targets is marked if any of its links is missing. */
function arrowSpan(arrow: ArrowMention, lookup: ReferenceLookup): Span | undefined {
  const links = relationsOf(arrow, lookup).flatMap((readings) => {
    const checked = readings.flatMap((reading) => lookup(relationText(reading)) ?? []);
    return checked.find(({ found }) => found) ?? checked.slice(0, 1);
  });
  const reference = links.find(({ found }) => !found) ?? links[0];
  return reference && { start: arrow.start, end: arrow.end, reference };
}

function withoutOverlaps(spans: Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (span.start >= (kept.at(-1)?.end ?? 0)) kept.push(span);
  }
  return kept;
}

/** An id that is a plain word, such as `search`, is a reference only where it is written as code. */
export function isPlainWord(text: string): boolean {
  return /^[\p{L}\p{N} ]+$/u.test(text);
}
