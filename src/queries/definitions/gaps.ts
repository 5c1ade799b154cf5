/** Elements that lack a link. */
import * as z from 'zod/mini';
import type { Model } from '../../model/model';
import { refOf, type Element } from '../../model/types';
import { pageOf, pageText } from '../render/page';
import { commonInputs, defineQuery, layerInput, linksInput, optionalText, typeInput } from '../kit/query';
import { coverageOf, thinModelNote } from '../kit/reach';
import { requireLayer, selectElements } from '../kit/select';
import { clip, count } from '../../base/text';
import { byLayer, elementText } from '../render/modelText';

export const gaps = defineQuery({
  name: 'gaps',
  summary: 'Elements that lack a link',
  description:
    'Elements of a layer or type that have no direct link, in either direction, to the layer "to"; without "to", those with no links at all. For requirements with no test, give type "requirement" and to "testing".',
  schema: z.strictObject({
    layer: layerInput,
    type: typeInput,
    to: optionalText('The layer that they should be linked to, such as testing'),
    links: linksInput,
    ...commonInputs(100),
  }),
  traits: { readsOnlyModel: true },
  positional: ['layer'],
  examples: ['--type requirement --to testing', 'api --to security', ''],

  run({ model }, input) {
    const to = input.to === undefined ? undefined : requireLayer(model, input.to);
    const examined = selectElements(model, input);
    const neighbours = (element: Element) => neighboursOf(model, element, input.links);
    const covered = new Map<Element, boolean>();
    const isCovered = (element: Element): boolean => {
      let known = covered.get(element);
      if (known === undefined)
        covered.set(
          element,
          (known = neighbours(element).some(({ layer }) => to === undefined || layer === to)),
        );
      return known;
    };
    return {
      to: to ?? null,
      examined: examined.length,
      /** How many elements the layer `to` has. */
      candidates: to === undefined ? model.elements.length : model.inLayer(to).length,
      ...pageOf(
        examined.filter((element) => !isCovered(element)),
        input,
        (element) => {
          const through =
            to === undefined
              ? undefined
              : neighbours(element).find((other) => other.layer !== element.layer && isCovered(other));
          return {
            ...refOf(element),
            links: neighbours(element).length,
            ...(through && { through: through.id }),
          };
        },
      ),
      coverage: coverageOf(model),
    };
  },

  render(data) {
    const lack = data.to === null ? 'no links modelled' : `no direct link to ${clip(data.to, 80)}`;
    if (data.examined === 0) return 'No such elements are modelled, so there is nothing to examine.';
    return pageText(data, (items) => [
      `${data.total} of ${count(data.examined, 'element')} examined ${data.total === 1 ? 'has' : 'have'} ${lack}.`,
      ...(data.candidates === 0
        ? [`The ${clip(data.to ?? '', 80)} layer is empty, so this says nothing about the code.`]
        : []),
      ...byLayer(items, (item) => {
        const note = item.through ? ` (linked only indirectly, through ${clip(item.through)})` : '';
        return elementText(item) + (item.links === 0 && data.to !== null ? ' (no links at all)' : note);
      }),
      ...(data.to === null ? [] : thinModelNote(data.coverage)),
    ]);
  },
});

function neighboursOf(model: Model, { id }: Element, links: 'all' | 'declared'): Element[] {
  return model
    .linksOf(id)
    .filter((link) => links === 'all' || link.via === 'declared')
    .flatMap((link) => model.resolve(link.source === id ? link.target : link.source) ?? []);
}
