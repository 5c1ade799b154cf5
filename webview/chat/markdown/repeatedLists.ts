/** Draws a list of names and the same list as ids, one of them in brackets, as one list. */
import { linkAround, type Range, type TextRun } from '../../../src/protocol/references/textRuns';
import { nameAtEnd } from './repeatedNames';
import type { Span } from './spans';

const JOINER_AT_END = /(?:,? (?:and|or|&) |, | ?\/ ?)$/;
const BRACKET_AT_END = / ?\($/;
const BRACKETED_AT_START = /^( ?\()([^()]+)\)/;

/** Spans must be in order, and have their words. */
export function withListsMerged(run: TextRun, spans: Span[]): Span[] {
  const groups = groupedIntoLists(run.text, spans);
  const merged: Span[] = [];
  for (const [index, ids] of groups.entries()) {
    const bounds = { start: merged.at(-1)?.end ?? 0, end: groups[index + 1]?.[0]?.start ?? run.text.length };
    merged.push(...(mergedList(run, ids, bounds) ?? ids));
  }
  return merged;
}

function groupedIntoLists(text: string, spans: Span[]): Span[][] {
  const groups: Span[][] = [];
  for (const span of spans) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    const isJoined = last && JOINER_AT_END.exec(text.slice(last.end, span.start))?.index === 0;
    if (isJoined && isNamed(last) && isNamed(span)) group.push(span);
    else groups.push([span]);
  }
  return groups;
}

function isNamed({ reference, words, isPending }: Span): boolean {
  return reference.kind === 'element' && Boolean(words) && !isPending;
}

function mergedList(run: TextRun, ids: Span[], bounds: Range): Span[] | undefined {
  const { text } = run;
  const [first, last] = [ids[0], ids.at(-1)];
  if (!first || !last || first === last) return undefined;
  const isLinked = (start: number, end: number) => linkAround(run, { start, end }) !== undefined;

  const opening = BRACKET_AT_END.exec(text.slice(bounds.start, first.start));
  if (opening && text[last.end] === ')') {
    const hidden = { ...last, start: bounds.start + opening.index, end: last.end + 1, words: '' };
    const names = namesEndingAt(text, ids, { start: bounds.start, end: hidden.start });
    return names?.[0] && !isLinked(names[0].start, hidden.end) ? [...names, hidden] : undefined;
  }

  const [bracketed, bracket] = BRACKETED_AT_START.exec(text.slice(last.end, bounds.end)) ?? [];
  if (!bracketed || !bracket) return undefined;
  const hidden = { ...last, start: last.end, end: last.end + bracketed.length, words: '' };
  const inside = { start: hidden.start + bracket.length, end: hidden.end - 1 };
  const isRepeat = namesEndingAt(text, ids, inside)?.[0]?.start === inside.start;
  return isRepeat && !isLinked(hidden.start, hidden.end) ? [...ids, hidden] : undefined;
}

/** Moves each span onto its name, if the stretch of text ends with a list of all their names, in any order. */
function namesEndingAt(text: string, ids: Span[], { start, end }: Range): Span[] | undefined {
  const names: Span[] = [];
  const unplaced = [...ids];
  let rest = text.slice(start, end);
  while (unplaced.length > 0) {
    const restEnd = names.length === 0 ? rest.length : JOINER_AT_END.exec(rest)?.index;
    if (restEnd === undefined) return undefined;
    const starts = unplaced.map(({ words = '' }) => nameAtEnd(rest.slice(0, restEnd), words) ?? Infinity);
    // The longest name wins, as one name may be the end of another.
    const nameStart = Math.min(...starts);
    const [id] = unplaced.splice(starts.lastIndexOf(nameStart), 1);
    if (!id || nameStart === Infinity) return undefined;
    names.unshift({ ...id, start: start + nameStart, end: start + restEnd });
    rest = rest.slice(0, nameStart);
  }
  return names;
}
