/** Draws a result's view, or says why there is none. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import { GroupsResult } from './GroupsResult';
import { Notes } from './Notes';
import { ViewFault } from './ShowMore';
import { TableResult } from './TableResult';
import type { ResultViewState } from './useResultView';

export function ResultBody({ entryId, result }: { entryId: string; result: ResultViewState }) {
  const { view, references, fault, caveat, loadMore, fetchWhole } = result;
  const body = useRef<HTMLDivElement>(null);
  const firstView = useRef(view);

  // The last Show More goes away with the focus in it.
  useLayoutEffect(() => {
    firstView.current ??= view;
    const isFocusLost = document.hasFocus() && document.activeElement === document.body;
    if (view !== firstView.current && isFocusLost) body.current?.focus({ preventScroll: true });
  }, [view]);

  if (!view) return fault === undefined ? null : <ViewFault entryId={entryId} fault={fault} />;
  const more = { entryId, load: loadMore, fetchWhole, fault };
  return (
    <div class="result-body" ref={body} tabIndex={-1}>
      {caveat !== undefined && <Notes entryId={entryId} notes={[{ text: caveat }]} />}
      {view.kind === 'table' ? (
        <TableResult entryId={entryId} table={view} references={references} more={more} />
      ) : (
        <GroupsResult entryId={entryId} view={view} more={more} />
      )}
    </div>
  );
}
