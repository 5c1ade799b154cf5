/** A table as Markdown or CSV. Its cells stay text in both. */
import { inlineText, markdownTable } from '../base/markdown';
import type { Cell, TableView } from './resultView';

type Table = Pick<TableView, 'columns' | 'rows'>;

/** What a spreadsheet would run: at the start of a cell, or after a tab or line break, where a paste starts a new one. */
const FORMULA_START = /^(?=\s*[=+\-@＝＋－＠])|(?<=[\t\r\n])(?=[=+@]|-\S)/g;

export function tableMarkdown({ columns, rows }: Table): string {
  const cells = (row: readonly Cell[]) => row.map((cell) => inlineText(String(cell ?? '')));
  return markdownTable(cells(columns), rows.map(cells));
}

/** As in RFC 4180, with an apostrophe before text that a spreadsheet would take for a formula. */
export function tableCsv({ columns, rows }: Table): string {
  return [columns, ...rows].map((row) => `${row.map(csvField).join(',')}\r\n`).join('');
}

function csvField(cell: Cell): string {
  if (typeof cell !== 'string') return String(cell ?? '');
  return `"${cell.replace(FORMULA_START, "'").replaceAll('"', '""')}"`;
}
