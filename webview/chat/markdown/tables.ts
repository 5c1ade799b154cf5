/** Lays out an answer's tables: a column of ids beside their names is folded into the names, and prose gets room. */
import type { Token } from 'markdown-it';
import {
  linkAround,
  type Range,
  type RunPosition,
  type TextRun,
} from '../../../src/protocol/references/textRuns';
import { tokenText } from '../../../src/protocol/references/markdown';
import { isSameName } from './repeatedNames';
import type { Span } from './spans';
import { elementOf } from './wording';

export interface TableLayout {
  /** The tokens of the columns that are not drawn. */
  omitted: Set<Token>;
  /** The spans of each row. */
  spans: Map<TextRun, Span[]>;
  /** For the opening tokens of tables and cells. */
  attributes: Map<Token, { 'data-label'?: string; 'data-prose'?: true; 'data-stacks'?: true }>;
}

interface Cell extends Range {
  run: TextRun;
  /** Its opening token, its text and its closing token. */
  tokens: [Token, ...Token[]];
}

/** A cell with more text than this gets a wide column. */
const MAX_SHORT_CELL_LENGTH = 32;
/** In a narrow view, this many columns leave no room for prose, so each row is drawn as a block. */
const MIN_STACKED_COLUMNS = 3;
const ID_HEADING = /^(?:\w+ )?(?:id|uuid|identifier)s?$/i;

/** `isGrowing` is true while the last row may be incomplete. */
export function layOutTables(
  tokens: Token[],
  positions: Map<Token, RunPosition>,
  find: (run: TextRun) => Span[],
  isGrowing: boolean,
): TableLayout {
  const layout: TableLayout = { omitted: new Set(), spans: new Map(), attributes: new Map() };
  for (const [table, [head = [], ...body]] of tablesIn(tokens, positions)) {
    for (const [first] of [head, ...body]) if (first) layout.spans.set(first.run, find(first.run));
    const columns = [...head.keys()].filter((column) => !foldIds(body, column, layout, isGrowing));
    for (const row of [head, ...body]) {
      const folded = row.filter((_, column) => !columns.includes(column));
      for (const token of folded.flatMap((cell) => cell.tokens)) layout.omitted.add(token);
    }
    for (const row of body) {
      for (const [column, cell] of row.entries()) {
        const heading = head[column];
        const label = heading && textOf(heading);
        if (ID_HEADING.test(label ?? '')) keepIds(cell, layout);
        const isProse = drawnLength(cell, layout) > MAX_SHORT_CELL_LENGTH && columns.includes(column);
        layout.attributes.set(cell.tokens[0], { 'data-label': label, 'data-prose': isProse || undefined });
        if (isProse && columns.length >= MIN_STACKED_COLUMNS)
          layout.attributes.set(table, { 'data-stacks': true });
      }
    }
  }
  return layout;
}

function tablesIn(tokens: Token[], positions: Map<Token, RunPosition>): Map<Token, Cell[][]> {
  const tables = new Map<Token, Cell[][]>();
  let rows: Cell[][] = [];
  for (const [index, token] of tokens.entries()) {
    if (token.type === 'table_open') {
      rows = [];
      tables.set(token, rows);
    }
    if (token.type === 'tr_open') rows.push([]);
    if (token.type !== 'th_open' && token.type !== 'td_open') continue;
    const [text, closing] = tokens.slice(index + 1, index + 3);
    const position = text && positions.get(text);
    if (!position || !closing) continue;
    const { run, offset } = position;
    const length = (text.children ?? []).map(tokenText).join('').length;
    rows.at(-1)?.push({ run, start: offset, end: offset + length, tokens: [token, text, closing] });
  }
  return tables;
}

/**
 * Where a cell of this column is an id whose name fills another cell of the row, that name becomes the link and the
 * id stays as written. Returns true if that holds for every row, so that the column says nothing more.
 */
function foldIds(body: Cell[][], column: number, { spans }: TableLayout, isGrowing: boolean): boolean {
  let folded = 0;
  let others = 0;
  for (const row of body) {
    const cell = row[column];
    const inRow = (cell && spans.get(cell.run)) ?? [];
    const id = inRow.find(({ start, end }) => start === cell?.start && end === cell.end);
    const element = id && elementOf(id);
    const nameCell = element && row.find((other) => isPlainName(other, element.name, inRow));
    if (id && nameCell && !linkAround(nameCell.run, id)) {
      const name = {
        ...id,
        start: nameCell.start,
        end: nameCell.end,
        words: id.isPending ? textOf(nameCell) : id.words,
      };
      const changed = [...inRow.filter((span) => span !== id), name, { ...id, words: undefined }];
      spans.set(
        nameCell.run,
        changed.sort((a, b) => a.start - b.start),
      );
      folded++;
    } else if (!id?.isPending && !(isGrowing && row === body.at(-1))) {
      others++;
    }
  }
  return folded > 0 && others === 0;
}

/** Under the heading "Id", a name would be false. */
function keepIds(cell: Cell, { spans }: TableLayout): void {
  const asWritten = (span: Span) =>
    span.start === cell.start && span.end === cell.end ? { ...span, words: undefined } : span;
  spans.set(cell.run, (spans.get(cell.run) ?? []).map(asWritten));
}

function isPlainName(cell: Cell, name: string, spans: Span[]): boolean {
  const isTaken = spans.some(({ start, end }) => start < cell.end && cell.start < end);
  return isSameName(textOf(cell), name) && !isTaken && linkAround(cell.run, cell) === undefined;
}

function drawnLength(cell: Cell, { spans }: TableLayout): number {
  const inCell = (spans.get(cell.run) ?? []).filter(
    ({ start, end }) => start >= cell.start && end <= cell.end,
  );
  const saved = inCell.map(({ start, end, words }) => (words === undefined ? 0 : end - start - words.length));
  return saved.reduce((length, each) => length - each, cell.end - cell.start);
}

function textOf({ run, start, end }: Cell): string {
  return run.text.slice(start, end);
}
