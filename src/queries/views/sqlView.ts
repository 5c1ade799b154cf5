/** The rows of a statement. */
import { clip } from '../../base/text';
import { FIRST_VIEW_SIZE, type Cell, type TableView } from '../../protocol/resultView';
import type { SqlData } from '../formats/tableFormats';
import type { ViewContext } from './viewContext';

/** The first view is stored with the chat. Each larger one may hold as much more as it has more rows. */
const MAX_FIRST_VIEW_LENGTH = 300_000;
const MAX_CELL_LENGTH = 20_000;

export function sqlView(data: SqlData, { size }: ViewContext): TableView {
  const { statement, columns, total, offset } = data;
  const maxLength = (MAX_FIRST_VIEW_LENGTH * size) / FIRST_VIEW_SIZE;
  const rows: Cell[][] = [];
  let length = 0;
  for (const row of data.rows) {
    if (length > maxLength) break;
    const cells = row.map((cell) =>
      typeof cell === 'string' && cell.length > MAX_CELL_LENGTH ? clip(cell, MAX_CELL_LENGTH) : cell,
    );
    length += cells.join('').length;
    rows.push(cells);
  }
  const notes = [...data.hints, ...data.notes].map((text) => ({ text }));
  return { kind: 'table', statement, columns, rows, total, offset, notes };
}
