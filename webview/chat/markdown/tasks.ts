/** Task lists: items that begin with `[ ]` or `[x]`. */
import type { Token } from 'markdown-it';

/** Takes the marker off each task's text. Returns whether it is done, by the inline token that holds the text. */
export function takeTaskMarkers(tokens: Token[]): Map<Token, boolean> {
  const tasks = new Map<Token, boolean>();
  for (const [index, token] of tokens.entries()) {
    if (token.type !== 'inline' || tokens[index - 2]?.type !== 'list_item_open') continue;
    // The source is tested, as the text no longer shows that a bracket was escaped.
    const marker = /^\[[ xX]\](?: +|$)/.exec(token.content)?.[0];
    const first = token.children?.[0];
    if (marker === undefined || !first?.content.startsWith(marker)) continue;
    first.content = first.content.slice(marker.length);
    tasks.set(token, marker[1] !== ' ');
  }
  return tasks;
}
