/** The rows of a statement, for a pull request. */
import { clip, count } from '../../base/text';
import { tableMarkdown } from '../../protocol/tableExport';
import type { StatementResult } from '../sql/runStatement';
import { notesMarkdown, pageNote } from './markdownParts';

export type SqlData = StatementResult & { statement: string; offset: number };

const MAX_MARKDOWN_CELL_LENGTH = 500;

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
