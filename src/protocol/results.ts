/** The results of the user's own queries, which go to the agent with the next question. */
import type { ContextItem, Entry, QueryEntry } from './transcript';

const MAX_RESULTS = 3;

/** The queries that the user has run since the last question that an agent surely took up. */
export function unseenResults(entries: Entry[]): QueryEntry[] {
  const results: QueryEntry[] = [];
  let delivered = false;
  for (const entry of entries.toReversed()) {
    if (entry.kind === 'end') delivered = entry.status === 'complete';
    else if (entry.kind === 'text' || entry.kind === 'tool') delivered = true;
    else if (entry.kind === 'user' && delivered) break;
    else if (entry.kind === 'query' && !entry.failed && !entry.fallback) results.unshift(entry);
  }
  return results.slice(-MAX_RESULTS).filter(({ withheld }) => !withheld);
}

export function resultItem({ title, text }: QueryEntry): ContextItem {
  return { kind: 'query', label: title, text: `The user ran ${title} and saw:\n${text}` };
}
