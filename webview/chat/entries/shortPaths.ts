/** A path with a folder and an extension, as a word of its own. */
const PATH = /(?<=^|[\s(])(?:[\p{L}\p{N}_.@-]+\/)+([\p{L}\p{N}_.-]+\.[a-z]\w*)(?![\w/-])/gu;

/** Cuts each path in a sentence to its file's name, unless two of them would then read the same. */
export function withShortPaths(sentence: string): string {
  const paths = [...sentence.matchAll(PATH)];
  return sentence.replace(PATH, (path, name: string) => {
    const hasNamesake = paths.some(([other, otherName]) => otherName === name && other !== path);
    return hasNamesake ? path : name;
  });
}
