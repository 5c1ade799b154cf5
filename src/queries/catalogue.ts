/** The one list of queries. Tools, slash commands, the CLI and the MCP server are all made from it. */
import { changes } from './definitions/changes';
import { changeset } from './definitions/changeset';
import { check } from './definitions/check';
import { diff } from './definitions/diff';
import { drift } from './definitions/drift';
import { find } from './definitions/find';
import { gaps } from './definitions/gaps';
import { impact } from './definitions/impact';
import { list } from './definitions/list';
import { map } from './definitions/map';
import { overview } from './definitions/overview';
import { path } from './definitions/path';
import { propose } from './definitions/propose';
import { search } from './definitions/search';
import { source } from './definitions/source';
import { spec } from './definitions/spec';
import { sql } from './definitions/sql';
import { sync } from './definitions/sync';
import { trace } from './definitions/trace';
import type { Query } from './kit/query';

export { inputFromLine, inputFromWords, splitWords, usageOf } from './input';
export type { Query } from './kit/query';

const queries = [
  overview,
  list,
  find,
  search,
  trace,
  impact,
  path,
  source,
  gaps,
  check,
  drift,
  changeset,
  changes,
  diff,
  sql,
  spec,
  propose,
  sync,
  map,
] as const;

/** Everything but `run` is usable without a model. */
export const catalogue: readonly Query[] = queries;

export function queryNamed(name: string): Query | undefined {
  return catalogue.find((query) => query.name === name);
}

export type QueryName = (typeof queries)[number]['name'];

/** A query's JSON result. `activeChangeset` is the changeset that was applied for it, if any. */
export type QueryData<Name extends string> = (Name extends QueryName
  ? Awaited<ReturnType<Extract<(typeof queries)[number], { name: Name }>['run']>>
  : object) & { activeChangeset: { id: string; name: string } | null };

export interface QueryResult<Name extends string = string> {
  data: QueryData<Name>;
  /** At most 16 kB, and free of control characters. */
  text: string;
}
