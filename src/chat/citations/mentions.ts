/** Finds what in a text could be an element id, a relation or a path. It knows no model and judges nothing. */

export interface Name {
  kind: 'name';
  /** The ways to read it as an element id, likeliest first. */
  ids: string[];
  /** The ways to read it as a path, longest first. */
  paths: string[];
  /** Its reading as a path, when it plainly claims that such a file exists. */
  claim?: string;
}

export type Mention = Name | { kind: 'relation'; from: Name; predicate: string; to: Name };

const LONGEST = 400;
/** How many words before a file name may belong to its path. */
const PATH_WORDS = 5;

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
const ADDRESS = /^\w[\w+.-]*:\/\/|^www\.|\w@\w+\./;
const LINE_SUFFIX = /(?::(\d+)(?:[:-]\d+)?|#L(\d+)(?:-L?\d+)?)$/;
const FILE_ENDING = /[^/\s]\.[A-Za-z][A-Za-z0-9]{0,9}$/;
/** Scripts that put no space between an id and the next word. */
const UNSPACED_ENDS =
  /^[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]+|[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{scx=Hang}\p{scx=Thai}]+$/gu;

export function mentionsIn(text: string): Mention[] {
  let fenced = false;
  return text.split('\n').flatMap((line) => {
    if (!/^\s*(```|~~~)/.test(line)) return mentionsInLine(line, fenced);
    fenced = !fenced;
    return [];
  });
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

    const written = code ?? decoded(bracketed ?? target) ?? word ?? '';
    const skipped =
      written.length > LONGEST || ADDRESS.test(written) || (word && /[([]/.test(line.charAt(end)));
    const bare = word ? withoutPunctuation(written.slice(0, LONGEST)) : written;
    const before = run.slice(0, -1).map((from) => line.slice(from, start));
    const name = skipped || !bare ? undefined : nameOf(bare, before, { prose: word !== undefined, fenced });
    const relation = name && adjoins && last.name && last.predicate !== undefined;
    if (name && relation && last.name && last.predicate !== undefined) {
      mentions.push(last.name, { kind: 'relation', from: last.name, predicate: last.predicate, to: name });
    }
    // An ordinary word is never taken for an id, even in a model that has one by that name.
    if (name && (relation || !word || /[^\p{L}\p{M}]/u.test(bare))) mentions.push(name);
    last = { name, word, end };
  }

  for (const [, code = ''] of line.matchAll(/`([^`]{1,400})`/g)) {
    if (/\s/.test(code) && !code.includes('-->')) mentions.push(nameOf(code, [], { prose: false, fenced }));
  }
  return mentions;
}

function nameOf(text: string, before: string[], where: { prose: boolean; fenced: boolean }): Name {
  const readings = [...new Set([text, text.replace(UNSPACED_ENDS, '')])].filter(Boolean);
  const core = readings.at(-1) ?? text;
  const { path } = splitLine(core);
  const isFile = FILE_ENDING.test(path);
  const couldBePath = isFile || /\/|^\.\w/.test(path) || (!where.prose && path.endsWith('file'));
  // The first folder tells a path from a host name, a product pair such as `React/Next.js`, or a command line.
  const folder = where.prose ? /^(\.\/)?[\p{Ll}_][\p{L}\p{N}_-]*\//u : /^(\.\/)?\.?[\p{L}\p{N}_-]+\//u;
  const claims = isFile && !where.fenced && folder.test(path) && !/[*{<]|\.\.|\s-/.test(path);
  return {
    kind: 'name',
    ids: readings,
    paths: couldBePath ? [...before.map((words) => words + text), ...readings] : [],
    claim: claims ? core : undefined,
  };
}

/** Drops the sentence's punctuation and Markdown's emphasis and escapes. */
function withoutPunctuation(word: string): string {
  return word.replace(/\\(?=[_.-])/g, '').replace(/^(?:[_~#:@+-]|\.{2,}(?!\/))+|[_.:~#+-]+$/g, '');
}

function decoded(target: string | undefined): string | undefined {
  try {
    return target && decodeURI(target);
  } catch {
    return target;
  }
}
