/** Finds an element's name where the agent wrote it beside the id, so that the two can be drawn as one. */
import type { Range } from '../../../src/protocol/references/textRuns';

export interface RepeatedName {
  /** Where the name is written. */
  name: Range;
  /** The second of the name and the id, with the punctuation that joins it to the first. */
  repeat: Range;
}

/** How far from its id a name is looked for, besides its own length. */
const MAX_GAP = 48;
const CLOSERS: Record<string, string | undefined> = { '(': ')', '[': ']', '（': '）', '"': '"', '“': '”' };
/** What makes the text after it the end of a longer name, as `Cross-` does for `Layer Store`. */
const INSIDE_WORD = /[\p{L}\p{N}_][-‑/.]?$/u;

/** As in `Name (id)`, `"Name" [id: id]` and `Name component (id)`. */
const BRACKET_BEFORE_ID = /^(["”]?(?:['’]s)?(?: \p{Ll}+){0,2})( ?([([（])(?:id[:=]? ?)?)$/u;
/** As in `Name — id`, `Name: id` and `Name id`. A comma would make them two items of a list. */
const SEPARATOR_BEFORE_ID = /^(["”]?)(?: ?[—–:=·] ?| --? | )(?:id: ?)?$/;
/** As in `id (Name)`, `id "Name"` and `id ("Name")`. */
const BRACKET_BEFORE_NAME = /^(?: ?[—–:]| -)? ?([([（"“])(["“])?/;
const SEPARATOR_BEFORE_NAME = /^(?: ?[—–:=·] ?| --? | )/;
/** What parts the first thing in a bracket from the rest. */
const MORE_IN_BRACKET = /^(?:[,;:]| [—–-]) /;

/** `bounds` is the stretch of `text` around the id that no other reference takes. */
export function repeatedName(text: string, id: Range, name: string, bounds: Range): RepeatedName | undefined {
  const reach = name.length + MAX_GAP;
  const before = text.slice(Math.max(bounds.start, id.start - reach), id.start);
  const after = text.slice(id.end, Math.min(bounds.end, id.end + reach));
  return nameBefore(before, after, id, name) ?? nameAfter(after, id, name);
}

export function isSameName(written: string, name: string): boolean {
  return lettersOf(written) === lettersOf(name);
}

/** Where the name starts, if the text ends with it and it is not the end of a longer word. */
export function nameAtEnd(text: string, name: string): number | undefined {
  const tail = text.slice(-(name.length + MAX_GAP));
  const found = lastNameIn(tail, name);
  if (found?.end !== tail.length) return undefined;
  return text.length - tail.length + found.start;
}

function nameBefore(before: string, after: string, id: Range, name: string): RepeatedName | undefined {
  const found = lastNameIn(before, name);
  if (!found) return undefined;
  const offset = id.start - before.length;
  const written = { start: offset + found.start, end: offset + found.end };
  const gap = before.slice(found.end);

  const [, words, opening, bracket] = BRACKET_BEFORE_ID.exec(gap) ?? [];
  if (words !== undefined && opening !== undefined && bracket !== undefined) {
    const more = MORE_IN_BRACKET.exec(after)?.[0];
    const bracketEnd = id.start - opening.length + opening.indexOf(bracket) + 1;
    if (more) return { name: written, repeat: { start: bracketEnd, end: id.end + more.length } };
    // With nothing after the id, the closing bracket is still to come.
    if (after !== '' && after[0] !== CLOSERS[bracket]) return undefined;
    return { name: written, repeat: { start: written.end + words.length, end: id.end + (after ? 1 : 0) } };
  }
  const quote = SEPARATOR_BEFORE_ID.exec(gap)?.[1];
  if (quote === undefined) return undefined;
  return { name: written, repeat: { start: written.end + quote.length, end: id.end } };
}

function nameAfter(after: string, id: Range, name: string): RepeatedName | undefined {
  const bracketed = BRACKET_BEFORE_NAME.exec(after);
  const gap = (bracketed ?? SEPARATOR_BEFORE_NAME.exec(after))?.[0];
  if (gap === undefined) return undefined;
  const nameEnd = endOfName(foldCase(after), gap.length, lettersOf(name));
  if (nameEnd === undefined) return undefined;
  const text = after.slice(gap.length, nameEnd);
  const written = { start: id.end + gap.length, end: id.end + nameEnd };
  const rest = after.slice(nameEnd);

  if (!bracketed) {
    // The words may instead begin a longer name, or a sentence about the element.
    const goesOn =
      /^(?:[\p{L}\p{N}_]|[-./]\w| \p{Lu})/u.test(rest) || (text !== name && /^ \p{L}/u.test(rest));
    return goesOn ? undefined : { name: written, repeat: { start: id.end, end: written.end } };
  }
  const [, bracket = '', quote = ''] = bracketed;
  const closingQuote = CLOSERS[quote] ?? '';
  if (!rest.startsWith(closingQuote)) return undefined;
  const end = written.end + closingQuote.length;
  const afterQuote = rest.slice(closingQuote.length);
  if (afterQuote[0] === CLOSERS[bracket]) return { name: written, repeat: { start: id.end, end: end + 1 } };
  const more = MORE_IN_BRACKET.exec(afterQuote)?.[0];
  if (more === undefined) return undefined;
  return { name: written, repeat: { start: written.start - quote.length, end: end + more.length } };
}

/** The last place where the name is written, unless it is there the end of a longer word. */
function lastNameIn(text: string, name: string): Range | undefined {
  const [folded, letters] = [foldCase(text), lettersOf(name)];
  for (let start = text.length - letters.length; start >= 0; start--) {
    const end = endOfName(folded, start, letters);
    if (end === undefined) continue;
    return INSIDE_WORD.test(text.slice(0, start)) ? undefined : { start, end };
  }
  return undefined;
}

/** Where these letters end, if they are written from `start` with or without spaces and hyphens between them. */
function endOfName(folded: string, start: number, letters: string): number | undefined {
  let end = start;
  for (const letter of letters) {
    while (end > start && /[ -]/.test(folded[end] ?? '')) end++;
    if (!folded.startsWith(letter, end)) return undefined;
    end += letter.length;
  }
  return end;
}

/** `GraphViewer`, `graph viewer` and `Graph-Viewer` are one name. */
function lettersOf(name: string): string {
  return foldCase(name).replace(/[\s-]/g, '');
}

/** Lower case of the same length, so that offsets hold. */
function foldCase(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}
