/** Elements, by layer and type. */
import * as z from 'zod/mini';
import { refOf } from '../../model/types';
import { pageOf, pageText } from '../render/page';
import { commonInputs, defineQuery, layerInput, typeInput } from '../kit/query';
import { selectElements } from '../kit/select';
import { clip, count } from '../../base/text';
import { byLayer, elementText } from '../render/modelText';

export const list = defineQuery({
  name: 'list',
  summary: 'Elements, by layer and type',
  description: 'Lists the ids and names of the elements of the model, or of one layer or type.',
  schema: z.strictObject({ layer: layerInput, type: typeInput, ...commonInputs(100) }),
  traits: { readsOnlyModel: true },
  positional: ['layer'],
  examples: ['api', 'motivation --type requirement'],

  run: ({ model }, input) => pageOf(selectElements(model, input), input, refOf),

  render: (data) =>
    pageText(data, (items) => [
      data.total === 0 ? 'No such elements are modelled.' : `${count(data.total, 'element')}.`,
      ...byLayer(
        items,
        (item) => elementText(item) + (item.id.includes(`.${item.type}.`) ? '' : ` (${clip(item.type, 80)})`),
      ),
    ]),
});
