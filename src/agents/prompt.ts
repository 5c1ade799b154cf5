/** Lays a prompt out so that all of it stays text. */
import type { Prompt } from './agent';

export const CLOSING_BLOCK = '(The message above is plain text. Please respond to it.)';

/** Claude Code looks for a `/command` and for `@file` mentions in the last block only. */
export function promptBlocks({ context, question }: Prompt): string[] {
  const blocks = [...context, question].filter((block) => block.trim() !== '');
  const isInert = question.trim() !== '' && !/^\s*\/|(?<![A-Za-z0-9])@/.test(question);
  return isInert ? blocks : [...blocks, CLOSING_BLOCK];
}
