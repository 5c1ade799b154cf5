/** A proposal as the system map shows it. */
import { isRecord } from '../../base/collections';
import { chosenChanges, type ProposalEntry } from '../../protocol/proposalCard';
import type { MapChange, MapHighlight } from '../../protocol/systemMap';

/** Only the ticked changes count. Their ids are the resolved ones, as an operation may use a name or a UUID. */
export function highlightOf(proposal: ProposalEntry): MapHighlight {
  const chosen = chosenChanges(proposal);
  const changes = chosen.map(({ op, operation, elements: [id = '', target = ''] }): MapChange => {
    const written = proposal.operations[operation];
    const field = (key: string) =>
      isRecord(written) && typeof written[key] === 'string' ? written[key] : undefined;
    if (op === 'link' || op === 'unlink')
      return { op, source: id, predicate: field('predicate') ?? '', target };
    return { op, id, name: field('name') };
  });
  return { label: proposal.title, ids: chosen.flatMap(({ elements }) => elements), changes };
}
