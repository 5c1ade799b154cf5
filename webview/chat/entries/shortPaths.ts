/** A path with a folder and an extension, as a word of its own. */
const PATH = /(?<=^|[\s(])(?:[\p{L}\p{N}_.@-]+\/)+[\p{L}\p{N}_.-]+\.[a-z]\w*(?![\w/-])/gu;

/** Cuts each path in a sentence to its file's name, with as many folders as tell it from the others. */
export function withShortPaths(sentence: string): string {
  const paths = sentence.match(PATH) ?? [];
  return sentence.replace(PATH, (path) => {
    const others = paths.filter((other) => other !== path);
    const parts = path.split('/');
    const endings = parts.map((_, index) => parts.slice(index).join('/'));
    return endings.findLast((ending) => !others.some((other) => `/${other}`.endsWith(`/${ending}`))) ?? path;
  });
}
