/** Runs one statement: fills the tables that it reads if they are out of date, and holds it to the limits. */
import type { ModelContext } from '../../analysis/modelContext';
import { settlesWithin } from '../../base/deadline';
import { WorkerStoppedError } from '../../base/workerThread';
import { QueryError } from '../errors';
import { explainFailure } from './explainFailure';
import {
  MAX_MEMORY_BYTES,
  MAX_STATEMENT_MS,
  type RunParams,
  type StatementFailure,
  type StatementRows,
} from './protocol';
import { tableContent } from './tableContent';
import { CODE_TABLES, type TableName } from './tables';
import { withSqlThread, type SqlThread } from './threadPool';
import { isOneOf, tokensWithoutComments } from './tokens';

/** SQLite stops a statement between two steps. One that is stuck inside a step loses its thread this much later. */
const GRACE_MS = 500;
const MAX_STATEMENT_LENGTH = 1_000_000;
const TIMED_OUT: StatementFailure = { failure: 'time', message: '' };

export interface StatementRequest extends RunParams {
  /** False for a rule, whose empty result needs no explaining. */
  expectsRows: boolean;
}

export interface StatementResult extends StatementRows {
  /** Values that the statement looks for and the tables lack. */
  hints: string[];
  /** What the tables that it read leave out. */
  notes: string[];
  /** Whether it read a table of the code, some of which is not checked out. */
  isPartial: boolean;
}

/** Rejects with a `QueryError`, or with the reason of the context's signal. */
export async function runStatement(
  context: ModelContext,
  params: StatementRequest,
): Promise<StatementResult> {
  requireOneStatement(params.statement);
  try {
    return await withSqlThread((thread) => runOn(thread, context, params));
  } catch (error) {
    if (!(error instanceof WorkerStoppedError)) throw error;
    throw new QueryError(
      'failure',
      `The SQL engine stopped (${error.message}). Try again, with a simpler statement if it recurs.`,
    );
  }
}

async function runOn(
  thread: SqlThread,
  context: ModelContext,
  params: StatementRequest,
): Promise<StatementResult> {
  const { statement } = params;
  const { signal } = context;
  const requireSuccess = async <Result extends object>(request: Promise<Result | StatementFailure>) => {
    const result = (await withinTime(thread, request)) ?? TIMED_OUT;
    if (!isFailure(result)) return result;
    // WebAssembly never gives memory back.
    if (result.failure === 'memory' || result.failure === 'time') thread.dispose();
    throw explainFailure(result, statement, context.model);
  };

  await thread.request('start', {});
  const { tables: named } = await requireSuccess(thread.request('plan', { statement }, signal));
  const tables = withTablesForHints(named);
  const gaps = await fillTables(thread, context, tables, named);
  const result = await requireSuccess(thread.request('run', params, signal));
  const hints = await withinTime(
    thread,
    thread.request(
      'hints',
      { statement, tables, explainsEmptyResult: result.total === 0 && params.expectsRows },
      signal,
    ),
  );
  return { ...result, hints: hints ?? [], ...gaps };
}

/** Hints tell a mistyped id or path from a true one by `elements` and `files`. */
function withTablesForHints(named: readonly TableName[]): TableName[] {
  const tables = new Set(named);
  if (named.length > 0) tables.add('elements');
  if (CODE_TABLES.some((table) => tables.has(table))) tables.add('files');
  return [...tables];
}

/** Returns what the tables that the statement names leave out. */
async function fillTables(
  thread: SqlThread,
  context: ModelContext,
  tables: readonly TableName[],
  named: readonly TableName[],
): Promise<Pick<StatementResult, 'notes' | 'isPartial'>> {
  const notes = new Set<string>();
  let isPartial = false;
  for (const table of tables) {
    const content = await tableContent(table, context);
    if (named.includes(table)) for (const note of content.notes ?? []) notes.add(note);
    if (content.isPartial) isPartial = true;
    const filled = thread.versions.get(table);
    if (
      filled?.length === content.version.length &&
      filled.every((part, index) => part === content.version[index])
    )
      continue;
    const failure = await thread.request('fill', { table, json: JSON.stringify(await content.rows()) });
    if (failure) {
      thread.dispose();
      const limit = `${MAX_MEMORY_BYTES / 2 ** 20} MB`;
      throw new QueryError(
        'failure',
        `The table ${table} could not be filled (${failure.message}). The tables together are limited to ${limit}.`,
      );
    }
    thread.versions.set(table, content.version);
  }
  return { notes: [...notes], isPartial };
}

/** Returns undefined if the request overran. That, or a cancellation, ends the thread, which may still be working. */
async function withinTime<Result>(thread: SqlThread, request: Promise<Result>): Promise<Result | undefined> {
  try {
    // In two waits, so that an answer which came while this thread was busy is read before the second ends.
    const isSettled =
      (await settlesWithin(request, MAX_STATEMENT_MS)) || (await settlesWithin(request, GRACE_MS));
    if (isSettled) return await request;
  } catch (error) {
    thread.dispose();
    throw error;
  }
  thread.dispose();
  return undefined;
}

function isFailure(result: object): result is StatementFailure {
  return 'failure' in result;
}

/** SQLite would run the first statement, or the text before a NUL, and drop the rest without a word. */
function requireOneStatement(statement: string): void {
  if (statement.length > MAX_STATEMENT_LENGTH)
    throw new QueryError('usage', 'The statement is longer than 1 MB, which is the limit. Shorten it.');
  if (statement.includes('\0'))
    throw new QueryError('usage', 'The statement holds a NUL character. Remove it.');
  const tokens = tokensWithoutComments(statement);
  const last = tokens.findLastIndex((token) => !isOneOf(token, ';'));
  if (last < 0)
    throw new QueryError('usage', 'There is no statement. Give one, such as: SELECT id FROM elements');
  if (tokens.slice(0, last).some((token) => isOneOf(token, ';')))
    throw new QueryError('usage', 'Give one statement at a time. To join the rows of two, use UNION ALL.');
}
