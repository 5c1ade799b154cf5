/** Runs, for the user, a query whose result is a proposal. */
import { isProposal } from '../../protocol/proposal';
import { catalogueFacts } from '../../queries/catalogueFacts';
import type { ModelService } from '../../service/modelService';
import type { Transcript } from '../conversation/transcript';
import { showProposal } from './showProposal';
import type { Todo } from '../../analysis/review/todo';
import { badRequest } from '../turn/blockers';

/** The proposal is of the saved files, which are what Apply edits. Rejects if the query fails. */
export async function runProposalQuery(
  transcript: Transcript,
  model: ModelService,
  name: string,
  input: Record<string, unknown>,
): Promise<void> {
  const { data } = await model.query(name, input);
  const title = catalogueFacts.get(name)?.proposalTitle;
  if (title === undefined || !isProposal(data)) throw new Error(`The query ${name} gives no proposal.`);
  transcript.update({ root: model.location.root, title: transcript.details.title ?? title });
  showProposal(transcript, data, { origin: name, title });
}

/** Proposes the repairs that a result calls for. Its query runs again, so that they are of the files as they stand. */
export async function proposeFromResult(
  transcript: Transcript,
  model: ModelService,
  resultId: string,
): Promise<void> {
  const result = transcript.find(resultId);
  if (result?.kind !== 'query' || !result.repair)
    throw badRequest('That result has nothing to mend the model from.');
  if (result.repair === 'sync') {
    await runProposalQuery(transcript, model, 'sync', {});
    return;
  }
  const { data } = await model.query(result.name, result.input);
  const { todo = [] } = data as { todo?: Todo[] };
  const proposal = await model.lookup('proposalForTodo', todo);
  showProposal(transcript, proposal, { origin: result.name, title: 'Update for these changes' });
}
