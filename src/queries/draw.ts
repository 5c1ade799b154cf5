/** Runs a query for the chat: its text for the agent, and a view of the same data for the user. */
import type { RequestOptions } from '../analysis/modelContext';
import { withSourceStates } from '../analysis/withSourceStates';
import { isRecord } from '../base/collections';
import { clip } from '../base/text';
import type { Model } from '../model/model';
import { FIRST_VIEW_SIZE, MAX_VIEW_SIZE, type ResultView } from '../protocol/resultView';
import type { QueryEntry } from '../protocol/transcript';
import type { ModelLocation } from '../workspace/location';
import type { QueryResult } from './catalogue';
import { parseInput } from './input';
import { execute, requireQuery, resultOf } from './run';
import { viewOf, type QueryView } from './views';
import { modelNotes } from './views/modelNotes';
import { ViewContext } from './views/viewContext';

export interface DrawRequest {
  input: unknown;
  /** The most rows that a group of the view holds. */
  size: number;
}

/** `data` and `text` are those of the input's own page, however large the view. */
export interface DrawnResult extends QueryResult {
  view?: ResultView;
  repair?: QueryEntry['repair'];
}

export async function drawQuery(
  model: Model,
  location: ModelLocation,
  options: RequestOptions,
  name: string,
  request: DrawRequest,
): Promise<DrawnResult> {
  const query = requireQuery(name);
  const parsed = parseInput(query, request.input);
  const queryView = viewOf(query.name);
  if (!queryView || !isRecord(parsed) || typeof parsed.limit !== 'number')
    return resultOf(await execute(model, location, options, query, parsed));

  const limit = Math.max(parsed.limit, viewLimit(queryView, request));
  const run = await execute(model, location, options, query, { ...parsed, limit });
  const { pagedField = 'items' } = queryView;
  const { [pagedField]: items, offset, total } = run.data as Record<string, unknown>;
  const ownPage = Array.isArray(items) ? { [pagedField]: items.slice(0, parsed.limit) } : {};
  const result = resultOf({ ...run, input: parsed, data: { ...run.data, ...ownPage } });

  const drawn = await queryView.draw(run.data, new ViewContext(run.context, parsed as never, request.size));
  const view = { ...drawn, notes: [...drawn.notes, ...modelNotes(run)] };
  if (view.kind === 'groups' && run.past) view.title += `, at ${clip(run.past.at.revision, 40)}`;
  if (view.kind === 'groups' && Array.isArray(items) && items.length < Number(total))
    view.page = { offset: Number(offset), shown: items.length, total: Number(total) };
  return {
    ...result,
    repair: query.traits.repair?.(run.data),
    view: run.query.traits.endsAtCommit?.(run.data) ? view : await withSourceStates(run.context, view),
  };
}

/** A limit that was asked for holds until the user wants more. */
function viewLimit(queryView: QueryView, { input, size }: DrawRequest): number {
  const hasOwnLimit = isRecord(input) && input.limit !== undefined;
  if (hasOwnLimit && size <= FIRST_VIEW_SIZE) return 0;
  return queryView.limit?.(size) ?? MAX_VIEW_SIZE;
}
