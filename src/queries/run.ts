/** Runs one query of the catalogue against a loaded model. */
import { isRecord } from '../base/collections';
import type { Model } from '../model/model';
import type { ModelLocation } from '../workspace/location';
import { catalogue, queryNamed, type Query, type QueryResult } from './catalogue';
import { createContext, type ModelContext, type RequestOptions } from '../analysis/modelContext';
import { withSourceStates } from '../analysis/withSourceStates';
import { QueryError } from './errors';
import { formatResult, type Format } from './formats/formats';
import { parseInput } from './input';
import { damageNotes } from './kit/damage';
import { requireCodeIndex } from './kit/requireCodeIndex';
import { requireModelAt, revisionText } from './kit/revision';
import { vanishedLayerNotes } from './kit/vanished';
import { withinBudget } from './render/page';
import { clip, printable } from '../base/text';

/** A query that has run, before its result is put in any form. */
export interface QueryRun {
  query: Query;
  input: unknown;
  context: ModelContext;
  data: object;
  past: Awaited<ReturnType<typeof requireModelAt>> | undefined;
}

/** With `format`, the result's text is in that form, and is not held to the size of a page. */
export async function runQuery(
  projected: Model,
  location: ModelLocation,
  options: RequestOptions,
  name: string,
  given: unknown,
  format?: Format,
): Promise<QueryResult> {
  const query = requireQuery(name);
  return resultOf(await execute(projected, location, options, query, parseInput(query, given)), format);
}

export function requireQuery(name: string): Query {
  const query = queryNamed(name);
  if (query) return query;
  throw new QueryError(
    'usage',
    `There is no query "${clip(name, 80)}". The queries are: ${catalogue.map((each) => each.name).join(', ')}.`,
  );
}

/** `input` has been parsed. */
export async function execute(
  projected: Model,
  location: ModelLocation,
  options: RequestOptions,
  query: Query,
  input: unknown,
): Promise<QueryRun> {
  const { base, at } = isRecord(input) ? input : {};
  const past = typeof at === 'string' ? await requireModelAt({ location, ...options }, at) : undefined;
  const chosen = past?.model ?? projected;
  const model = base === true ? chosen.base : chosen;
  const need = query.traits.needsCodeIndex(input);
  const context = createContext(
    model,
    location,
    need === 'awaited' ? { ...options, waitsForCodeIndex: true } : options,
    past?.at.commit,
  );
  if (need === 'required' || need === 'awaited') await requireCodeIndex(context);
  const result = await query.run(context, input);
  const data = query.traits.endsAtCommit?.(result) ? result : await withSourceStates(context, result);
  return { query, input, context, data, past };
}

export function resultOf({ query, input, context, data, past }: QueryRun, format?: Format): QueryResult {
  const { model, location } = context;
  const { omitsNotes } = query.traits;
  const isHistorical = query.traits.isHistorical?.(data) ?? false;
  const notes = [
    ...(past ? [`(The model as it was at ${revisionText(past.at)}.)`, ...past.warnings] : []),
    ...(omitsNotes.includes('changeset') ? [] : changesetNote(model)),
    ...(omitsNotes.includes('damage') ? [] : damageNotes(model, past !== undefined)),
    ...(isHistorical ? [] : vanishedLayerNotes(model)),
  ];
  const text = withinBudget(printable([...notes, query.render(data, input)].join('\n')));
  const activeChangeset = model.applied ? { id: model.applied.id, name: model.applied.name } : null;
  return {
    data: isHistorical
      ? { activeChangeset: null, ...data }
      : { ...data, activeChangeset, ...incompleteness(model), ...(past && { at: past.at }) },
    text: format ? formatResult(format, query.traits.formats, data, text, { notes, location }) : text,
  };
}

function changesetNote({ activeChangeset, applied }: Model): string[] {
  if (!activeChangeset) return [];
  const name = `active changeset "${clip(activeChangeset.name, 80)}"`;
  return [
    applied ? `(With the ${name} applied; "base" leaves it out.)` : `(The base model, without the ${name}.)`,
  ];
}

/** What the notes on damage and vanished layers say, for a reader of JSON. */
function incompleteness({ damagedFiles, vanishedLayers }: Model) {
  if (damagedFiles.length + vanishedLayers.length === 0) return {};
  return { incomplete: { damagedFiles, vanishedLayers: vanishedLayers.map(({ layer }) => layer) } };
}
