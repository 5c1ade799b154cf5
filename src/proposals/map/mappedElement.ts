/** The elements and links of a map, and the few types of the spec that they need. */
import type { AddOperation, LinkOperation, SourceInput } from '../../protocol/proposal';
import { slugOf } from '../naming';

export type MappedElement = AddOperation & { id: string; sources: SourceInput[] };

export interface MappedLink extends LinkOperation {
  op: 'link';
}

export interface MapSection {
  readonly elements: readonly MappedElement[];
  readonly links: readonly MappedLink[];
  /** What its limit on elements left out. */
  readonly warnings?: readonly string[];
}

export type SoftwareType = 'container-runtime' | 'middleware' | 'dbms' | 'message-broker' | 'cache';

export const COMPONENT = { layer: 'application', type: 'applicationcomponent' } as const;
export const TECHNOLOGY = { layer: 'technology', type: 'systemsoftware' } as const;
export const TEST_TARGET = { layer: 'testing', type: 'testcoveragetarget' } as const;

/** More sources than this make an element's entry hard to read. */
export const MAX_SOURCES = 20;

/** Returns a function that gives each name of one type an id of its own. */
export function idMaker({ layer, type }: { layer: string; type: string }): (name: string) => string {
  const taken = new Set<string>();
  return (name) => {
    const slug = slugOf(name.toLowerCase().replace(/[./]/g, ' ')) || 'unnamed';
    let unique = slug;
    for (let number = 2; taken.has(unique); number++) unique = `${slug}-${number}`;
    taken.add(unique);
    return `${layer}.${type}.${unique}`;
  };
}

export function link(
  source: MappedElement,
  predicate: string,
  target: MappedElement,
  reason: string,
): MappedLink {
  return { op: 'link', source: source.id, predicate, target: target.id, reason };
}

/** The keys of a tally, most counted first. */
export function mostCounted<Key>(counts: ReadonlyMap<Key, number>): Key[] {
  return [...counts].sort(([, a], [, b]) => b - a).map(([key]) => key);
}

export function increment<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}
