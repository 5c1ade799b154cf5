/** What the agent is told about proposals: what the user did with them, and what they left open. */
import { count } from '../../base/text';
import type { ProposedChange } from '../../protocol/proposal';
import { chosenChanges, type ProposalEntry } from '../../protocol/proposalCard';
import type { ContextItem } from '../../protocol/transcript';
import type { Transcript } from '../conversation/transcript';

const MAX_CHANGES_LISTED = 40;
const MAX_OPEN_LISTED = 60;

/** Call `markReported` once the agent has answered, since it may forget a message that it did not. */
export function proposalReports(transcript: Transcript): { items: ContextItem[]; markReported: () => void } {
  const cards = transcript.entries.filter(
    (entry): entry is ProposalEntry => entry.kind === 'proposal' && entry.isUnreported === true,
  );
  return {
    items: cards.map(reportOf),
    markReported() {
      // A card that the user has acted on since then is still to be reported.
      const unchanged = cards.filter((card) => transcript.find(card.id) === card);
      for (const card of unchanged) transcript.put({ ...card, isUnreported: false });
    },
  };
}

export function openItem({ open }: ProposalEntry): ContextItem {
  const lines = listed(
    open.map(({ summary }) => summary),
    MAX_OPEN_LISTED,
  );
  const text = ['DrBot left these open, as mending them would be a guess:', ...lines].join('\n');
  return { kind: 'query', label: count(open.length, 'open item'), text };
}

function reportOf(card: ProposalEntry): ContextItem {
  const name = card.origin === 'agent' ? 'your proposal' : `DrBot's own proposal "${card.title}"`;
  if (card.state !== 'applied') {
    const [label, verb] =
      card.state === 'discarded' ? ['discarded', 'discarded'] : ['undone', 'applied and then undid'];
    const lines = [`The user ${verb} ${name}. None of it is in the model:`, ...summaries(card.changes)];
    return { kind: 'update', label: `Proposal ${label}`, text: lines.join('\n') };
  }
  const applied = new Set(chosenChanges(card));
  const leftOut = card.changes.filter((change) => !applied.has(change));
  const place = card.target.kind === 'changeset' ? 'staged in the active changeset' : 'in the model';
  const lines = [
    `The user applied ${name}. These are now ${place}:`,
    ...summaries([...applied]),
    ...(leftOut.length > 0 ? ['The user left these out:', ...summaries(leftOut)] : []),
  ];
  return { kind: 'update', label: 'Proposal applied', text: lines.join('\n') };
}

function summaries(changes: readonly ProposedChange[]): string[] {
  return listed(
    changes.map(({ summary }) => summary),
    MAX_CHANGES_LISTED,
  );
}

function listed(texts: readonly string[], maxItems: number): string[] {
  const rest = texts.length > maxItems ? [`and ${texts.length - maxItems} more`] : [];
  return [...texts.slice(0, maxItems), ...rest].map((text) => `- ${text}`);
}
