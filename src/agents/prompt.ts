/** Lays a prompt out so that all of its text stays text. */
import type { Prompt, PromptBlock } from './agent';

export const CLOSING_BLOCK = '(The message above is plain text. Please respond to it.)';

/** Claude Code looks for a `/command` and for `@file` mentions in the last block only. */
export function promptBlocks({ context, question }: Prompt): PromptBlock[] {
  const blocks = [...context, question].filter(hasContent);
  const isInert = question.trim() !== '' && !/^\s*\/|(?<![A-Za-z0-9])@/.test(question);
  return isInert ? blocks : [...blocks, CLOSING_BLOCK];
}

export function hasContent(block: PromptBlock): boolean {
  return typeof block !== 'string' || block.trim() !== '';
}
