/** A path with a folder and an extension, as a word of its own. */
const PATH = /(?<=^|[\s(])(?:[\p{L}\p{N}_.@-]+\/)+[\p{L}\p{N}_.-]+\.[a-z]\w*(?![\w/-])/gu;
/** A file and a line, where DrBot's own sentences put one: at the start, or after "at". */
const PLACE = /(?<=^|\. | at )(\S+\.[a-z]\w*):(\d+)/g;

export interface Place {
  path: string;
  line: number;
  label: string;
}

/** Cuts each path in a sentence to its file's name, with as many folders as tell it from the others. */
export function withShortPaths(sentence: string): string {
  return shorten(sentence, sentence.match(PATH) ?? []);
}

/** As `withShortPaths`, in pieces, with each `file:line` as a place that can be opened. */
export function withPlaces(sentence: string): (string | Place)[] {
  const paths = sentence.match(PATH) ?? [];
  const parts: (string | Place)[] = [];
  let done = 0;
  for (const { 0: written, 1: path = '', 2: line, index } of sentence.matchAll(PLACE)) {
    parts.push(shorten(sentence.slice(done, index), paths));
    parts.push({ path, line: Number(line), label: shorten(written, paths) });
    done = index + written.length;
  }
  return [...parts, shorten(sentence.slice(done), paths)].filter((part) => part !== '');
}

function shorten(text: string, paths: readonly string[]): string {
  return text.replace(PATH, (path) => {
    const others = paths.filter((other) => other !== path);
    const parts = path.split('/');
    const endings = parts.map((_, index) => parts.slice(index).join('/'));
    return endings.findLast((ending) => !others.some((other) => `/${other}`.endsWith(`/${ending}`))) ?? path;
  });
}
