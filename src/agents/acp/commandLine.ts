import { AgentError } from '../agent';

/**
 * Splits a command line into words. Quotes group, and nothing is expanded. A backslash escapes only a quote or a
 * space, so that a Windows path needs no doubling.
 */
export function splitCommandLine(line: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  for (const [piece, single, double, escaped] of line.matchAll(
    /'([^']*)'|"((?:\\"|[^"])*)"|\\(["' ])|[^]/g,
  )) {
    if (piece === '"' || piece === "'") {
      throw new AgentError(
        'unavailable',
        `The agent's command has a ${piece} that is never closed. Close it.`,
      );
    }
    if (/^\s$/.test(piece)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else word = (word ?? '') + (single ?? double?.replaceAll('\\"', '"') ?? escaped ?? piece);
  }
  return word === undefined ? words : [...words, word];
}
