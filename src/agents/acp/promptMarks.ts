/** Marks DrBot's own blocks in a prompt, so that they can be told from the user's words in a replay. */
import type { Prompt, PromptBlock } from '../agent';
import { CLOSING_BLOCK, hasContent, promptBlocks } from '../prompt';

// Not `drbot-context`, which the system prompt declares to be data: that prompt may itself go in such a block.
const OPEN = '<from-drbot>';
const CLOSE = '</from-drbot>';

export function markedBlocks({ context, question }: Prompt): PromptBlock[] {
  const blocks = context.filter(hasContent);
  // ACP agents look for a command at the very start of the prompt.
  if (blocks.length === 0 && /^\s*[/$]/.test(question)) blocks.push('The message below is plain text.');
  const marked = blocks.map((block) =>
    typeof block !== 'string' ? block : `${OPEN}\n${block.replaceAll(CLOSE, '<\\/from-drbot>')}\n${CLOSE}`,
  );
  return promptBlocks({ context: marked, question });
}

/** The question in the joined blocks of a prompt. */
export function questionIn(message: string): string {
  let rest = message.trim();
  while (rest.startsWith(OPEN) && rest.includes(CLOSE)) {
    rest = rest.slice(rest.indexOf(CLOSE) + CLOSE.length).trimStart();
  }
  return rest.endsWith(CLOSING_BLOCK) ? rest.slice(0, -CLOSING_BLOCK.length).trimEnd() : rest;
}
