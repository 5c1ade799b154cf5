/** Whether some changes to the model are valid, and what they would do. */
import * as z from 'zod/mini';
import { defineQuery, described, usualInputs } from '../kit/query';
import { renderProposal } from '../render/proposalText';

const DESCRIPTION = `The only way to change the model. Checks a batch of operations, writes nothing, and returns every problem with its remedy. The user reviews and applies a valid batch; a later one replaces it. Operations:
{"op":"add","layer","type","name","description"?,"attributes"?:{},"sources"?:[{"file","symbol"?}],"id"?}
{"op":"update","id","name"?,"description"?,"attributes"? (merged; null removes one),"sources"? (replace all)}
{"op":"delete","id"} (its links go too)
{"op":"link"|"unlink","source","predicate","target"}
Give each a short "reason". Name elements by id or unique name, also those added in the batch.`;

export const propose = defineQuery({
  name: 'propose',
  summary: 'Check changes to the model, and preview them',
  description: DESCRIPTION,
  schema: z.strictObject({
    operations: described(
      z.array(z.record(z.string(), z.unknown())),
      'In a terminal: a JSON file, or - for stdin',
    ),
    offset: usualInputs.offset,
  }),
  positional: ['operations'],
  examples: [`'[{"op":"update","id":"Valve Controller","description":"Opens and shuts each valve"}]'`],

  async run(context, { operations }) {
    const { propose: proposeOperations } = await import('../../proposals/propose');
    return proposeOperations(context, operations);
  },
  render: renderProposal,
  traits: {
    needsModel: false,
    proposalTitle: 'Proposed changes',
    readsOperations: true,
    omitsNotes: ['changeset'],
    isFailure: ({ problems }) => problems.length > 0,
  },
});
