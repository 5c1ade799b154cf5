/** Any question of structure, as one read-only SQLite statement over the model and the code. */
import * as z from 'zod/mini';
import { clip, count } from '../../base/text';
import type { Cell } from '../../protocol/resultView';
import { rowsMarkdown } from '../formats/tableFormats';
import { commonInputs, defineQuery, described, text } from '../kit/query';
import { pageText } from '../render/page';
import { CODE_TABLES, signatureOf } from '../sql/tables';

/** The cells of a page share this many characters, though none is cut below `MIN_CELL_LENGTH`. */
const MAX_PAGE_CHARACTERS = 14_000;
const MIN_CELL_LENGTH = 400;

const DESCRIPTION = `Answers any question of structure in one call, by one read-only SQLite SELECT: filters on attributes, counts, joins, matrices, missing links, cycles, code. Prefer it to several other calls.
${signatureOf('elements')}: id is layer.type.slug; type is lower case, as applicationservice; attributes is JSON; file is the model file
${signatureOf('links')}: ends are ids; only one direction is stored
${signatureOf('sources')}: an element's code; file may be a folder; state is ok, file-gone, symbol-gone or unverified
From the code:
${signatureOf('files')}
${signatureOf('symbols')}: name as Class.method
${signatureOf('imports')}: target is a repository file, package an outside one; the other is NULL
${signatureOf('code_links')}: element to element
overview lists the attributes and the type, predicate, type triples in use. If unsure of a predicate or direction, select it rather than filter on it. Examples:
SELECT id FROM elements WHERE type='applicationservice' AND attributes->>'serviceType' IS NOT 'synchronous'
SELECT e.id, group_concat(l.predicate||' '||l.source) FROM elements e LEFT JOIN links l ON l.target=e.id AND l.source LIKE 'testing.%' WHERE e.type='requirement' GROUP BY 1
WITH RECURSIVE r(a,b) AS (SELECT source,target FROM links UNION SELECT a,target FROM r JOIN links ON source=b) SELECT a FROM r WHERE a=b
SELECT DISTINCT s.element FROM imports i JOIN sources s ON i.file=s.file OR i.file GLOB s.file||'/*' WHERE i.target LIKE '%/store.ts'`;

const NAMES_CODE_TABLE = new RegExp(`\\b(${CODE_TABLES.join('|')})\\b`, 'i');

export const sql = defineQuery({
  name: 'sql',
  summary: 'Any question of structure, in SQL',
  description: DESCRIPTION,
  schema: z.strictObject({ statement: described(text(), 'One SELECT'), ...commonInputs(200) }),
  positional: ['statement'],
  examples: [
    '"SELECT layer, count(*) FROM elements GROUP BY layer"',
    `"SELECT source FROM links WHERE predicate = 'mitigates'"`,
  ],

  async run(context, { statement, limit, offset }) {
    // Loaded here, so that other queries start without the thread's plumbing.
    const { runStatement } = await import('../sql/runStatement');
    const result = await runStatement(context, { statement, limit, offset, expectsRows: true });
    return { statement, ...result, offset };
  },

  render({ columns, rows, total, offset, hints, notes }) {
    const cellLength = Math.max(
      MIN_CELL_LENGTH,
      Math.floor(MAX_PAGE_CHARACTERS / (columns.length * rows.length || 1)),
    );
    const line = (cells: readonly Cell[]) => cells.map((cell) => cellText(cell, cellLength)).join(' | ');
    return pageText({ total, offset, items: rows }, (shown) => [
      total === 0 ? 'No rows.' : `${count(total, 'row')}.`,
      ...hints,
      ...notes,
      ...(shown.length > 0 ? ['', line(columns), ...shown.map(line)] : []),
    ]);
  },

  traits: {
    readsOnlyModel: true,
    isVerbatim: true,
    formats: { markdown: rowsMarkdown },
    needsCodeIndex: ({ statement }) => (NAMES_CODE_TABLE.test(statement) ? 'optional' : 'none'),
  },
});

function cellText(cell: Cell, maxLength: number): string {
  return typeof cell === 'string' ? clip(cell, maxLength).replaceAll('|', '\\|') : String(cell ?? 'NULL');
}
