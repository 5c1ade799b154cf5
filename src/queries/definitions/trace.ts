/** The `trace` query: follows links from an element, in the direction that they are written or against it. */
import * as z from 'zod/mini';
import { reachMermaid } from '../formats/mermaid';
import { codeInput, codeNoteLines, modelToWalk, needsCodeIndex } from '../kit/codeFlag';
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
    code: codeInput,
    ...usualInputs,
  }),
  traits: { readsOnlyModel: true, diagram: 'trace', formats: { mermaid: reachMermaid }, needsCodeIndex },
  positional: ['id'],
  examples: ['Watering Service', 'api.operation.start-watering --direction up --depth all'],

  async run(context, input) {
    const element = requireElement(context.model, input.id);
    const { model, codeNote } = await modelToWalk(context, input);
    const { direction } = input;
    return {
      direction,
      ...reach(model, element, direction === 'both' ? ['up', 'down'] : [direction], input),
      ...(codeNote !== undefined && { codeNote }),
    };
  },

  render(data) {
    const [directionText, emptyText] = DIRECTION_TEXTS[data.direction];
    return reachText(
      data,
      `Trace of ${elementText(data.element)}, ${directionText}. [n] is the depth.`,
      emptyText,
      codeNoteLines(data),
    );
  },
});
