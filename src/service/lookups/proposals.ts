/** What the card of a proposal needs. Lookups are the editor's alone, so no agent can reach the two that write. */
import type { ModelContext } from '../../analysis/modelContext';
import { planProposal, fileText } from '../../proposals/plan';
import type { FileDiff } from '../../protocol/agent';
import type { Proposal } from '../../protocol/proposal';

export { applyProposal, undoProposal } from '../../proposals/applyProposal';

/** A proposal with the text of each file that it would write. Paths are relative to the model's root. */
export async function previewProposal(
  context: ModelContext,
  operations: readonly unknown[],
): Promise<{ proposal: Proposal; files: FileDiff[] }> {
  const { proposal, writes } = await planProposal(context, operations);
  const files = writes.map(({ file, before, after }) => ({
    path: file,
    before: fileText(before),
    after: fileText(after),
  }));
  return { proposal, files };
}
