/** The words for a checked relation, which read from left to right whichever way its arrow points. */
import type { Range, TextRun } from '../../../src/protocol/references/textRuns';
import type { Span } from './spans';

/** Predicates whose passive is regular, as in "uses" and "used by". */
const REGULAR =
  /^(access|aggregate|call|compose|constrain|consume|contain|cover|deliver|depend|expose|fulfill|govern|implement|influence|monitor|protect|provide|realize|reference|render|require|serve|specialize|support|test|trigger|use|validate)e?s( on)?$/;
const CLAUSE_START = /(?:^|[.:;|] |[\n(])$/;
const CLAUSE_END = /^(?:$|[\n)]| \||[.;](?:\s|$))/;

/** An arrow that points left becomes a passive, or else keeps its head, as the words alone would say the opposite. */
export function predicateWords(text: string, arrow: Range): string {
  const words = predicateIn(text, arrow);
  if (!pointsLeft(text, arrow)) return spaced(text, arrow, words);
  const [, verb, particle = ''] = REGULAR.exec(words) ?? [];
  return spaced(text, arrow, verb ? `${verb.replace(/e$/, '')}ed${particle} by` : `← ${words} —`);
}

/** Swaps the ends of each `A <--uses-- B` that is a clause by itself, so that no other words depend on their order. */
export function turnedForwards({ text, linkTargets }: TextRun, spans: Span[]): Span[] {
  const turned = [...spans];
  for (const [index, arrow] of spans.entries()) {
    if (arrow.reference.kind !== 'link' || !arrow.words || !pointsLeft(text, arrow)) continue;
    // A name that was written beside its id is followed by a hidden span.
    const leftIndex = spans[index - 1]?.words === '' ? index - 2 : index - 1;
    const lastIndex = spans[index + 2]?.words === '' ? index + 2 : index + 1;
    const clause = spans.slice(Math.max(leftIndex, 0), lastIndex + 1);
    const [left, right, last] = [spans[leftIndex], spans[index + 1], spans[lastIndex]];
    if (!isName(left) || !isName(right) || !last) continue;
    const isAlone =
      CLAUSE_START.test(text.slice(Math.max(0, left.start - 2), left.start)) &&
      CLAUSE_END.test(text.slice(last.end, last.end + 2)) &&
      areAdjacent(text, clause);
    if (!isAlone || linkTargets.some(({ start, end }) => start < last.end && left.start < end)) continue;
    turned[leftIndex] = { ...right, start: left.start, end: left.end };
    turned[index] = { ...arrow, words: spaced(text, arrow, predicateIn(text, arrow)) };
    turned[index + 1] = { ...left, start: right.start, end: right.end };
  }
  return turned;
}

/** In `A --uses--> B --serves--> C`, the second predicate gets a "which". */
export function withChainsJoined({ text }: TextRun, spans: Span[]): Span[] {
  return spans.map((arrow, index) => {
    const first = index - (spans[index - 1]?.words === '' ? 3 : 2);
    const [earlier, last] = [spans[first], spans[index - 1]];
    if (!isForwards(text, arrow) || !earlier || !last || !isForwards(text, earlier)) return arrow;
    if (!isName(spans[first + 1]) || !areAdjacent(text, spans.slice(first, index + 1))) return arrow;
    return { ...arrow, start: last.end, words: `, which ${arrow.words?.trimStart()}` };
  });
}

function isForwards(text: string, span: Span): boolean {
  return span.reference.kind === 'link' && Boolean(span.words) && !pointsLeft(text, span);
}

function areAdjacent(text: string, spans: Span[]): boolean {
  return spans.slice(1).every(({ start }, index) => /^ *$/.test(text.slice(spans[index]?.end, start)));
}

function isName(span: Span | undefined): span is Span {
  return span?.reference.kind === 'element' && Boolean(span.words);
}

function pointsLeft(text: string, { start }: Range): boolean {
  return /[<←]/.test(text.charAt(start));
}

function predicateIn(text: string, { start, end }: Range): string {
  const arrow = text.slice(start, end);
  const [predicate = arrow] = /\p{L}(?:[\p{L}\p{N}_. -]*[\p{L}\p{N}])?(?: \([\p{L} ]+\))?/u.exec(arrow) ?? [];
  return predicate.replace(/^x-/, '').replace(/[_-]/g, ' ');
}

function spaced(text: string, { start, end }: Range, words: string): string {
  const spaceAt = (index: number) => (/\S/.test(text.charAt(index)) ? ' ' : '');
  return spaceAt(start - 1) + words + spaceAt(end);
}
