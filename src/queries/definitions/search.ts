/** Ranked matches for words or a whole question. */
import * as z from 'zod/mini';
import { refOf } from '../../model/types';
import { pageOf, pageText } from '../render/page';
import { commonInputs, defineQuery, described, layerInput, text, typeInput } from '../kit/query';
import { selectElements } from '../kit/select';
import { clip, count, indent } from '../../base/text';
import { annotationLines } from '../render/annotations';
import { elementText } from '../render/modelText';

const MAX_PHRASINGS = 10;
const MAX_ANNOTATIONS_SHOWN = 2;

export const search = defineQuery({
  name: 'search',
  summary: 'Ranked matches for words or a question',
  description:
    'Ranked search over ids, names, descriptions, attributes, annotations, source files and symbols. It takes whole sentences, word forms, typos, CamelCase symbols and file names. It knows no synonyms, so give several phrasings in one call.',
  schema: z.strictObject({
    query: described(
      z.union([text(), z.array(text()).check(z.minLength(1), z.maxLength(MAX_PHRASINGS))]),
      `What to look for: text, or up to ${MAX_PHRASINGS} phrasings, as a list or parted by " | "`,
    ),
    layer: layerInput,
    type: typeInput,
    ...commonInputs(10),
  }),
  traits: { readsOnlyModel: true },
  positional: ['query'],
  examples: ['what happens when a sensor goes quiet', '"frost | cold weather" --layer product'],

  run({ model }, input) {
    const phrasings = typeof input.query === 'string' ? input.query.split(' | ') : input.query;
    const allowed =
      (input.layer ?? input.type) === undefined ? undefined : new Set(selectElements(model, input));
    // Text with more bars than that is a table or code, and is one phrasing.
    const hits = model.search(phrasings.length > MAX_PHRASINGS ? phrasings.join(' ') : phrasings);
    return pageOf(
      allowed ? hits.filter(({ element }) => allowed.has(element)) : hits,
      input,
      ({ element, score }) => ({
        ...refOf(element),
        description: clip(element.description, 240),
        score: Math.round(score * 100) / 100,
        ...(model.annotationsOf(element).length > 0 && { annotations: model.annotationsOf(element) }),
      }),
    );
  },

  render: (data) =>
    pageText(data, (items) => [
      data.total === 0
        ? 'No element matches. Try other words, or list a layer.'
        : `${count(data.total, 'match', 'matches')}, best first.`,
      ...items.flatMap((item) => [
        elementText(item),
        ...(item.description ? [`  ${item.description}`] : []),
        ...indent(annotationLines(item.annotations ?? [], MAX_ANNOTATIONS_SHOWN)),
      ]),
    ]),
});
