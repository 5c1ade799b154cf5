/** The results of the user's own queries, which go to the agent with the next question. */
import type { ContextItem, Entry, QueryEntry } from './transcript';

const MAX_RESULTS = 3;

/** The results that belong to no queued or running message, nor to one that an agent surely read. */
export function unsentResults(entries: Entry[], queued: readonly { results: string[] }[]): QueryEntry[] {
  const taken = new Set(queued.flatMap(({ results }) => results));
  const unsent: QueryEntry[] = [];
  let isDelivered = true;
  for (const entry of entries.toReversed()) {
    if (entry.kind === 'end') isDelivered = entry.status === 'complete';
    else if (entry.kind === 'text' || entry.kind === 'tool') isDelivered = true;
    else if (entry.kind === 'query' && !entry.failed && !entry.fallback && !taken.has(entry.id))
      unsent.push(entry);
    else if (entry.kind === 'user' && isDelivered) {
      // A question that was stored without this list took every result before it.
      if (!entry.results) break;
      for (const id of entry.results) taken.add(id);
    }
  }
  return unsent.reverse();
}

/** Those of the unsent results that go with the next message. Of a query that ran twice, only the later goes. */
export function resultsToSend(unsent: QueryEntry[]): QueryEntry[] {
  const latest = new Map(unsent.map((entry) => [entry.title, entry]));
  return unsent
    .filter((entry) => latest.get(entry.title) === entry)
    .slice(-MAX_RESULTS)
    .filter(({ withheld }) => !withheld);
}

/** What a person calls the result. Its `title` is the command that gave it. */
export function resultLabel({ title, view }: QueryEntry): string {
  return view?.kind === 'groups' ? view.title : title;
}

export function resultItem(entry: QueryEntry): ContextItem {
  return {
    kind: 'query',
    label: resultLabel(entry),
    text: `The user ran ${entry.title} and saw:\n${entry.text}`,
  };
}
