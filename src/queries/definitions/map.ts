/** The first model that a repository's code suggests. */
import * as z from 'zod/mini';
import { QueryError } from '../errors';
import { defineQuery, usualInputs } from '../kit/query';
import { requireCodeIndex } from '../kit/requireCodeIndex';
import { renderProposal } from '../render/proposalText';

export const map = defineQuery({
  name: 'map',
  summary: 'Propose a first model from the code',
  description:
    'Proposes a first model from the code: components, their links, technologies and test targets. It needs no model, leaves out what a model already has, and writes nothing.',
  schema: z.strictObject({ offset: usualInputs.offset }),
  positional: [],
  examples: [''],

  async run(context) {
    // Loaded on first use, so that other queries start without the readers of manifests.
    const { mapRepository } = await import('../../proposals/map/mapRepository');
    const { propose } = await import('../../proposals/propose');
    const mapped = mapRepository(context, await requireCodeIndex(context));
    if (!mapped) {
      throw new QueryError(
        'failure',
        `There is no source code to map in ${context.sources.codeRoot}, apart from any tests and generated, vendored or ignored files. Choose the folder that holds the project's code.`,
      );
    }
    const proposal = await propose(context, mapped.operations);
    return { ...proposal, warnings: [...mapped.warnings, ...proposal.warnings] };
  },
  render: renderProposal,
  traits: {
    needsModel: false,
    proposalTitle: 'Map of this repository',
    needsCodeIndex: () => 'awaited',
    omitsNotes: ['changeset'],
    isFailure: ({ problems }) => problems.length > 0,
  },
});
