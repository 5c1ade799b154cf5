/** Finds the words of a text that could be element ids. Only the model can say which of them are. */

export interface Word {
  text: string;
  start: number;
  end: number;
}

const WORD = /[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}_.-]{0,300}[\p{L}\p{M}\p{N}])?/gu;

/** Old models have ids such as `user`. Outside the model's own files those are just words. */
const isDistinctive = (word: string) => /[.-]/.test(word);

export function wordsIn(text: string, inModelFile: boolean): Word[] {
  return [...text.matchAll(WORD)]
    .filter(([word]) => inModelFile || isDistinctive(word))
    .map(({ 0: word, index }) => ({ text: word, start: index, end: index + word.length }));
}

export function wordAt(line: string, column: number, inModelFile: boolean): Word | undefined {
  return wordsIn(line, inModelFile).find(({ start, end }) => start <= column && column <= end);
}

/** Where any of an element's names stands as a whole word. Lines and columns count from 0. */
export function occurrences(
  text: string,
  names: string[],
  inModelFile: boolean,
): (Word & { line: number })[] {
  if (!names.some((name) => text.includes(name))) return [];
  return text.split(/\r\n?|\n/).flatMap((content, line) =>
    names.some((name) => content.includes(name))
      ? wordsIn(content, inModelFile)
          .filter((word) => names.includes(word.text))
          .map((word) => ({ ...word, line }))
      : [],
  );
}
