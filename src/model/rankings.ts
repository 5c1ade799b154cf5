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

/** Returns the staged elements, then those that record a valid time of change, newest first. */
export function recentlyChanged({ elements }: Model): Element[] {
  const staged = elements.filter((element) => element.staged);
  const dated = elements
    .filter((element) => !element.staged)
    .map((element) => ({ element, time: Date.parse(element.updatedAt ?? '') }))
    .filter(({ time }) => !Number.isNaN(time))
    .sort((a, b) => b.time - a.time);
  return [...staged, ...dated.map(({ element }) => element)];
}
