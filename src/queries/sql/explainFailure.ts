/** Words a statement's failure: SQLite's message, and what was probably meant. */
import { nearestNames } from '../../base/nearestNames';
import { clip, some } from '../../base/text';
import type { Model } from '../../model/model';
import { layersInUse } from '../../model/spec/usage';
import { QueryError } from '../errors';
import { MAX_MEMORY_BYTES, MAX_STATEMENT_MS, type StatementFailure } from './protocol';
import { columnsOf, signatureOf, TABLE_NAMES } from './tables';
import { tokensWithoutComments } from './tokens';

const NARROW_IT = 'Give each join a condition, and in a recursive query use UNION or a depth limit.';

export function explainFailure(
  { failure, message, functions }: StatementFailure,
  statement: string,
  model: Model,
): QueryError {
  switch (failure) {
    case 'time':
      return new QueryError(
        'failure',
        `The statement was stopped at the time limit of ${MAX_STATEMENT_MS / 1000} seconds. ${NARROW_IT}`,
      );
    case 'memory':
      return new QueryError(
        'failure',
        `The statement was stopped at the memory limit of ${MAX_MEMORY_BYTES / 2 ** 20} MB. Ask for fewer rows or shorter values. ${NARROW_IT}`,
      );
    case 'denied':
      return new QueryError(
        'usage',
        `SQLite: ${clip(message)}. sql is read-only: give one SELECT that reads only these tables.\n${allTables()}`,
      );
    case 'invalid':
      return new QueryError(
        'usage',
        [`SQLite: ${clip(message)}`, ...advice(message, statement, model, functions)].join('\n'),
      );
  }
}

function advice(
  message: string,
  statement: string,
  model: Model,
  functions: readonly string[] = [],
): string[] {
  const [, kind, name = ''] =
    /^no such (table|column|function): "?(?:[^.\s]+\.)*([^"\s]+)/.exec(message) ?? [];
  if (kind === 'table') return [...nearest(name, TABLE_NAMES), allTables()];
  if (kind === 'function') return nearest(name, functions);
  if (kind === undefined) return [];

  const words = new Set(tokensWithoutComments(statement).map(({ value }) => value));
  const tables = TABLE_NAMES.filter((table) => words.has(table));
  const attributes = layersInUse(model).flatMap(({ types }) =>
    types.flatMap((type) => type.attributes.map((each) => each.name)),
  );
  const asAttribute = nearestNames(name, attributes, 3).map((each) => `attributes ->> '${each}'`);
  return [
    ...nearest(name, tables.flatMap(columnsOf)),
    ...(asAttribute.length > 0 ? [`An attribute is read as ${some(asAttribute, 3, ' or ')}.`] : []),
    tables.length > 0 ? tables.map(signatureOf).join('\n') : allTables(),
  ];
}

function nearest(name: string, names: readonly string[]): string[] {
  const found = nearestNames(name, names);
  return found.length > 0 ? [`The nearest are: ${some(found, 5)}.`] : [];
}

function allTables(): string {
  return TABLE_NAMES.map(signatureOf).join('\n');
}
