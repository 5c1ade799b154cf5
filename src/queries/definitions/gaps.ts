/** Elements that lack a link. */
import * as z from 'zod/mini';
import { layerPrefix } from '../../model/layers';
import type { Model } from '../../model/model';
import { refOf, type AcceptedGap, type Element, type Link } from '../../model/types';
import { pageOf, pageText } from '../render/page';
import { commonInputs, defineQuery, layerInput, linksInput, optionalText, typeInput } from '../kit/query';
import { coverageOf, thinModelNote } from '../kit/reach';
import { requireLayer, selectElements } from '../kit/select';
import { requireLayerPresent } from '../kit/vanished';
import { clip, count, indent } from '../../base/text';
import { byLayer, elementText } from '../render/modelText';

const MAX_ACCEPTED_SHOWN = 5;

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
    if (to !== undefined) requireLayerPresent(model, to);
    const examined = selectElements(model, input);
    const neighbours = (element: Element) => neighboursOf(model, element, input.links);
    // The element at the far end is in another model, but its id gives its layer.
    const hasExternalLink = (element: Element) =>
      linksOf(model, element, input.links)
        .filter((link) => link.external)
        .map((link) => (link.external === 'source' ? link.source : link.target))
        .some((end) => to === undefined || layerPrefix(end.slice(end.indexOf('/') + 1)) === to);
    const covered = new Map<Element, boolean>();
    const isCovered = (element: Element): boolean => {
      const known =
        covered.get(element) ??
        (neighbours(element).some(({ layer }) => to === undefined || layer === to) ||
          hasExternalLink(element));
      covered.set(element, known);
      return known;
    };
    const acceptedGapsOf = ({ acceptedGaps = [] }: Element) =>
      acceptedGaps.filter(({ otherLayer }) => to === undefined || otherLayer === to);
    const uncovered = examined.filter((element) => !isCovered(element));
    return {
      to: to ?? null,
      examined: examined.length,
      /** How many elements the layer `to` has. */
      candidates: to === undefined ? model.elements.length : model.inLayer(to).length,
      /** How many of the gaps the model records as being on purpose. */
      accepted: uncovered.filter((element) => acceptedGapsOf(element).length > 0).length,
      ...pageOf(uncovered, input, (element) => {
        const through =
          to === undefined
            ? undefined
            : neighbours(element).find((other) => other.layer !== element.layer && isCovered(other));
        const accepted = acceptedGapsOf(element);
        return {
          ...refOf(element),
          links: neighbours(element).length,
          ...(through && { through: through.id }),
          ...(accepted.length > 0 && { accepted }),
        };
      }),
      coverage: coverageOf(model),
    };
  },

  render(data) {
    const lack = data.to === null ? 'no links modelled' : `no direct link to ${clip(data.to, 80)}`;
    if (data.examined === 0) return 'No such elements are modelled, so there is nothing to examine.';
    return pageText(data, (items) => [
      `${data.total} of ${count(data.examined, 'element')} examined ${data.total === 1 ? 'has' : 'have'} ${lack}.${data.accepted > 0 ? ` Accepted as gaps on purpose: ${data.accepted}.` : ''}`,
      ...(data.candidates === 0
        ? [`The ${clip(data.to ?? '', 80)} layer is empty, so this says nothing about the code.`]
        : []),
      ...byLayer(items, (item) => {
        const note = item.through ? ` (linked only indirectly, through ${clip(item.through)})` : '';
        const heading =
          elementText(item) + (item.links === 0 && data.to !== null ? ' (no links at all)' : note);
        return [heading, ...indent((item.accepted ?? []).slice(0, MAX_ACCEPTED_SHOWN).map(acceptedText))];
      }),
      ...(data.to === null ? [] : thinModelNote(data.coverage)),
    ]);
  },
});

function acceptedText({ direction, predicate, otherType, reason }: AcceptedGap): string {
  const link = `${clip(predicate, 80)} ${direction === 'outgoing' ? 'to' : 'from'} ${clip(otherType, 80)}`;
  return `accepted gap (${link}): ${clip(reason) || 'no reason given'}`;
}

function linksOf(model: Model, { id }: Element, links: 'all' | 'declared'): Link[] {
  return model.linksOf(id).filter((link) => links === 'all' || link.via === 'declared');
}

function neighboursOf(model: Model, element: Element, links: 'all' | 'declared'): Element[] {
  return linksOf(model, element, links).flatMap(
    (link) => model.resolve(link.source === element.id ? link.target : link.source) ?? [],
  );
}
