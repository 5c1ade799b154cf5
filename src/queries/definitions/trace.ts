/** The `trace` query: follows links from an element, in the direction that they are written or against it. */
import * as z from 'zod/mini';
import { reachMermaid } from '../formats/mermaid';
import { defineQuery, depthInput, described, elementInput, linksInput, usualInputs } from '../kit/query';
import { reach, reachText } from '../kit/reach';
import { requireElement } from '../kit/select';
import { elementText } from '../render/modelText';

const DIRECTION_TEXTS = {
  up: ['following links backwards', 'No link to it is modelled'],
  down: ['following links forwards', 'No link from it to an element is modelled'],
  both: ['following links forwards and backwards', 'No link between it and another element is modelled'],
} as const;

export const trace = defineQuery({
  name: 'trace',
  summary: 'Follow links as they are written',
  description:
    'Follows links from an element as they are written: "down" forwards, "up" backwards, or both. For what a change would affect, use impact.',
  schema: z.strictObject({
    id: elementInput,
    direction: described(
      z._default(z.enum(['up', 'down', 'both']), 'both'),
      '"up" follows links backwards, "down" forwards',
    ),
    depth: depthInput,
    links: linksInput,
    ...usualInputs,
  }),
  traits: { readsOnlyModel: true, diagram: 'trace', formats: { mermaid: reachMermaid } },
  positional: ['id'],
  examples: ['Watering Service', 'api.operation.start-watering --direction up --depth all'],

  run({ model }, input) {
    const { direction } = input;
    return {
      direction,
      ...reach(
        model,
        requireElement(model, input.id),
        direction === 'both' ? ['up', 'down'] : [direction],
        input,
      ),
    };
  },

  render(data) {
    const [directionText, emptyText] = DIRECTION_TEXTS[data.direction];
    return reachText(
      data,
      `Trace of ${elementText(data.element)}, ${directionText}. [n] is the depth.`,
      emptyText,
    );
  },
});
