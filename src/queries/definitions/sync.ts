/** The `sync` query: the changes that would bring the model back to the code. */
import * as z from 'zod/mini';
import { proposeSync } from '../../proposals/sync/proposeSync';
import { indexOrNote } from '../kit/codeFlag';
import { defineQuery, usualInputs } from '../kit/query';
import { renderProposal } from '../render/proposalText';

export const sync = defineQuery({
  name: 'sync',
  summary: 'Propose what would bring the model back to the code',
  description:
    'Proposes the changes that the code proves: it re-points moved files and moved or misspelt symbols, and adds links seen in imports, each with its evidence. What would be a guess is listed as open, for you to settle with propose. It writes nothing.',
  schema: z.strictObject({ offset: usualInputs.offset }),
  positional: [],
  examples: [''],

  async run(context) {
    const { index, codeNote } = await indexOrNote(
      context,
      'Only sources were repaired: links and uncovered code were not looked for.',
    );
    const proposal = await proposeSync(context, index);
    return codeNote === undefined ? proposal : { ...proposal, warnings: [codeNote, ...proposal.warnings] };
  },
  render: renderProposal,
  traits: {
    proposalTitle: 'Sync with the code',
    omitsNotes: ['changeset'],
    needsCodeIndex: () => 'awaited',
    isFailure: ({ problems }) => problems.length > 0,
  },
});
