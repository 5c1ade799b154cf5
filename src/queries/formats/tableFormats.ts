/** The rows of a statement, for a pull request and for the chat. */
import { clip, count } from '../../base/text';
import type { Cell, TableView } from '../../protocol/resultView';
import { tableMarkdown } from '../../protocol/tableExport';
import type { StatementResult } from '../sql/runStatement';
import { notesMarkdown, pageNote } from './markdownParts';

type SqlData = StatementResult & { statement: string; offset: number };

const MAX_MARKDOWN_CELL_LENGTH = 500;
/** A view is stored with the chat, and drawn whole. */
const MAX_VIEW_LENGTH = 300_000;
const MAX_VIEW_ROWS = 1000;
const MAX_VIEW_CELL_LENGTH = 20_000;

export function rowsMarkdown({ columns, rows, total, offset, hints, notes }: SqlData): string[] {
  const clipped = rows.map((row) =>
    row.map((cell) => (typeof cell === 'string' ? clip(cell, MAX_MARKDOWN_CELL_LENGTH) : cell)),
  );
  return [
    total === 0 ? 'No rows.' : `${count(total, 'row')}.`,
    ...notesMarkdown([...hints, ...notes]),
    rows.length === 0 ? '' : tableMarkdown({ columns, rows: clipped }),
    ...pageNote({ total, offset, items: rows }),
  ];
}

export function tableView({ statement, columns, rows, total, offset, hints, notes }: SqlData): TableView {
  const shown: Cell[][] = [];
  let length = 0;
  for (const row of rows) {
    if (length > MAX_VIEW_LENGTH || shown.length === MAX_VIEW_ROWS) break;
    const cells = row.map((cell) =>
      typeof cell === 'string' && cell.length > MAX_VIEW_CELL_LENGTH
        ? clip(cell, MAX_VIEW_CELL_LENGTH)
        : cell,
    );
    length += cells.join('').length;
    shown.push(cells);
  }
  return { kind: 'table', statement, columns, rows: shown, total, offset, notes: [...hints, ...notes] };
}
