/** A proposal in a terminal, which has no card: its changes, and the command that applies them. */
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { errorMessage } from '../../base/errors';
import { indent } from '../../base/text';
import { targetText } from '../../protocol/proposal';
import type { ProposalEntry } from '../../protocol/proposalCard';

export function proposalLines({
  title,
  changes,
  problems,
  warnings,
  open,
  operations,
  target,
}: ProposalEntry): string[] {
  const listed = changes.flatMap(({ summary, details, reason }) => [
    summary,
    ...indent([...details, ...(reason ? [`Why: ${reason}`] : [])]),
  ]);
  const isValid = changes.length > 0 && problems.length === 0;
  return [
    `${title}:`,
    ...indent(listed.length > 0 ? listed : ['There is nothing to change.']),
    ...problems.map(({ message }) => `Problem: ${message}`),
    ...warnings,
    ...(open.length > 0 ? ['Left open:', ...indent(open.map(({ summary }) => summary))] : []),
    ...(isValid ? [`Nothing is written yet. ${targetText(target)}`, applyAdvice(operations)] : []),
  ];
}

function applyAdvice(operations: readonly unknown[]): string {
  try {
    const file = path.join(mkdtempSync(path.join(tmpdir(), 'drbot-')), 'proposal.json');
    writeFileSync(file, `${JSON.stringify(operations, null, 2)}\n`);
    return `To apply it, run in the project's folder: drbot apply "${file}"`;
  } catch (error) {
    return `It could not be saved (${errorMessage(error)}). Give this to "drbot apply -": ${JSON.stringify(operations)}`;
  }
}
