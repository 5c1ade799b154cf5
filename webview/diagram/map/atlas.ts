/** The map's graph, indexed, and the places in which its elements are drawn. */
import { append, groupBy } from '../../../src/base/collections';
import type { MapElement, MapGraph, MapLink } from '../../../src/protocol/systemMap';

/** The most elements that are laid out together. A larger layer opens into parts first. */
export const MAX_ELEMENTS = 150;

/** What is open: nothing, a layer, or a part of a large layer. */
export interface Scope {
  layer?: string;
  part?: string;
}

export interface PlacedElement extends MapElement {
  layer: string;
  /** Set in a layer that is too large to draw whole. */
  part?: string;
}

/** The elements of one type, or an alphabetical run of them. */
export interface Part {
  key: string;
  title: string;
  elements: PlacedElement[];
}

export interface Atlas {
  layers: ReadonlyMap<string, { elements: PlacedElement[]; parts: Part[] }>;
  /** By layer, type and name. */
  elements: ReadonlyMap<string, PlacedElement>;
  links: readonly MapLink[];
  linksOf: ReadonlyMap<string, MapLink[]>;
}

const collator = new Intl.Collator(undefined, { numeric: true });

export function buildAtlas({ layers, links }: MapGraph): Atlas {
  const placed = layers.map(({ id: layer, elements: members }) => {
    const elements = members
      .map((element): PlacedElement => ({ ...element, layer }))
      .sort((a, b) => collator.compare(a.type, b.type) || collator.compare(a.name, b.name));
    const parts = elements.length > MAX_ELEMENTS ? splitIntoParts(elements) : [];
    for (const part of parts) for (const element of part.elements) element.part = part.key;
    return [layer, { elements, parts }] as const;
  });
  const linksOf = new Map<string, MapLink[]>();
  for (const link of links) for (const end of new Set([link.source, link.target])) append(linksOf, end, link);
  const all = placed.flatMap(([, { elements }]) => elements);
  return { layers: new Map(placed), elements: new Map(all.map((each) => [each.id, each])), links, linksOf };
}

/** The elements whose name or id holds every word, with those whose name is the best fit first. */
export function search({ elements }: Atlas, query: string): PlacedElement[] {
  const fold = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const phrase = fold(query).trim();
  if (phrase === '') return [];
  const words = phrase.split(/\s+/);
  return [...elements.values()]
    .flatMap((element) => {
      const name = fold(element.name);
      const text = `${name} ${fold(element.id)}`;
      if (!words.every((word) => text.includes(word))) return [];
      const fits = [
        name === phrase,
        name.startsWith(phrase),
        words.every((word) => name.includes(word)),
        true,
      ];
      return [{ element, rank: fits.indexOf(true) }];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ element }) => element);
}

function splitIntoParts(elements: PlacedElement[]): Part[] {
  return [...groupBy(elements, ({ type }) => type)].flatMap(([type, members]) => {
    const total = Math.ceil(members.length / MAX_ELEMENTS);
    const size = Math.ceil(members.length / total);
    return Array.from({ length: total }, (_, index) => ({
      key: `${type}/${index}`,
      title: total === 1 ? type : `${type}, ${index + 1} of ${total}`,
      elements: members.slice(index * size, (index + 1) * size),
    }));
  });
}
