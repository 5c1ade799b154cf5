/** Decides the words in which each checked reference is drawn: a name for an id, a predicate for an arrow. */
import type { ElementCard } from '../../../src/protocol/element';
import { linkAround, type Range, type TextRun } from '../../../src/protocol/references/textRuns';
import { isCalledAnId } from './calledIds';
import { predicateWords, turnedForwards, withChainsJoined } from './relationWords';
import { withListsMerged } from './repeatedLists';
import { repeatedName } from './repeatedNames';
import type { Span } from './spans';

/** Spans must be in order. Those of a code block, and those that were not found, stay as they are written. */
export function withWording(run: TextRun, spans: Span[]): Span[] {
  if (run.isCodeBlock) return spans;
  const worded: Span[] = [];
  let calledId: Span | undefined;
  for (const span of spans) {
    const element = elementOf(span);
    if (!span.reference.found || span.reference.kind === 'file' || isInCommand(run, span, spans)) {
      worded.push(span);
    } else if (element && isCalledAnId(run, span, element.name.trim(), calledId)) {
      calledId = span;
      worded.push(span);
    } else if (element) {
      worded.push(named(span, element));
    } else {
      worded.push(span.reference.kind === 'link' ? { ...span, words: predicateWords(run.text, span) } : span);
    }
  }
  const merged = withNamesMerged(run, withListsMerged(run, worded));
  return withChainsJoined(run, turnedForwards(run, merged));
}

/** The element that a span was found to be. */
export function elementOf({ reference }: Pick<Span, 'reference'>): ElementCard | undefined {
  return reference.kind === 'element' && reference.found ? reference.card : undefined;
}

function named(span: Span, element: ElementCard): Span {
  const name = element.name.trim();
  return name === '' || name === span.reference.text ? span : { ...span, words: name };
}

function withNamesMerged(run: TextRun, spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [index, span] of spans.entries()) {
    const bounds = { start: merged.at(-1)?.end ?? 0, end: spans[index + 1]?.start ?? run.text.length };
    merged.push(...mergedWithName(run, span, bounds));
  }
  return merged;
}

function mergedWithName(run: TextRun, span: Span, bounds: Range): Span[] {
  const element = elementOf(span);
  const name = span.words;
  if (!element || !name) return [span];
  const repeated = repeatedName(run.text, span, name, bounds);
  if (!repeated) return [span];

  const hidden = { ...span, ...repeated.repeat, words: '' };
  const isNameFirst = repeated.name.start < span.start;
  const [kept, dropped] = isNameFirst ? [repeated.name, span] : [span, repeated.name];
  // A link to somewhere else can neither be hidden nor stand for the element, so both stay as they are written.
  const leadsElsewhere = (range: Range) => (linkAround(run, range) ?? element.id) !== element.id;
  if (leadsElsewhere(kept) || leadsElsewhere(dropped)) return [{ ...span, words: undefined }];
  const words = span.isPending ? run.text.slice(repeated.name.start, repeated.name.end) : name;
  return [{ ...span, start: kept.start, end: kept.end, words }, hidden];
}

/** Inline code with words besides its references is a command or an expression, which must stay exact. */
function isInCommand({ text, code }: TextRun, span: Span, spans: Span[]): boolean {
  const around = code.find(({ start, end }) => start <= span.start && span.end <= end);
  if (!around || (around.start === span.start && around.end === span.end)) return false;
  let rest = '';
  let done = around.start;
  for (const { start, end } of spans) {
    if (start < around.start || end > around.end) continue;
    rest += text.slice(done, start);
    done = end;
  }
  return /[^\s,→>-]/.test(rest + text.slice(done, around.end));
}
