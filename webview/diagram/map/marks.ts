/** What an overlay or a search says of a node. */
import { groupBy } from '../../../src/base/collections';
import type { MapMark } from '../../../src/protocol/systemMap';
import type { SceneNode } from './scene';

export type Marks = ReadonlyMap<string, MapMark>;

/** `total` counts the node's marked elements. */
export type Badge = Omit<MapMark, 'id'> & { total: number };

/** For a node of several elements, the badge counts them by label, and its tone is that of its strongest. */
export function badgeOf(
  { kind, members }: Pick<SceneNode, 'kind' | 'members'>,
  marks: Marks,
): Badge | undefined {
  const found = members
    .flatMap(({ id }) => marks.get(id) ?? [])
    .sort((a, b) => Number(a.tone === 'weak') - Number(b.tone === 'weak'));
  const [first] = found;
  if (!first) return undefined;
  if (kind === 'element') return { ...first, total: 1 };
  const counts = [...groupBy(found, ({ label }) => label)].map(([label, same]) => `${same.length} ${label}`);
  const isMixed = found.some(({ tone }) => tone !== first.tone && tone !== 'weak');
  return { label: counts.join(', '), tone: isMixed ? 'strong' : first.tone, total: found.length };
}
