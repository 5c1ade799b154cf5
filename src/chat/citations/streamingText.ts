/** Chooses the part of a streaming answer that is worth checking now. */
import type { Token } from 'markdown-it';

/** The part of a streaming text in which every word and every span of code is complete. */
export function settledPart(text: string): string {
  let end = text.length;
  while (end > 0 && !/\s/.test(text.charAt(end - 1))) end--;
  const lineStart = text.lastIndexOf('\n', end - 1) + 1;
  const line = text.slice(lineStart, end);
  const isInsideCode = line.split('`').length % 2 === 0;
  return text.slice(0, isInsideCode ? lineStart + line.lastIndexOf('`') : end);
}

/**
 * How much of the text's start no later text can change, and no later block refers to. That is all but the last
 * two blocks: the last may grow, and the one before may introduce it.
 */
export function finishedLength(text: string, tokens: Token[]): number {
  const blocks = tokens.filter(({ level, nesting }) => level === 0 && nesting !== -1);
  const firstOpenLine = blocks.at(-2)?.map?.[0] ?? 0;
  const lines = text.split(/(?<=\n|\r(?!\n))/, firstOpenLine);
  return lines.reduce((length, line) => length + line.length, 0);
}
