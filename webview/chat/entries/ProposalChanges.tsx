import { useSignal } from '@preact/signals';
import type { ProposedChange } from '../../../src/protocol/proposal';
import {
  absentElements,
  chosenChanges,
  isPending,
  type ProposalEntry,
} from '../../../src/protocol/proposalCard';
import { ask, here } from '../connection';
import { linked } from '../markdown/ReferenceLink';
import { spanFinder } from '../markdown/spans';
import { useFocusOnNewRow } from './proposalFocus';
import { breakable, Evidence, Summary } from './ProposalText';

const SHOWN_AT_FIRST = 8;
const SHOWN_A_CLICK = 100;

/** The changes of a proposal, each with a tick box. */
export function ProposalChanges({ entry }: { entry: ProposalEntry }) {
  const shown = useSignal(SHOWN_AT_FIRST);
  const list = useFocusOnNewRow(shown.value);
  const { changes, problems } = entry;
  const chosen = new Set(chosenChanges(entry));
  const absent = absentElements(entry);
  const findSpans = spanFinder(entry.references ?? []);
  const isEditable = isPending(entry);
  const tick = (some: readonly ProposedChange[], ticked: boolean) => {
    const operations = some.map(({ operation }) => operation);
    ask('proposal.tick', { ...here(), entry_id: entry.id, operations, ticked });
  };
  const hidden = changes.length - shown.value;
  const hiddenUnticked = changes.slice(shown.value).filter((change) => !chosen.has(change)).length;
  return (
    <>
      <ul ref={list} class="proposal-changes" aria-label="Changes">
        {changes.slice(0, shown.value).map((change) => {
          const faults = problems.filter(({ operation }) => operation === change.operation);
          const { details, shortDetails, reason } = change;
          return (
            <li
              key={change.operation}
              class={chosen.has(change) ? change.op : `${change.op} unticked`}
              data-layer={change.layer}
            >
              <label onClick={keepTickOnLink}>
                <input
                  type="checkbox"
                  checked={chosen.has(change)}
                  disabled={!isEditable || faults.length > 0}
                  onChange={(event) => tick([change], event.currentTarget.checked)}
                />
                <Summary
                  of={change}
                  absent={absent}
                  reword={change.op.endsWith('link') && change.summaryParts ? spacedPredicate : undefined}
                />
              </label>
              {(shortDetails ?? details).map((line, index) => (
                <p key={index} title={shortDetails && details.join('\n')}>
                  {breakable(line)}
                </p>
              ))}
              {faults.map(({ message }) => (
                <p key={message}>{message}</p>
              ))}
              {reason && (
                <p class="reason" title={reason}>
                  {entry.origin === 'agent' ? linked(reason, findSpans(reason)) : <Evidence text={reason} />}
                </p>
              )}
            </li>
          );
        })}
      </ul>
      {changes.length > SHOWN_AT_FIRST && (
        <p class="proposal-note proposal-links">
          {hidden > 0 && (
            <button class="text-button" onClick={() => (shown.value += SHOWN_A_CLICK)}>
              Show {hidden > SHOWN_A_CLICK ? `${SHOWN_A_CLICK} of ` : ''}
              {hidden} more{hiddenUnticked > 0 && `, ${hiddenUnticked} unticked`}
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

/** As answers word it: "depends on". An id, which stands for the missing end of a link, stays exact. */
function spacedPredicate(text: string): string {
  return /^ [\w-]+ $/.test(text) ? text.replaceAll('-', ' ') : text;
}

/** A link without an `href` would also toggle its label's box. */
function keepTickOnLink(event: MouseEvent): void {
  if (event.target instanceof Element && event.target.closest('a')) event.preventDefault();
}
