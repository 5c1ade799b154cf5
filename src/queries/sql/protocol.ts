/** What passes between `threadPool.ts` and the thread that holds the database. */
import type { Cell } from '../../protocol/resultView';
import type { TableName } from './tables';

export const MAX_STATEMENT_MS = 2000;
/** It covers the tables and a statement's working memory together. */
export const MAX_MEMORY_BYTES = 256 * 1024 * 1024;

export interface StatementFailure {
  /** `invalid`: SQLite refused the statement. `denied`: it does more than read the tables. */
  failure: 'invalid' | 'denied' | 'time' | 'memory';
  /** SQLite's own. */
  message: string;
  /** With `no such function`, the functions that there are. */
  functions?: string[];
}

export interface StatementRows {
  columns: string[];
  /** The rows of the page. */
  rows: Cell[][];
  total: number;
}

export interface RunParams {
  statement: string;
  limit: number;
  offset: number;
}

export interface SqlProtocol {
  requests: {
    /** Answers once SQLite is loaded. */
    start: { params: Record<string, never>; result: null };
    /** Checks a statement, and says which tables it reads. */
    plan: { params: { statement: string }; result: { tables: TableName[] } | StatementFailure };
    /** Replaces a table's rows. They travel as the JSON of `Cell[][]`, which SQLite reads by itself. */
    fill: { params: { table: TableName; json: string }; result: StatementFailure | null };
    run: { params: RunParams; result: StatementRows | StatementFailure };
    /** A sentence for each value that the statement looks for and the tables lack. */
    hints: {
      params: { statement: string; tables: TableName[]; explainsEmptyResult: boolean };
      result: string[];
    };
  };
  notifications: Record<string, never>;
}
