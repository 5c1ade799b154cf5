/** Elements for the chat's chips and cards. */
import type { Model } from '../../../model/model';
import { refOf, type Element } from '../../../model/types';
import type { ElementCard, ElementRef } from '../../../protocol/element';
import type { ModelContext } from '../../../analysis/modelContext';
import { requireElement } from '../../../queries/kit/select';
import { clip } from '../../../base/text';

const MAX_COMPLETIONS = 8;
const MAX_IMPLEMENTED = 3;

/** Cards travel with every reference and are stored with it, so they are kept short. */
export function shortCard(model: Model, element: Element): ElementCard {
  return {
    ...model.card(element),
    name: clip(element.name, 120),
    description: clip(element.description, 240),
  };
}

/** Takes ids, UUIDs or unique names. It fails, naming the nearest, for one that names no element. */
export function elementCards({ model }: ModelContext, wanted: string[]): ElementCard[] {
  return wanted.map((text) => shortCard(model, requireElement(model, text)));
}

/** Names that begin with the text, then ids and names that hold it, then what a search finds. */
export function completeElements({ model }: ModelContext, prefix: string): ElementRef[] {
  const wanted = prefix.toLowerCase();
  if (wanted === '') return mostLinked(model, MAX_COMPLETIONS).map(refOf);
  const found = new Set([
    ...model.elements.filter(({ name }) => name.toLowerCase().startsWith(wanted)),
    ...model.elements.filter(({ id, name }) => `${id} ${name}`.toLowerCase().includes(wanted)),
  ]);
  const elements = found.size > 0 ? [...found] : model.search(prefix).map(({ element }) => element);
  return elements.slice(0, MAX_COMPLETIONS).map(refOf);
}

/** The first few elements that point at an absolute path. */
export function implementedBy({ model, sources }: ModelContext, file: string): ElementRef[] {
  const elements = new Set(sources.covering(model, file).map(({ element }) => element));
  return [...elements].slice(0, MAX_IMPLEMENTED).map(refOf);
}

export function mostLinked(model: Model, most: number, among = model.elements): Element[] {
  const { graph } = model;
  return among
    .map((element) => ({ element, links: graph.incident[graph.node(element.id)]?.length ?? 0 }))
    .sort((a, b) => b.links - a.links)
    .slice(0, most)
    .map(({ element }) => element);
}
