import { useSignal } from '@preact/signals';
import type { ProposedChange } from '../../../src/protocol/proposal';
import { chosenChanges, isPending, type ProposalEntry } from '../../../src/protocol/proposalCard';
import { ask, here } from '../connection';

const SHOWN_AT_FIRST = 8;
const SHOWN_A_CLICK = 100;

/** The changes of a proposal, each with a tick box. */
export function ProposalChanges({ entry }: { entry: ProposalEntry }) {
  const shown = useSignal(SHOWN_AT_FIRST);
  const { changes, problems } = entry;
  const chosen = new Set(chosenChanges(entry));
  const isEditable = isPending(entry);
  const tick = (some: readonly ProposedChange[], ticked: boolean) => {
    const operations = some.map(({ operation }) => operation);
    ask('proposal.tick', { ...here(), entry_id: entry.id, operations, ticked });
  };
  const hidden = changes.length - shown.value;
  return (
    <>
      <ul class="proposal-changes" aria-label="Changes">
        {changes.slice(0, shown.value).map((change) => {
          const faults = problems.filter(({ operation }) => operation === change.operation);
          const lines = [...change.details, ...faults.map(({ message }) => message)];
          return (
            <li
              key={change.operation}
              class={chosen.has(change) ? change.op : 'unticked'}
              data-layer={change.layer}
            >
              <label>
                <input
                  type="checkbox"
                  checked={chosen.has(change)}
                  disabled={!isEditable || faults.length > 0}
                  onChange={(event) => tick([change], event.currentTarget.checked)}
                />
                <span>{change.summary}</span>
              </label>
              {lines.map((line, index) => (
                <p key={index}>{line}</p>
              ))}
              {change.reason && <p class="reason">{change.reason}</p>}
            </li>
          );
        })}
      </ul>
      {changes.length > SHOWN_AT_FIRST && (
        <p class="proposal-note proposal-links">
          {hidden > 0 && (
            <button class="text-button" onClick={() => (shown.value += SHOWN_A_CLICK)}>
              Show {hidden > SHOWN_A_CLICK ? `${SHOWN_A_CLICK} of ` : ''}
              {hidden} more
            </button>
          )}
          {isEditable && (
            <button class="text-button" onClick={() => tick(changes, chosen.size === 0)}>
              {chosen.size === 0 ? 'Tick all' : 'Untick all'}
            </button>
          )}
        </p>
      )}
    </>
  );
}
