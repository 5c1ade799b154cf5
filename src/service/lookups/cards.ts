/** The short form of an element, for chips and cards. */
import type { Model } from '../../model/model';
import type { Element } from '../../model/types';
import type { ElementCard } from '../../protocol/element';
import type { ModelContext } from '../../analysis/modelContext';
import { clip } from '../../base/text';
import { requireShownElement } from './elements';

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
  return wanted.map((text) => shortCard(model, requireShownElement(model, text)));
}
