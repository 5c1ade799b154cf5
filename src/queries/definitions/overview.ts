/** The `overview` query: what a model is, how large, and how far it has drifted from the code. */
import * as z from 'zod/mini';
import { driftSummaryText, summarizeDrift, type DriftSummary } from '../../analysis/driftSummary';
import { countBy } from '../../base/collections';
import { mostLinked, newestFirst, recentlyChanged } from '../../model/rankings';
import { refOf } from '../../model/types';
import { layersMermaid } from '../formats/mermaid';
import { defineQuery, usualInputs } from '../kit/query';
import { coverageOf, thinModelNote } from '../kit/reach';
import { clip, count, indent, some, tally } from '../../base/text';
import { elementText } from '../render/modelText';
import { vocabularyLines, vocabularyOf } from '../render/vocabulary';

const MAX_RANKED = 5;

export const overview = defineQuery({
  name: 'overview',
  summary: 'What this model is',
  description:
    "The model's name, spec version, age and drift from the code, element counts by layer and type, most linked and most recently changed elements, changesets, and the attributes and kinds of link in use. Start here.",
  schema: z.strictObject(usualInputs),
  positional: [],
  examples: [''],

  async run(context) {
    const { model, location } = context;
    const layers = model.layers.map((layer) => {
      const elements = model.inLayer(layer.id);
      return { ...layer, elements: elements.length, types: countBy(elements, ({ type }) => type) };
    });
    const declared = model.links.filter((link) => link.via === 'declared').length;
    return {
      name: model.name,
      description: model.description,
      specVersion: model.specVersion ?? null,
      root: location.root,
      elements: model.elements.length,
      elementsByLayer: countBy(model.elements, ({ layer }) => layer),
      layers,
      disabledLayers: model.disabledLayers,
      links: { declared, inline: model.links.length - declared },
      danglingLinks: model.links.filter((link) => link.dangling).length,
      unlinked: coverageOf(model).unlinked,
      elementsWithSource: model.elements.filter(({ sources }) => sources.length > 0).length,
      /** The further elements that name a file only under an ad hoc key, such as `source-file`. */
      elementsWithSourceHint: model.elements.filter(
        ({ sources, sourceHints }) => sources.length === 0 && sourceHints.length > 0,
      ).length,
      /** Null for the model of another revision. */
      drift: context.commit === undefined ? (await summarizeDrift(context)).summary : null,
      problems: model.problems.length,
      ...vocabularyOf(model),
      changesets: countBy(model.changesets, ({ status }) => status),
      mostLinked: mostLinked(model)
        .filter(({ links }) => links > 0)
        .slice(0, MAX_RANKED)
        .map(({ element, links }) => ({ ...refOf(element), links })),
      recentlyChanged: recentlyChanged(model)
        .flatMap((element) =>
          element.updatedAt === undefined ? [] : { ...refOf(element), updatedAt: element.updatedAt },
        )
        .sort(newestFirst)
        .slice(0, MAX_RANKED),
    };
  },

  render(data) {
    const filled = data.layers.filter((layer) => layer.elements > 0);
    const empty = data.layers.filter((layer) => layer.elements === 0).map(({ id }) => id);
    const section = (heading: string, lines: string[]) =>
      lines.length > 0 ? [heading, ...indent(lines)] : [];
    const faults = [
      ...(data.problems > 0 ? [`${count(data.problems, 'problem')} in reading the files`] : []),
      ...(data.danglingLinks > 0 ? [count(data.danglingLinks, 'dangling link')] : []),
    ];
    return [
      `${clip(data.name)} (${data.specVersion === null ? 'no spec version given' : `spec ${clip(data.specVersion, 40)}`})`,
      `Root: ${clip(data.root)}`,
      ...(data.description ? [clip(data.description, 1000)] : []),
      `${count(data.elements, 'element')}, ${data.elementsWithSource + data.elementsWithSourceHint} with source files and ${data.unlinked} with no links. Links: ${data.links.declared} declared, ${data.links.inline} inline.`,
      ...driftLines(data.drift),
      ...(faults.length > 0 ? [`It has ${faults.join(' and ')}; check lists them.`] : []),
      ...thinModelNote(data),
      ...section(
        'Layers:',
        filled.map((layer) => `${clip(layer.id, 80)} ${layer.elements}: ${tally(layer.types)}`),
      ),
      ...(empty.length > 0 ? [`Empty layers: ${some(empty, 20)}`] : []),
      ...(data.disabledLayers.length > 0
        ? [`Disabled in the manifest, so not read: ${some(data.disabledLayers, 20)}`]
        : []),
      ...section(
        'Most linked:',
        data.mostLinked.map((item) => `${elementText(item)}: ${count(item.links, 'link')}`),
      ),
      ...section(
        'Most recently changed:',
        data.recentlyChanged.map((item) => `${elementText(item)}: ${clip(item.updatedAt, 40)}`),
      ),
      `Changesets: ${tally(data.changesets) || 'none'}`,
      ...vocabularyLines(data),
    ].join('\n');
  },

  traits: { readsOnlyModel: true, formats: { mermaid: layersMermaid } },
});

function driftLines(drift: DriftSummary | null): string[] {
  const text = drift ? driftSummaryText(drift) : '';
  const advice = drift && drift.gone + drift.outdated > 0 ? ' drift has the details.' : '';
  return text === '' ? [] : [text + advice];
}
