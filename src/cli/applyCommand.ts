/** `drbot apply`: the one command that writes a model. It is no query, so no agent has it as a tool. */
import { createContext } from '../analysis/modelContext';
import { count, indent, printable } from '../base/text';
import { applyProposal } from '../proposals/applyProposal';
import type { Proposal } from '../protocol/proposal';
import { problemLines } from '../queries/render/proposalText';
import { openModel } from './openModel';
import { readProposal } from './operationsFile';
import { ExitCode, safeJson } from './output';

export async function apply(
  file: string,
  { json, folder }: { json?: boolean; folder?: string },
): Promise<number> {
  const { operations, needsModel } = await readProposal(file, folder);
  const { model, location } = await openModel(folder, { needsModel });
  const context = createContext(model, location, { mayStartProcesses: true });
  const { proposal, undo } = await applyProposal(context, { operations });
  const written = undo?.files.map((each) => each.file) ?? [];
  const text = json ? safeJson({ ...proposal, written }, 2) : printable(report(proposal, written).join('\n'));
  process.stdout.write(`${text}\n`);
  return proposal.problems.length > 0 ? ExitCode.failure : ExitCode.ok;
}

function report(proposal: Proposal, written: readonly string[]): string[] {
  const { problems, changes, target, warnings } = proposal;
  if (problems.length > 0) {
    return [
      `Nothing was written. ${count(problems.length, 'problem')}:`,
      ...indent(problemLines(proposal)),
      ...warnings,
    ];
  }
  if (written.length === 0) return ['There is nothing to change, so nothing was written.', ...warnings];
  const number = count(changes.length, 'change');
  const outcomes = {
    model: `Applied ${number}:`,
    new: `Created the model with ${number}:`,
    changeset: `Staged ${number} in the active changeset "${'name' in target ? target.name : ''}":`,
  };
  return [
    outcomes[target.kind],
    ...indent(changes.map(({ summary }) => summary)),
    `Wrote ${count(written.length, 'file')}:`,
    ...indent(written),
    proposal.checked,
    ...warnings,
  ];
}
