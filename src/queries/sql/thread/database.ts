/** An SQLite database in memory, on which a user's statement can only read the tables, and only for so long. */
import type { Database, PreparedStatement, Sqlite3Static, SqlValue } from '@sqlite.org/sqlite-wasm';
import { errorMessage } from '../../../base/errors';
import type { Cell } from '../../../protocol/resultView';
import {
  MAX_MEMORY_BYTES,
  MAX_STATEMENT_MS,
  type RunParams,
  type StatementFailure,
  type StatementRows,
} from '../protocol';
import { columnsOf, isTableName, TABLE_NAMES, TABLES, type TableName } from '../tables';

/** How many instructions of SQLite run between two looks at the clock. */
const INSTRUCTIONS_PER_CHECK = 2000;
/** A page is copied twice on its way to the caller, outside SQLite's own limit. */
const MAX_PAGE_BYTES = MAX_MEMORY_BYTES / 4;
/** What a cell takes besides its text. */
const CELL_BYTES = 16;
const JSON_TABLE_FUNCTION = /^jsonb?_(each|tree)$/i;
const INTERNAL_TABLE = /^(sqlite_|pragma_|(dbstat|bytecode|tables_used)$)/i;

class LimitError extends Error {
  constructor(readonly limit: 'time' | 'memory') {
    super(limit);
  }
}

export class SqlDatabase {
  private readonly db: Database;
  /** While true, the authorizer allows nothing but reading. */
  private isRestricted = false;
  private wasDenied = false;
  private deadline = Infinity;

  constructor(private readonly sqlite: Sqlite3Static) {
    this.db = new sqlite.oo1.DB(':memory:');
    this.db.exec(`PRAGMA hard_heap_limit = ${MAX_MEMORY_BYTES}; PRAGMA temp_store = MEMORY`);
    for (const table of TABLE_NAMES) this.createTable(table, '[]');
    // SQLite sets up a table-valued function on its first use, by steps that the authorizer would deny.
    this.db.exec("SELECT 1 FROM json_each('[]'), json_tree('[]'), jsonb_each('[]'), jsonb_tree('[]')");
    this.db.createFunction('regexp', (_, pattern, value) => matches(pattern, value), {
      arity: 2,
      deterministic: true,
    });
    sqlite.capi.sqlite3_set_authorizer(
      this.db,
      (_, action, table, column) => this.authorize(action, table, column),
      0,
    );
    sqlite.capi.sqlite3_progress_handler(
      this.db,
      INSTRUCTIONS_PER_CHECK,
      () => Number(performance.now() > this.deadline),
      0,
    );
  }

  fill(table: TableName, json: string): void {
    this.db.exec(`DROP TABLE IF EXISTS ${table}`);
    this.createTable(table, json);
  }

  /** The authorizer is not told of a table that is only joined by `USING`, so this reads the compiled program. */
  tablesReadBy(statement: string): TableName[] {
    this.withStatement(statement, () => undefined);
    const query = 'SELECT DISTINCT s.tbl_name FROM tables_used(?) u JOIN sqlite_schema s ON s.name = u.name';
    return this.values(query, [statement]).map(String).filter(isTableName);
  }

  /** Runs to the last row, to count them, and keeps those of the page. */
  run({ statement, limit, offset }: RunParams): StatementRows {
    return this.withStatement(statement, (prepared) => {
      const columns = prepared.getColumnNames();
      const rows: Cell[][] = [];
      let total = 0;
      let bytes = 0;
      while (prepared.step()) {
        total++;
        if (total <= offset || rows.length === limit) continue;
        const row = prepared.get([]).map(toCell);
        for (const cell of row) bytes += CELL_BYTES + (typeof cell === 'string' ? cell.length : 0);
        if (bytes > MAX_PAGE_BYTES) throw new LimitError('memory');
        rows.push(row);
      }
      return { columns, rows, total };
    });
  }

  /** The first column of one of DrBot's own queries, which nothing restricts. */
  values(query: string, parameters: readonly string[] = []): SqlValue[] {
    return this.db.selectValues(query, parameters.length > 0 ? parameters : undefined);
  }

  /** Describes what `tablesReadBy` or `run` threw. */
  failureOf(error: unknown): StatementFailure {
    const { capi, SQLite3Error, WasmAllocError } = this.sqlite;
    const code = error instanceof SQLite3Error ? error.resultCode : undefined;
    const message = errorMessage(error).replace(/^\w+: sqlite3 result code \d+: /, '');
    if (error instanceof LimitError) return { failure: error.limit, message };
    if (code === capi.SQLITE_INTERRUPT) return { failure: 'time', message };
    if (code === capi.SQLITE_NOMEM || code === capi.SQLITE_TOOBIG || error instanceof WasmAllocError)
      return { failure: 'memory', message };
    if (this.wasDenied) return { failure: 'denied', message };
    if (!message.startsWith('no such function')) return { failure: 'invalid', message };
    return {
      failure: 'invalid',
      message,
      functions: this.values('SELECT name FROM pragma_function_list').map(String),
    };
  }

  private withStatement<Result>(statement: string, use: (prepared: PreparedStatement) => Result): Result {
    let prepared: PreparedStatement | undefined;
    this.isRestricted = true;
    this.wasDenied = false;
    this.deadline = performance.now() + MAX_STATEMENT_MS;
    try {
      prepared = this.db.prepare(statement);
      // VACUUM and a few others compile without asking the authorizer.
      this.wasDenied = prepared.columnCount === 0 || !this.sqlite.capi.sqlite3_stmt_readonly(prepared);
      if (this.wasDenied) throw new Error('not authorized');
      if (prepared.parameterCount > 0)
        throw new Error('parameters have no values here: write each value in its place');
      return use(prepared);
    } finally {
      prepared?.finalize();
      this.isRestricted = false;
      this.deadline = Infinity;
    }
  }

  private authorize(action: number, table: string | 0, column: string | 0): number {
    const { SQLITE_OK, SQLITE_DENY, SQLITE_SELECT, SQLITE_RECURSIVE, SQLITE_FUNCTION, SQLITE_READ } =
      this.sqlite.capi;
    if (!this.isRestricted) return SQLITE_OK;
    if (action === SQLITE_SELECT || action === SQLITE_RECURSIVE || action === SQLITE_FUNCTION)
      return SQLITE_OK;
    if (action === SQLITE_READ && isReadable(String(table), Boolean(column))) return SQLITE_OK;
    this.wasDenied = true;
    return SQLITE_DENY;
  }

  /** Indexes are quicker to build after the rows, and their statistics let the planner order joins. */
  private createTable(table: TableName, json: string): void {
    const { columns, indexes } = TABLES[table];
    const cells = columnsOf(table).map((_, index) => `value ->> ${index}`);
    this.db.exec(`CREATE TABLE ${table} (${columns.join(', ')})`);
    this.db.exec(`INSERT INTO ${table} SELECT ${cells.join(', ')} FROM jsonb_each(?)`, { bind: [json] });
    indexes.forEach((indexed, number) =>
      this.db.exec(`CREATE INDEX ${table}_${number} ON ${table} (${indexed})`),
    );
    this.db.exec(`ANALYZE ${table}`);
  }
}

/** A table that is only counted comes with no column, and may be one that the statement defines by `WITH`. */
function isReadable(table: string, hasColumn: boolean): boolean {
  if (isTableName(table) || JSON_TABLE_FUNCTION.test(table)) return true;
  return !hasColumn && !INTERNAL_TABLE.test(table);
}

function matches(pattern: SqlValue, value: SqlValue): number | null {
  if (pattern === null || value === null) return null;
  return Number(new RegExp(String(toCell(pattern))).test(String(toCell(value))));
}

/** A value that JSON cannot hold becomes text. */
function toCell(value: SqlValue): Cell {
  if (value === null || typeof value === 'string') return value;
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (typeof value === 'bigint') return String(value);
  const bytes = new Uint8Array(value as Uint8Array);
  if (bytes.length * 2 > MAX_PAGE_BYTES) throw new LimitError('memory');
  return `x'${Buffer.from(bytes).toString('hex')}'`;
}
