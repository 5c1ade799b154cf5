/** The orders in which a model's notable elements are listed. */
import type { Model } from './model';
import type { Element } from './types';

/** Returns the elements by their number of links, most first. Those with none come last. */
export function mostLinked(model: Model, among = model.elements): { element: Element; links: number }[] {
  const { graph } = model;
  return among
    .map((element) => ({ element, links: graph.incident[graph.node(element.id)]?.length ?? 0 }))
    .sort((a, b) => b.links - a.links);
}

/** Returns the staged elements, in the model's order, then the others that record a time of change, newest first. */
export function recentlyChanged({ elements }: Model): Element[] {
  const staged = elements.filter((element) => element.staged);
  const dated = elements.filter((element) => !element.staged && timeOfChange(element) !== 0);
  return [...staged, ...dated.sort(newestFirst)];
}

export function newestFirst(a: Pick<Element, 'updatedAt'>, b: Pick<Element, 'updatedAt'>): number {
  return timeOfChange(b) - timeOfChange(a);
}

/** Returns 0 where no valid time is recorded. */
function timeOfChange({ updatedAt }: Pick<Element, 'updatedAt'>): number {
  return Date.parse(updatedAt ?? '') || 0;
}
