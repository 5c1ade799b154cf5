import type { ModelContext } from '../analysis/modelContext';
import type { Proposal } from '../protocol/proposal';

/** Validates operations and says what they would do. It writes nothing. */
export async function propose(context: ModelContext, operations: readonly unknown[]): Promise<Proposal> {
  // Loaded on first use, so that other queries start without the libraries for editing.
  const { planProposal } = await import('./plan');
  const { proposal } = await planProposal(context, operations);
  return proposal;
}
