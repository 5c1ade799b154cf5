/** The rows of a statement, with its ids and paths as links. */
import { useMemo } from 'preact/hooks';
import { MAX_VIEW_SIZE, type Cell, type TableView } from '../../../src/protocol/resultView';
import { tableCsv, tableMarkdown } from '../../../src/protocol/tableExport';
import type { Reference } from '../../../src/protocol/transcript';
import { Button } from '../../shared/controls';
import { ask, here } from '../connection';
import { CopyButton } from '../CopyButton';
import { count } from '../format';
import { linked } from '../markdown/ReferenceLink';
import { spanFinder } from '../markdown/spans';
import { Notes } from './Notes';
import { LoadMore, type MoreRows } from './ShowMore';

interface TableResultProps {
  entryId: string;
  table: TableView;
  references?: Reference[];
  more: MoreRows;
}

/** Longer text gets a wider column, so that it does not wrap at every word. */
const LONG_TEXT_LENGTH = 60;

export function TableResult({ entryId, table, references, more }: TableResultProps) {
  const hasRows = table.rows.length > 0;
  const hasMore = table.offset + table.rows.length < table.total;
  const whole = async () => {
    if (table.total - table.offset > MAX_VIEW_SIZE)
      throw new Error(`a copy holds up to ${count(MAX_VIEW_SIZE, 'row')}, so the statement needs a LIMIT`);
    const view = hasMore ? await more.fetchWhole() : table;
    return view.kind === 'table' ? view : table;
  };
  return (
    <div class="table-result">
      <div class="table-bar">
        <span class="table-count">{rowCount(table)}</span>
        {hasRows && (
          <CopyButton label="Copy as Markdown" icon="markdown" text={() => whole().then(tableMarkdown)} />
        )}
        {hasRows && <CopyButton label="Copy as CSV" icon="table" text={() => whole().then(tableCsv)} />}
      </div>
      {hasRows && <Rows table={table} references={references} />}
      {hasMore && <LoadMore more={more} />}
      <Notes entryId={entryId} notes={table.notes} />
      <div class="actions">
        <Button
          secondary
          title="Report each row that this statement returns as a problem"
          onClick={() => ask('view.saveRule', { ...here(), entry_id: entryId })}
        >
          Save as Rule
        </Button>
      </div>
    </div>
  );
}

function Rows({ table: { columns, rows }, references }: Pick<TableResultProps, 'table' | 'references'>) {
  const find = useMemo(() => spanFinder(references ?? []), [references]);
  const isNumeric = columns.map(
    (_, column) =>
      rows.some((row) => typeof row[column] === 'number') &&
      rows.every((row) => typeof row[column] !== 'string'),
  );
  const content = (cell: Cell, row: Cell[]) => {
    if (cell === null) return <span class="null">NULL</span>;
    if (typeof cell === 'number') return String(cell);
    // An id stays an id beside a column that has its name.
    const spans = find(cell).map((span) =>
      span.words && span.words !== cell && row.includes(span.words) ? { ...span, words: undefined } : span,
    );
    const isLong = cell.length > LONG_TEXT_LENGTH && spans[0]?.end !== cell.length;
    return <div class={isLong ? 'cell long' : 'cell'}>{linked(cell, spans)}</div>;
  };
  return (
    <div class="result table" tabIndex={0} role="group" aria-label="Rows">
      <table>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th key={column} scope="col" class={isNumeric[column] ? 'right' : undefined} title={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column} class={isNumeric[column] ? 'right' : undefined}>
                  {content(cell, row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function rowCount({ rows, total, offset }: TableView): string {
  if (total === 0) return 'No rows';
  if (rows.length === total) return count(total, 'row');
  const shown = rows.length === 0 ? 'None' : `${offset + 1}–${offset + rows.length}`;
  return `${shown} of ${count(total, 'row')}`;
}
