/** Points out values that a statement looks for and the tables lack, which make a wrong answer look like a true one. */
import { nearestNames } from '../../../base/nearestNames';
import { clip, some } from '../../../base/text';
import { comparisonsIn, excludingSubqueries, type ColumnComparison } from '../comparisons';
import { columnsOf, type TableName } from '../tables';
import type { SqlDatabase } from './database';

const MAX_CHECKED_VALUES = 30;
const MAX_HINTS = 8;
/** With no more distinct values than this, a hint lists them all. */
const MAX_LISTED_VALUES = 14;
const MAX_CANDIDATES = 20_000;

/** The columns whose values are names. */
const NAME_COLUMNS = new Set([
  ...['id', 'name', 'layer', 'type', 'source', 'predicate', 'target', 'element'],
  ...['file', 'path', 'language', 'kind', 'package'],
]);
const ID_COLUMNS = new Set(['id', 'source', 'target', 'element']);
/** These columns have the same few values in every model, whether or not a row has each one today. */
const FIXED_VALUES = new Map([
  ['via', ['declared', 'inline']],
  ['state', ['ok', 'file-gone', 'symbol-gone', 'unverified']],
]);
/** The values of the column `type` of `json_each`. */
const JSON_TYPE = /^(null|true|false|integer|real|text|array|object)$/;

/** `tables` are those that the statement reads, and are filled. */
export function hintsFor(
  database: SqlDatabase,
  statement: string,
  tables: readonly TableName[],
  explainsEmptyResult: boolean,
): string[] {
  const readsJsonTypes = /jsonb?_(each|tree)/i.test(statement);
  const lookups = comparisonsIn(statement)
    .filter(({ column }) => tables.some((table) => columnsOf(table).includes(column)))
    .flatMap((comparison) =>
      (comparison.values.length > 0 ? comparison.values : [undefined]).map((value) => ({
        comparison,
        value,
      })),
    )
    .filter(
      ({ comparison, value }) =>
        !(readsJsonTypes && comparison.column === 'type' && JSON_TYPE.test(value ?? '')),
    )
    .slice(0, MAX_CHECKED_VALUES);
  const hints = lookups.flatMap(({ comparison, value }) => {
    if (comparison.attribute !== undefined)
      return attributeHint(database, comparison.attribute, comparison, value) ?? [];
    return value === undefined ? [] : (columnHint(database, tables, comparison, value) ?? []);
  });
  const subqueries = excludingSubqueries(statement).slice(0, MAX_HINTS);
  hints.push(...subqueries.flatMap((subquery) => nullHint(database, subquery) ?? []));
  if (hints.length === 0 && explainsEmptyResult) {
    const predicates = lookups.filter(
      ({ comparison }) => comparison.column === 'predicate' && comparison.operator === '=',
    );
    hints.push(...predicates.flatMap(({ value }) => predicateUse(database, value ?? '')));
  }
  return [...new Set(hints)].slice(0, MAX_HINTS);
}

function columnHint(
  database: SqlDatabase,
  tables: readonly TableName[],
  { column, operator }: ColumnComparison,
  value: string,
): string | undefined {
  const fixed = FIXED_VALUES.get(column);
  if (fixed && operator === '=' && !fixed.includes(value))
    return `There is no ${column} ${quote(value)}. The values are: ${fixed.join(', ')}.`;
  if (!NAME_COLUMNS.has(column)) return undefined;

  const selects = tables
    .filter((table) => columnsOf(table).includes(column))
    .map((table) => `SELECT ${column} AS value FROM ${table}`);
  // An element or file that exists and has no row in the table is an answer, and no mistake.
  if (ID_COLUMNS.has(column)) selects.push('SELECT id FROM elements');
  const readsImports = tables.includes('imports') && column === 'target';
  if (tables.includes('files') && (column === 'file' || readsImports)) selects.push('SELECT path FROM files');
  const known = selects.join(' UNION ALL ');
  if (has(database, known, operator, value)) return undefined;

  const [id] = ID_COLUMNS.has(column)
    ? database.values('SELECT id FROM elements WHERE ?1 IN (uuid, name)', [value])
    : [];
  if (typeof id === 'string') return `${column} holds ids, and the id of ${quote(value)} is ${quote(id)}.`;
  const relation = operator === '=' ? '' : ` ${operator}`;
  return `Nothing has the ${column}${relation} ${quote(value)}.${suggestion(database, known, value)}`;
}

function attributeHint(
  database: SqlDatabase,
  attribute: string,
  { operator }: ColumnComparison,
  value: string | undefined,
): string | undefined {
  const name = /^(?:\$\."?)?([\w-]+)"?$/.exec(attribute)?.[1];
  if (name === undefined) return undefined;
  const known = `SELECT attributes ->> '$."${name}"' AS value FROM elements`;
  if (database.values(`SELECT 1 FROM (${known}) WHERE value IS NOT NULL LIMIT 1`).length === 0) {
    const names = 'SELECT key AS value FROM elements, json_each(attributes)';
    return `No element has the attribute ${quote(name)}.${suggestion(database, names, name)}`;
  }
  if (value === undefined || has(database, known, operator, value)) return undefined;
  return `No element's ${name} is${operator === '=' ? '' : ` ${operator}`} ${quote(value)}.${suggestion(database, known, value)}`;
}

function nullHint(database: SqlDatabase, subquery: string): string | undefined {
  const statement = `WITH excluded(value) AS (${subquery}) SELECT 1 FROM excluded WHERE value IS NULL LIMIT 1`;
  try {
    if (database.run({ statement, limit: 1, offset: 0 }).total === 0) return undefined;
  } catch {
    // A subquery that refers to the statement around it cannot run alone.
    return undefined;
  }
  return `NOT IN (${clip(subquery, 120)}) is never true, as that list holds a NULL. Add IS NOT NULL to it.`;
}

/** Shows the types at a predicate's ends, since a link that is followed backwards finds nothing. */
function predicateUse(database: SqlDatabase, predicate: string): string[] {
  const pairs = database.values(
    `SELECT s.type || ' -> ' || t.type FROM links JOIN elements s ON s.id = source JOIN elements t ON t.id = target
     WHERE predicate = ? GROUP BY 1 ORDER BY count(*) DESC`,
    [predicate],
  );
  return pairs.length === 0
    ? []
    : [`${quote(predicate)} is used, source -> target, for: ${some(pairs.map(String), 8)}.`];
}

/** `known` selects a column `value`. */
function has(
  database: SqlDatabase,
  known: string,
  operator: ColumnComparison['operator'],
  value: string,
): boolean {
  return database.values(`SELECT 1 FROM (${known}) WHERE value ${operator} ? LIMIT 1`, [value]).length > 0;
}

function suggestion(database: SqlDatabase, known: string, value: string): string {
  const query = `SELECT DISTINCT value FROM (${known}) WHERE value IS NOT NULL LIMIT ${MAX_CANDIDATES}`;
  const candidates = database.values(query).map(String);
  if (candidates.length === 0) return '';
  if (candidates.length <= MAX_LISTED_VALUES)
    return ` In use: ${candidates.map((each) => clip(each, 80)).join(', ')}.`;
  const nearest = nearestNames(value.replace(/[%*]/g, ''), candidates);
  return nearest.length === 0 ? '' : ` The nearest are: ${some(nearest, 5)}.`;
}

function quote(value: string): string {
  return `'${clip(value, 160)}'`;
}
