/** What depends on an element. */
import * as z from 'zod/mini';
import { reachMermaid } from '../formats/mermaid';
import { TARGET_DEPENDS } from '../../model/graph/predicates';
import { defineQuery, depthInput, elementInput, linksInput, usualInputs } from '../kit/query';
import { reach, reachText } from '../kit/reach';
import { requireElement } from '../kit/select';
import { elementText } from '../render/modelText';

export const impact = defineQuery({
  name: 'impact',
  summary: 'What depends on an element',
  description: `What a change to an element may affect: the elements that depend on it, each with the link that makes it so. A link's source depends on its target, except with ${[...TARGET_DEPENDS].join(', ')}, where the target depends on the source.`,
  schema: z.strictObject({ id: elementInput, depth: depthInput, links: linksInput, ...usualInputs }),
  traits: { readsOnlyModel: true, diagram: 'impact', formats: { mermaid: reachMermaid } },
  positional: ['id'],
  examples: ['Valve Controller', 'data-store.collection.readings --depth all'],

  run: ({ model }, input) => reach(model, requireElement(model, input.id), ['dependents'], input),

  render: (data) =>
    reachText(
      data,
      `What depends on ${elementText(data.element)}. [n] is the depth.`,
      'No link is modelled by which another element depends on it',
    ),
});
