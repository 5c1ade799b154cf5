/** What depends on the elements that a change touches. */
import { walk, type Reached } from '../../model/graph/walk';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link } from '../../model/types';
import type { ElementRef } from '../../protocol/element';

export interface DependentItem extends ElementRef {
  depth: number;
  link: Link;
}

export const CONCERNS = ['goals', 'requirements', 'security', 'apis', 'tests'] as const;
export type Concern = (typeof CONCERNS)[number];

const CONCERN_BY_LAYER = new Map<string, Concern>([
  ['security', 'security'],
  ['api', 'apis'],
  ['testing', 'tests'],
]);

/**
 * The dependents within `depth`, and the concerns among them. Concerns also take in whatever the touched
 * elements link to directly, and reach one link further, since a test sits one link past what it tests.
 */
export function findDependents(model: Model, ids: readonly string[], depth: number) {
  const toItem = ({ element, depth, link }: Reached): DependentItem => ({ ...refOf(element), depth, link });
  const { reached, beyond } = walk(model, ids, { way: 'dependents', depth: depth + 1 });
  const dependents = reached.filter((found) => found.depth <= depth).map(toItem);

  const concerns: Record<Concern, DependentItem[]> = {
    goals: [],
    requirements: [],
    security: [],
    apis: [],
    tests: [],
  };
  const seen = new Set<Element>();
  for (const found of [...walk(model, ids, { way: 'any', depth: 1 }).reached, ...reached]) {
    const concern = concernOf(found.element);
    if (concern && !seen.has(found.element)) concerns[concern].push(toItem(found));
    seen.add(found.element);
  }
  return { dependents, beyond: reached.length - dependents.length + beyond.length, concerns };
}

function concernOf({ id, layer, type }: ElementRef): Concern | undefined {
  if (layer !== 'motivation') return CONCERN_BY_LAYER.get(layer);
  const kind = `${type} ${id.split('.')[1] ?? ''}`;
  if (/goal|outcome/i.test(kind)) return 'goals';
  return /requirement|constraint|principle/i.test(kind) ? 'requirements' : undefined;
}
