/** Runs, for the user, a query whose result is a proposal. */
import { isProposal } from '../../protocol/proposal';
import { queryNamed } from '../../queries/catalogue';
import type { ModelService } from '../../service/modelService';
import type { Transcript } from '../conversation/transcript';
import { showProposal } from './showProposal';

/** The proposal is of the saved files, which are what Apply edits. Rejects if the query fails. */
export async function runProposalQuery(
  transcript: Transcript,
  model: ModelService,
  name: string,
  input: Record<string, unknown>,
): Promise<void> {
  const { data } = await model.query(name, input);
  const title = queryNamed(name)?.traits.proposalTitle;
  if (title === undefined || !isProposal(data)) throw new Error(`The query ${name} gives no proposal.`);
  transcript.update({ root: model.location.root, title: transcript.details.title ?? title });
  showProposal(transcript, data, { origin: name, title });
}
