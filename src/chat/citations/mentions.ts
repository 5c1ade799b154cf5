/** Finds what in a text could be an element id, a relation or a path. It knows no model and judges nothing. */

export interface Name {
  kind: 'name';
  /** The ways to read it as an element id, likeliest first. */
  ids: string[];
  /** The ways to read it as a path, longest first. */
  paths: string[];
  /** Its reading as a path, when it plainly claims that such a file exists. */
  claim?: string;
  /** It is cut short by an ellipsis or a wildcard, as in `api.operation.list-*`, and so claims no id. */
  partial: boolean;
}

export type Mention = Name | { kind: 'relation'; from: Name; predicate: string; to: Name };

const LONGEST = 400;
/** How many words before a file name may belong to its path. */
const PATH_WORDS = 5;
/** A longer line is read in parts, so that no one step takes long. */
const MAX_LINE_LENGTH = 4000;

const PIECE = new RegExp(
  [
    /(?<arrow>--(?<predicate>[^\s>`]{1,80}?)-->)/u,
    /`(?<code>[^`\s]{1,400})`/u,
    /(?<=\]\()(?:<(?<bracketed>[^<>]{1,400})>|(?<target>[^\s()]{1,400}))(?=\))/u,
    /(?<word>(?:[\p{L}\p{N}\p{M}_./\\@~:#+%]|-(?!-[^\s>`]{1,80}?-->))+)/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gu',
);
const ORDINARY = /^[\p{L}\p{M}]+$/u;
const ADDRESS = /^\w[\w+.-]*:\/\/|^www\.|\w@\w+\./;
const LINE_SUFFIX = /(?::(\d+)(?:[:,–-]\d+)*|#L(\d+)(?:-L?\d+)?)$/;
const FILE_ENDING = /[^/\s]\.[A-Za-z][A-Za-z0-9]{0,9}$/;
/** A word's end, with the character after it. */
const CUT_SHORT = /(?:\.\.\..?|…|\{|[_-][<$]|-\*|\\\*)$/;
/** Scripts that put no space between an id and the next word. */
const UNSPACED = /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]/u.source;
const UNSPACED_ENDS = new RegExp(`^${UNSPACED}+|(?<!${UNSPACED})${UNSPACED}+$`, 'gu');

/** Goes through the text a line at a time, and says how many characters each step read. */
export function* mentionsIn(text: string): Generator<{ mentions: Mention[]; read: number }> {
  let fenced = false;
  for (let start = 0; start < text.length;) {
    const ahead = text.slice(start, start + MAX_LINE_LENGTH);
    const space = ahead.length === MAX_LINE_LENGTH ? ahead.lastIndexOf(' ') : -1;
    const read = ahead.indexOf('\n') + 1 || space + 1 || ahead.length;
    const line = ahead.slice(0, read);
    // A fence may open a list item or stand in a quotation. Code that closes on its own line is no fence.
    const isFence = /^[\s>]*(?:(?:[-*+]|\d+[.)]) +)?(?:```+[^`]*$|~~~)/.test(line);
    if (isFence) fenced = !fenced;
    yield { mentions: isFence ? [] : mentionsInLine(line, fenced), read };
    start += read;
  }
}

/** The part of a streaming text in which every word and every span of code is complete. */
export function settledPart(text: string): string {
  let end = text.length;
  while (end > 0 && !/\s/.test(text.charAt(end - 1))) end--;
  const lineStart = text.lastIndexOf('\n', end - 1) + 1;
  const line = text.slice(lineStart, end);
  return text.slice(0, line.split('`').length % 2 === 0 ? lineStart + line.lastIndexOf('`') : end);
}

/** Parts `src/a.ts:12` or `src/a.ts#L12-L20` into the path and its first line. */
export function splitLine(written: string): { path: string; line?: number } {
  const suffix = LINE_SUFFIX.exec(written);
  return suffix
    ? { path: written.slice(0, suffix.index), line: Number(suffix[1] ?? suffix[2]) }
    : { path: written };
}

function mentionsInLine(line: string, fenced: boolean): Mention[] {
  const mentions: Mention[] = [];
  /** Where each of the last few words began, while little but a space or a bracket parts them. */
  let run: number[] = [];
  let last: { name?: Name; word?: string; predicate?: string; end: number } = { end: 0 };
  const hasArrow = line.includes('-->');
  /** A star before this closes no emphasis, and so is a wildcard. */
  const emphasis = /\*[^\s,.;)]|$/.exec(line)?.index ?? 0;

  for (const match of line.matchAll(PIECE)) {
    const { predicate, code, bracketed, target, word } = match.groups ?? {};
    const [start, end] = [match.index, match.index + match[0].length];
    const gap = line.slice(last.end, start);
    const adjoins = /^[\s*_]*$/.test(gap);
    run = gap.length <= 3 && last.word ? [...run.slice(-PATH_WORDS), start] : [start];
    if (predicate !== undefined) {
      last = { name: adjoins ? last.name : undefined, predicate, end };
      continue;
    }

    if (word && !hasArrow && ORDINARY.test(word)) {
      last = { word, end };
      continue;
    }

    const written = code ?? decoded(bracketed ?? target) ?? word ?? '';
    const skipped =
      written.length > LONGEST || ADDRESS.test(written) || (word && /[([]/.test(line.charAt(end)));
    const bare = word ? withoutPunctuation(written.slice(0, LONGEST)) : written;
    const before = run.slice(0, -1).map((from) => line.slice(from, start));
    const next = word ? line.charAt(end) : '';
    const partial = CUT_SHORT.test(written.slice(-3) + next) || (next === '*' && end < emphasis);
    const name =
      skipped || !bare ? undefined : nameOf(bare, before, { prose: word !== undefined, fenced, partial });
    const relation = name && adjoins && last.name && last.predicate !== undefined;
    if (name && relation && last.name && last.predicate !== undefined) {
      mentions.push(last.name, { kind: 'relation', from: last.name, predicate: last.predicate, to: name });
    }
    // An ordinary word is never taken for an id, even in a model that has one by that name.
    if (name && (relation || !word || !ORDINARY.test(bare))) mentions.push(name);
    last = { name, word, end };
  }

  for (const [, code = ''] of line.matchAll(/`([^`]{1,400})`/g)) {
    if (/\s/.test(code) && !code.includes('-->'))
      mentions.push(nameOf(code, [], { prose: false, fenced, partial: false }));
  }
  return mentions;
}

function nameOf(
  text: string,
  before: string[],
  where: { prose: boolean; fenced: boolean; partial: boolean },
): Name {
  // Two hyphens in prose are a dash.
  const [beforeDash = text] = where.prose ? text.split('--') : [];
  const readings = [...new Set([text, beforeDash.replace(UNSPACED_ENDS, '')])].filter(Boolean);
  const core = readings.at(-1) ?? text;
  const { path } = splitLine(core);
  const isFile = FILE_ENDING.test(path);
  const couldBePath = isFile || /\/|^\.\w/.test(path) || (!where.prose && path.endsWith('file'));
  // The first folder tells a path from a host name, a product pair such as `React/Next.js`, or a command line.
  const folder = where.prose ? /^(\.\/)?[\p{Ll}_][\p{L}\p{N}_-]*\//u : /^(\.\/)?\.?[\p{L}\p{N}_-]+\//u;
  // Nor is it one path if it is a pattern, is cut short, or has words after a file's name.
  const isOnePath = !/[*{<…]|\.\.|\s-|\.\w+[,:]?\s|^path\/to\//.test(path);
  const claims = isFile && !where.fenced && folder.test(path) && isOnePath;
  return {
    kind: 'name',
    ids: readings,
    paths: couldBePath ? [...before.map((words) => words + text), ...readings] : [],
    claim: claims ? core : undefined,
    partial: where.partial,
  };
}

/** Drops the sentence's punctuation and Markdown's emphasis and escapes. */
function withoutPunctuation(word: string): string {
  return word
    .replace(/\\(?=[_.-])/g, '')
    .replace(/^(?:[_~#:@+-]|\.{2,}(?!\/))+|(?<![_.:~#+-])[_.:~#+\\-]+$/g, '');
}

function decoded(target: string | undefined): string | undefined {
  try {
    return target && decodeURI(target);
  } catch {
    return target;
  }
}
