/** The thread that holds the SQL tables, built to `dist/sql-worker.js`. It reads no file but SQLite's own. */
import initializeSqlite from '@sqlite.org/sqlite-wasm';
import { serveParentThread } from '../../../base/workerThread';
import type { Params } from '../../../protocol/rpc';
import type { RunParams, SqlProtocol, StatementFailure } from '../protocol';
import { SqlDatabase } from './database';
import { hintsFor } from './hints';

// SQLite would also print each failed statement, which the caller reports in its own words.
Object.assign(globalThis, { sqlite3ApiConfig: { warn: () => undefined } });
const ready = initializeSqlite().then((sqlite) => new SqlDatabase(sqlite));

async function attempt<Result>(work: (database: SqlDatabase) => Result): Promise<Result | StatementFailure> {
  const database = await ready;
  try {
    return work(database);
  } catch (error) {
    return database.failureOf(error);
  }
}

serveParentThread<SqlProtocol>({
  async start() {
    await ready;
    return null;
  },

  plan(params) {
    const { statement } = params as Params<SqlProtocol, 'plan'>;
    return attempt((database) => ({ tables: database.tablesReadBy(statement) }));
  },

  fill(params) {
    const { table, json } = params as Params<SqlProtocol, 'fill'>;
    return attempt((database) => {
      database.fill(table, json);
      return null;
    });
  },

  run: (params) => attempt((database) => database.run(params as RunParams)),

  async hints(params) {
    const { statement, tables, explainsEmptyResult } = params as Params<SqlProtocol, 'hints'>;
    return hintsFor(await ready, statement, tables, explainsEmptyResult);
  },
});
