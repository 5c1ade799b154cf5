/** Small models for the tests of `changes`. */
import { MANIFEST, MODEL } from './modelFolder';

/** `sources` gives each element's one source, as `file` or `file#symbol`. */
export function modelOf(sources: Record<string, string>, links = '[]'): Record<string, string> {
  const elements = Object.entries(sources).map(([id, source]) => {
    const [file, symbol] = source.split('#');
    return `${id}: ${JSON.stringify({ id, name: id, source_reference: { locations: [{ file, symbol }] } })}\n`;
  });
  return {
    ...MANIFEST,
    [`${MODEL}/05_application/all.yaml`]: elements.join(''),
    [`${MODEL}/relationships.yaml`]: links,
  };
}

export function matchesOf({
  items,
}: {
  items: readonly { id: string; match: string }[];
}): Record<string, string> {
  return Object.fromEntries(items.map(({ id, match }) => [id, match]));
}
