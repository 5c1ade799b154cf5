/**
 * How the chat draws each query. The views are apart from the catalogue, so that the command and the extension
 * host, which never make one, do not load them.
 */
import type { ResultView } from '../../protocol/resultView';
import type { QueryData, QueryName } from '../catalogue';
import { changesetView } from './changesetView';
import { checkView } from './checkView';
import { diffView } from './diffView';
import { driftView } from './driftView';
import { findView } from './findView';
import { gapsView, listView, searchView, sourceView } from './listViews';
import { overviewView } from './overviewView';
import { pathView } from './pathView';
import { impactView, traceView } from './reachViews';
import { reviewView } from './reviewView';
import { specView } from './specView';
import { sqlView } from './sqlView';
import type { ViewContext } from './viewContext';

export interface QueryView<Data = object> {
  draw(data: Data, view: ViewContext<never>): ResultView | Promise<ResultView>;
  /** The field of the data that `limit` and `offset` page. By default it is `items`. */
  readonly pagedField?: string;
  /** The query's `limit` for a view of `size` rows a group. Without this, the view is made from every item. */
  limit?(size: number): number;
}

/** A proposal has a card of its own, so its query has no view. */
const views: { [Name in QueryName]: QueryView<QueryData<Name>> | undefined } = {
  overview: { draw: overviewView },
  list: { draw: listView },
  find: { draw: findView },
  search: { draw: searchView },
  trace: { draw: traceView },
  impact: { draw: impactView },
  path: { draw: pathView, limit: (size) => Math.ceil(size / 10) },
  source: { draw: sourceView },
  gaps: { draw: gapsView },
  check: { draw: checkView },
  drift: { draw: driftView },
  changeset: { draw: changesetView },
  changes: { draw: reviewView },
  diff: { draw: diffView },
  sql: { draw: sqlView, pagedField: 'rows', limit: (size) => 4 * size },
  spec: { draw: specView, pagedField: 'links' },
  propose: undefined,
  sync: undefined,
  map: undefined,
};

export function viewOf(name: string): QueryView | undefined {
  const table: Record<string, QueryView | undefined> = views;
  return table[name];
}
