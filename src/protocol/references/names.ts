/** Finds the words of a line that could be an element's id or a path. It knows no model and judges nothing. */
import { claimOf, couldBePath, parsePath, type Claim, type PathPlace } from './paths';
import type { Range } from './textRuns';

export interface Name extends Range {
  place: PathPlace;
  /** The ways to read it as an element id, likeliest first. */
  ids: string[];
  /** The ways to read it as a path, longest first. A claim is about the last. */
  paths: string[];
  claim?: Claim;
  /** The end of each of `paths` that was written apart from it, such as `:12` for "line 12". */
  lineSuffix?: string;
  /** It is cut short by an ellipsis or a wildcard, as in `api.operation.list-*`, and so claims no id. */
  isPartial: boolean;
  /** An ordinary word in prose, which is taken for an id only at the end of an arrow. */
  isPlainWord: boolean;
}

const MAX_NAME_LENGTH = 400;
/** How many words before a file name may belong to its path. */
const MAX_PATH_WORDS = 5;
const MAX_WORD_GAP = 3;

const WORD = /[\p{L}\p{N}\p{M}_./\\@~:#+%-]+(?:(?<=:\d+)(?:[,–]\d+)+)?/gu;
const PLAIN_WORD = /^[\p{L}\p{M}]+$/u;
const ADDRESS = /^\w[\w+.-]*:\/\/|^www\.|\w@\w+\./;
const LEADING_PUNCTUATION = /^(?:[~#:@+-]|\.{2,}(?!\/))+/;
const TRAILING_PUNCTUATION = /(?<![.:~#+\\-])[.:~#+\\-]+$/;
/** A word's end, with the character after it. */
const CUT_SHORT = /(?:\.\.\..?|…|\{|[_-][<$]|\*)$/;
/** No function has such a name, so a bracket after it opens a remark. */
const HYPHENATED_END = /\.\w+(?:-\w+)+$/;
/** Inline code that holds more than a name: words, a string, a file's address, or a call or list with no path in it. */
const SEVERAL_NAMES = /^file:\/\/|[\s"]|^[^/]*[([=,']\p{L}/u;
const LINE_AFTER = /^(?::|,? \(?(?:at |on )?lines? )(\d+(?:[–-]\d+)?)(?![\d–-]|[.,]\d| of | in )/;
const MAX_LINE_AFTER_LENGTH = 40;
/** Scripts that put no space between an id and the next word. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]/u.source;
const UNSPACED_ENDS = new RegExp(`^${UNSPACED}+|(?<!${UNSPACED})${UNSPACED}+$`, 'gu');

/** The names in a stretch of prose or of a code block, which begins `offset` characters into its run. */
export function namesInWords(
  text: string,
  offset: number,
  place: PathPlace,
  withPlainWords: boolean,
): Name[] {
  const names: Name[] = [];
  let recentStarts: number[] = [];
  let previousEnd = 0;
  for (const { 0: word, index } of text.matchAll(WORD)) {
    const earlierStarts = index - previousEnd <= MAX_WORD_GAP ? recentStarts.slice(-MAX_PATH_WORDS) : [];
    recentStarts = [...earlierStarts, index];
    previousEnd = index + word.length;
    if (word.length > MAX_NAME_LENGTH || ADDRESS.test(withoutFileScheme(word))) continue;

    const schemeLength = word.length - withoutFileScheme(word).length;
    const start = index + (LEADING_PUNCTUATION.exec(word)?.[0].length ?? schemeLength);
    const bare = text.slice(start, previousEnd).replace(TRAILING_PUNCTUATION, '');
    const isPlainWord = PLAIN_WORD.test(bare);
    if (!/[\p{L}-]/u.test(bare) || (isPlainWord && !withPlainWords)) continue;
    const next = text.charAt(previousEnd);
    const isCall = (next === '(' || next === '[') && !HYPHENATED_END.test(bare);
    if (isCall && parsePath(bare).symbol === undefined) continue;

    // Two hyphens in prose are a dash.
    const beforeDash = (bare.split('--')[0] ?? bare).replace(UNSPACED_ENDS, '');
    const name = nameOf([...new Set([bare, beforeDash || bare])], offset + start, place);
    const withEarlierWords = earlierStarts.map((from) => text.slice(from, start + bare.length));
    if (name.paths.length > 0 && place !== 'codeBlock') name.paths.unshift(...withEarlierWords);
    names.push({ ...name, isPlainWord, isPartial: CUT_SHORT.test(word.slice(-3) + next) });
  }
  return names;
}

/** Inline code is one name. Each of its words may be one too. */
export function namesInCode(code: string, offset: number): Name[] {
  const words = SEVERAL_NAMES.test(code) ? namesInWords(code, offset, 'prose', false) : [];
  if (code.length > MAX_NAME_LENGTH || ADDRESS.test(code) || !/[\p{L}-]/u.test(code)) return words;
  const withoutCall = code.replace(/\(\)$/, '');
  const whole = parsePath(withoutCall).symbol === undefined ? code : withoutCall;
  const name = { ...nameOf([whole], offset, 'code'), isPartial: CUT_SHORT.test(code) };
  const isAbsolutePath = name.claim === 'firm' && /^([A-Za-z]:)?[\\/]/.test(code);
  return isAbsolutePath ? [name] : [...words, name];
}

/** Gives a path the line that follows it in `text`, as in "`src/a.ts` (line 12)". */
export function withLineAfter(name: Name, text: string): Name {
  const written = name.paths.at(-1);
  if (written === undefined || parsePath(written).path !== written) return name;
  const lines = LINE_AFTER.exec(text.slice(name.end, name.end + MAX_LINE_AFTER_LENGTH))?.[1];
  if (lines === undefined) return name;
  const lineSuffix = `:${lines}`;
  return { ...name, lineSuffix, paths: name.paths.map((path) => path + lineSuffix) };
}

/** Returns undefined for a web address or an anchor. The name takes up none of the run's text. */
export function nameOfLinkTarget({ target, start }: { target: string; start: number }): Name | undefined {
  const local = withoutFileScheme(target);
  if (local.length > MAX_NAME_LENGTH || ADDRESS.test(local) || /^(#|$)/.test(local)) return undefined;
  return { ...nameOf([local], start, 'linkTarget'), end: start };
}

export function withoutFileScheme(target: string): string {
  return target.replace(/^file:\/\/(?:\/(?=[A-Za-z]:)|(?=\/))/, '');
}

/** `readings` go from the longest to the shortest. */
function nameOf(readings: string[], start: number, place: PathPlace): Name {
  const written = parsePath(readings.at(-1) ?? '');
  const claim = claimOf(written, place);
  return {
    start,
    end: start + (readings[0]?.length ?? 0),
    place,
    ids: readings,
    paths: couldBePath(written, place) ? [...readings] : [],
    claim,
    isPartial: false,
    isPlainWord: false,
  };
}
