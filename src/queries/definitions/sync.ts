/** The `sync` query: the changes that would bring the model back to the code. */
import * as z from 'zod/mini';
import { defineQuery, usualInputs } from '../kit/query';
import { requireCodeIndex } from '../kit/requireCodeIndex';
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
    const { proposeSync } = await import('../../proposals/sync/proposeSync');
    return proposeSync(context, await requireCodeIndex(context));
  },
  render: renderProposal,
  traits: {
    proposalTitle: 'Sync with the code',
    omitsNotes: ['changeset'],
    needsCodeIndex: () => 'awaited',
    isFailure: ({ problems }) => problems.length > 0,
  },
});
