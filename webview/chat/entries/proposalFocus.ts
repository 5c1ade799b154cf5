/** Keeps the focus in a proposal's card when the button that had it goes. */
import { useEffect, useRef } from 'preact/hooks';
import type { ProposalEntry } from '../../../src/protocol/proposalCard';

let actedOn: string | undefined;

export function noteAction({ id }: ProposalEntry): void {
  actedOn = id;
}

/** After the user's action, focuses the first control of what is marked `data-focus-for` the card. */
export function useFocusAfterAction({ id, state }: ProposalEntry): void {
  useEffect(() => {
    if (actedOn !== id) return;
    actedOn = undefined;
    if (!document.hasFocus() || document.activeElement !== document.body) return;
    const mark = document.querySelector(`[data-focus-for="${CSS.escape(id)}"]`);
    (mark?.closest('summary') ?? mark?.querySelector<HTMLElement>(':scope > *'))?.focus();
  }, [id, state]);
}

/** Returns the ref of a list that shows `shown` rows. When that grows, the first new row takes the focus. */
export function useFocusOnNewRow(shown: number) {
  const list = useRef<HTMLUListElement>(null);
  const before = useRef(shown);
  useEffect(() => {
    const row = shown > before.current ? list.current?.children[before.current] : undefined;
    before.current = shown;
    if (!(row instanceof HTMLElement)) return;
    row.tabIndex = -1;
    (row.querySelector<HTMLElement>('input:enabled') ?? row).focus();
  }, [shown]);
  return list;
}
