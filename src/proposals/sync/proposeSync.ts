/** Makes a valid proposal of a sync's plan. */
import type { ModelContext } from '../../analysis/modelContext';
import type { CodeIndex } from '../../code/codeIndex';
import type { OpenQuestion, Operation, Proposal } from '../../protocol/proposal';
import { withElements } from '../describe';
import { propose } from '../propose';
import { planSync, type SyncPlan } from './planSync';

export async function proposeSync(
  context: ModelContext,
  index: CodeIndex,
): Promise<Proposal & { open: OpenQuestion[] }> {
  return proposePlan(context, await planSync(context, index));
}

/** An operation that validation refuses is left open, so that one refusal does not hold back the rest. */
export async function proposePlan(
  context: ModelContext,
  { operations, open, note }: SyncPlan,
): Promise<Proposal & { open: OpenQuestion[] }> {
  const first = await propose(context, operations);
  const refusals = new Map(first.problems.map(({ operation, message }) => [operation, message]));
  const refused = operations.flatMap((operation, position) => {
    const message = refusals.get(position);
    return message === undefined ? [] : [refusedQuestion(operation, message)];
  });
  const proposal =
    refused.length === 0
      ? first
      : await propose(
          context,
          operations.filter((_, position) => !refusals.has(position)),
        );
  const warnings = note === undefined ? proposal.warnings : [note, ...proposal.warnings];
  const questions = [...refused, ...open].map((question) => withElements(question, context.model));
  return { ...proposal, warnings, open: questions };
}

function refusedQuestion(operation: Operation, message: string): OpenQuestion {
  const element = 'source' in operation ? operation.source : operation.id;
  return { summary: `${element}: ${operation.reason ?? ''} But the change was refused: ${message}`, element };
}
