/** A query's result as data, for the page to draw. Each `kind` has a component in webview/chat/results. */

export type Cell = string | number | null;

export interface TableView {
  kind: 'table';
  /** The SQL that gave the rows. */
  statement: string;
  columns: string[];
  /** Those from `offset` on, of `total`. */
  rows: Cell[][];
  total: number;
  offset: number;
  notes: string[];
}

export type ResultView = TableView;

const SEPARATOR = ' | ';
const NULL = 'NULL';

/** A row as a line of a result's text. Each cell must be one line already. */
export function rowText(cells: readonly Cell[]): string {
  return cells.map((cell) => String(cell ?? NULL).replaceAll('|', '\\|')).join(SEPARATOR);
}

/**
 * Reads a table back from a result's text, which is all that an agent's tool call leaves. The text has notes with the
 * count of rows among them, an empty line, the columns, the rows, and perhaps a last line about paging.
 */
export function tableFromText(text: string, statement: string): TableView | undefined {
  const lines = text.split('\n');
  const gap = lines.indexOf('');
  const heading = gap < 0 ? lines : lines.slice(0, gap);
  const countLine = heading.find((line) => /^(No|\d+) rows?\.$/.test(line));
  if (countLine === undefined) return undefined;
  const total = Number.parseInt(countLine) || 0;
  const [columns = [], ...body] = gap < 0 ? [] : lines.slice(gap + 1).map(cellsOf);
  const first = /^Showing (\d+)-\d+ of \d+\./.exec(lines.at(-1) ?? '')?.[1];
  const rows = first === undefined ? body : body.slice(0, -1);
  if (rows.some((row) => row.length !== columns.length)) return undefined;
  return {
    kind: 'table',
    statement,
    columns,
    rows: rows.map((row) => row.map(valueOf)),
    total,
    offset: Number(first ?? 1) - 1,
    notes: heading.filter((line) => line !== countLine),
  };
}

function cellsOf(line: string): string[] {
  return line.split(SEPARATOR).map((cell) => cell.replaceAll('\\|', '|'));
}

function valueOf(text: string): Cell {
  if (text === NULL) return null;
  return Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}
