/** Fits text that DrBot did not write into the blocks that go with a question. */
import type { ContextItem } from '../../protocol/transcript';

/** Equal for two items that tell the agent the same. Two images may have one name. */
export function contentKey({ text, image = '' }: ContextItem): string {
  return image + text;
}

/** Cuts text to a length, and says so. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  // Half a surrogate pair makes an API refuse the whole request.
  const kept = text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  return `${kept}\n[${text.length - length} more characters are left out]`;
}

/** Marks text as data, in such a way that the text cannot end the marking. */
export function asData(kind: string, text: string): string {
  return `<drbot-context kind="${kind}">\n${text.replace(/<(?=\s*(?:\/\s*)?drbot-context)/gi, '&lt;')}\n</drbot-context>`;
}
