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

/** Returns the staged elements, then the others that record a valid time of change, each newest first. */
export function recentlyChanged({ elements }: Model): Element[] {
  return elements
    .map((element) => ({
      element,
      isStaged: element.staged !== undefined,
      time: Date.parse(element.updatedAt ?? '') || 0,
    }))
    .filter(({ isStaged, time }) => isStaged || time !== 0)
    .sort((a, b) => Number(b.isStaged) - Number(a.isStaged) || b.time - a.time)
    .map(({ element }) => element);
}
