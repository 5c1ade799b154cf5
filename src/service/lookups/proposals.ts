/** What the card of a proposal needs. Lookups are the editor's alone, so no agent can reach the two that write. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { diffModels } from '../../model/diff';
import type { FileWrite } from '../../proposals/edits/editedFiles';
import { planProposal, fileText } from '../../proposals/plan';
import type { FileDiff } from '../../protocol/agent';
import type { Proposal } from '../../protocol/proposal';
import { diskFiles } from '../../workspace/loading/fileSource';
import { loadModel } from '../../workspace/loading/modelLoader';
import { overlayFiles } from '../../workspace/loading/overlayFiles';
import { differenceTexts } from './changesetText';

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
  const isStaged = proposal.target.kind === 'changeset' && writes.length > 0;
  return { proposal, files: isStaged ? [effectOf(context, writes), ...files] : files };
}

/** A changeset's file is a log, in which the change is hard to see. This shows what it does to the model. */
function effectOf({ model, location }: ModelContext, writes: readonly FileWrite[]): FileDiff {
  const edits = new Map(writes.map(({ file, after }) => [path.join(location.root, file), after]));
  const { elements, links } = diffModels(model, loadModel(location, overlayFiles(diskFiles, edits), model));
  const about = ['What this does to the model. Only the files below are written.'];
  const declared = links.filter(({ via }) => via === 'declared');
  return { path: 'Effect on the model.yaml', ...differenceTexts(about, { elements, links: declared }) };
}
