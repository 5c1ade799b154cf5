/** Draws a result's view, and says why there is none, or no more of it. */
import { GroupsResult } from './GroupsResult';
import { Notes } from './Notes';
import { TableResult } from './TableResult';
import type { ResultViewState } from './useResultView';

const RUN_AGAIN = { label: 'Run again', changes: {} };

export function ResultBody({ entryId, result }: { entryId: string; result: ResultViewState }) {
  const { view, references, fault, loadMore } = result;
  return (
    <>
      {view?.kind === 'table' && (
        <TableResult entryId={entryId} table={view} references={references} onMore={loadMore} />
      )}
      {view?.kind === 'groups' && <GroupsResult entryId={entryId} view={view} onMore={loadMore} />}
      {fault !== undefined && (
        <Notes entryId={entryId} notes={[{ text: fault, isWarning: true, action: RUN_AGAIN }]} isAlert />
      )}
    </>
  );
}
