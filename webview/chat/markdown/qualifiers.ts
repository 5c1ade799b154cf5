/** Tells apart elements that have the same name. */
import { groupBy } from '../../../src/base/collections';
import { layerTitle } from '../../../src/protocol/diagram';
import type { ElementRef } from '../../../src/protocol/element';

const TRAITS: ((element: ElementRef) => string)[] = [
  ({ layer }) => layerTitle(layer),
  ({ type }) => type,
  ({ layer, type }) => `${layerTitle(layer)} ${type}`,
  ({ id }) => id.slice(id.lastIndexOf('.') + 1),
];

/** For each element that shares its name with another of these, by id: the fewest words that single it out. */
export function qualifiersOf(elements: readonly ElementRef[]): Map<string, string> {
  const distinct = [...new Map(elements.map((element) => [element.id, element])).values()];
  const qualifiers = new Map<string, string>();
  for (const namesakes of groupBy(distinct, ({ name }) => name.trim().toLowerCase()).values()) {
    if (namesakes.length === 1) continue;
    const trait = TRAITS.find((traitOf) => new Set(namesakes.map(traitOf)).size === namesakes.length);
    for (const element of namesakes) qualifiers.set(element.id, trait?.(element) ?? element.id);
  }
  return qualifiers;
}
