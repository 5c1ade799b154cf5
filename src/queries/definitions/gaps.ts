/** Elements that lack a link. */
import * as z from 'zod/mini';
import { importingTests } from '../../analysis/importers';
import { layerPrefix } from '../../model/layers';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link, type Place } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { pageOf, pageText } from '../render/page';
import { codeNoteLines, modelToWalk, needsCodeIndex } from '../kit/codeFlag';
import {
  commonInputs,
  defineQuery,
  flag,
  layerInput,
  linksInput,
  optionalText,
  typeInput,
} from '../kit/query';
import { coverageOf, thinModelNote } from '../kit/reach';
import { requireLayer, selectElements } from '../kit/select';
import { requireLayerPresent } from '../kit/vanished';
import { clip, count, indent, some } from '../../base/text';
import { acceptedGapText, byLayer, elementText, placeText } from '../render/modelText';

const MAX_ACCEPTED_SHOWN = 5;
const MAX_TESTED_SHOWN = 20;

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
    code: flag('Also count links seen in the code, and tests that import an element'),
    ...commonInputs(100),
  }),
  traits: { readsOnlyModel: true, needsCodeIndex },
  positional: ['layer'],
  examples: ['--type requirement --to testing', 'api --to security', ''],

  async run(context, input) {
    const { model, index, codeNote } = await modelToWalk(context, input);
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
    const isLinked = (element: Element) =>
      neighbours(element).some(({ layer }) => to === undefined || layer === to) || hasExternalLink(element);
    const tests = index && to === 'testing' ? await importingTests(context, index) : undefined;
    const covered = new Map<Element, boolean>();
    const isCovered = (element: Element): boolean => {
      const known = covered.get(element) ?? (isLinked(element) || tests?.has(element) === true);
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
      ...(tests && {
        /** The elements whose only tie to testing is a test that imports their code, with the first such test. */
        testedInCode: examined.flatMap((element) => {
          const test = tests.get(element);
          return test && !isLinked(element) ? [{ ...refOf(element), via: 'code' as const, ...test }] : [];
        }),
      }),
      ...(codeNote !== undefined && { codeNote }),
    };
  },

  render(data) {
    const lack = data.to === null ? 'no links modelled' : `no direct link to ${clip(data.to, 80)}`;
    if (data.examined === 0) return 'No such elements are modelled, so there is nothing to examine.';
    return pageText(data, (items) => [
      `${data.total} of ${count(data.examined, 'element')} examined ${data.total === 1 ? 'has' : 'have'} ${lack}.${data.accepted > 0 ? ` Accepted as gaps on purpose: ${data.accepted}.` : ''}`,
      ...(data.candidates === 0 && !data.testedInCode
        ? [`The ${clip(data.to ?? '', 80)} layer is empty, so this says nothing about the code.`]
        : []),
      ...byLayer(items, (item) => {
        const note = item.through ? ` (linked only indirectly, through ${clip(item.through)})` : '';
        const heading =
          elementText(item) + (item.links === 0 && data.to !== null ? ' (no links at all)' : note);
        return [heading, ...indent((item.accepted ?? []).slice(0, MAX_ACCEPTED_SHOWN).map(acceptedGapText))];
      }),
      ...testedLines(data.testedInCode ?? []),
      ...codeNoteLines(data),
      ...(data.to === null ? [] : thinModelNote(data.coverage)),
    ]);
  },
});

function testedLines(tested: readonly (ElementRef & Place)[]): string[] {
  if (tested.length === 0) return [];
  const lines = tested.map((item) => `${elementText(item)}: ${placeText(item)}`);
  return [
    `Not listed, as a test imports their code (${tested.length}):`,
    `  ${some(lines, MAX_TESTED_SHOWN, '\n  ')}`,
  ];
}

function linksOf(model: Model, { id }: Element, links: 'all' | 'declared'): Link[] {
  return model.linksOf(id).filter((link) => links === 'all' || link.via !== 'inline');
}

function neighboursOf(model: Model, element: Element, links: 'all' | 'declared'): Element[] {
  return linksOf(model, element, links).flatMap(
    (link) => model.resolve(link.source === element.id ? link.target : link.source) ?? [],
  );
}
