/** The rows of each table. */
import type { ModelContext } from '../../analysis/modelContext';
import { attributesOf } from '../../model/attributes';
import type { Model } from '../../model/model';
import type { Cell } from '../../protocol/resultView';
import { QueryError } from '../errors';
import type { TableName } from './tables';

export interface TableContent {
  /** While this is the same value, so are the rows. */
  version: unknown;
  /** In the order of the table's columns. */
  rows(): Cell[][];
  /** What the table leaves out. */
  notes?: string[];
}

export async function tableContent(table: TableName, context: ModelContext): Promise<TableContent> {
  const { model } = context;
  switch (table) {
    case 'elements':
      return { version: model, rows: () => elementRows(model) };
    case 'links':
      return { version: model, rows: () => linkRows(model) };
    default:
      throw new QueryError('failure', `The table ${table} needs the code index.`);
  }
}

function elementRows({ elements }: Model): Cell[][] {
  return elements.map((element) => [
    element.id,
    element.uuid ?? null,
    element.name,
    element.layer,
    element.type,
    element.description,
    JSON.stringify(attributesOf(element)),
    element.staged ?? null,
    element.file,
    element.line,
  ]);
}

/** A link that is both declared and written inline has one row, the declared one, so that a join counts it once. */
function linkRows({ links }: Model): Cell[][] {
  const rows = new Map<string, Cell[]>();
  for (const { source, predicate, target, via, staged } of links) {
    const key = `${source}\n${predicate}\n${target}`;
    if (!rows.has(key)) rows.set(key, [source, predicate, target, via, staged ?? null]);
  }
  return [...rows.values()];
}
