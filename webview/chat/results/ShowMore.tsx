/** The button under a list that has more rows, or why they cannot be had. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { ResultView } from '../../../src/protocol/resultView';
import { Notes } from './Notes';

/** How a result gets a larger view from the host. */
export interface MoreRows {
  entryId: string;
  load: () => void;
  fetchWhole: () => Promise<ResultView>;
  /** Why the last try failed. */
  fault?: string;
}

const RUN_AGAIN = { label: 'Run again', changes: {} };

export function ShowMore({ left, onClick }: { left?: number; onClick: () => void }) {
  return (
    <button class="text-button show-more" onClick={onClick}>
      Show More{left !== undefined && <span class="muted"> ({left.toLocaleString('en')})</span>}
    </button>
  );
}

/** Stands where the button was, and takes the focus that it had. */
export function ViewFault({ entryId, fault }: { entryId: string; fault: string }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body)
      box.current?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={box} role="alert" tabIndex={-1}>
      <Notes entryId={entryId} notes={[{ text: fault, isWarning: true, action: RUN_AGAIN }]} />
    </div>
  );
}

/** For a list whose further rows are all with the host. */
export function LoadMore({ more: { entryId, load, fault } }: { more: MoreRows }) {
  return fault === undefined ? <ShowMore onClick={load} /> : <ViewFault entryId={entryId} fault={fault} />;
}
