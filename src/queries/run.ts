/** Runs one query of the catalogue against a loaded model. */
import { isRecord } from '../base/collections';
import type { Model } from '../model/model';
import type { ModelLocation } from '../workspace/location';
import { catalogue, queryNamed, type QueryResult } from './catalogue';
import { createContext, type RequestOptions } from '../analysis/modelContext';
import { QueryError } from './errors';
import { parseInput } from './input';
import { requireCodeIndex } from './kit/requireCodeIndex';
import { withinBudget } from './render/page';
import { clip, count, printable } from '../base/text';

export async function runQuery(
  projected: Model,
  location: ModelLocation,
  options: RequestOptions,
  name: string,
  given: unknown,
): Promise<QueryResult> {
  const query = queryNamed(name);
  if (!query)
    throw new QueryError(
      'usage',
      `There is no query "${clip(name, 80)}". The queries are: ${catalogue.map((each) => each.name).join(', ')}.`,
    );
  const input = parseInput(query, given);
  const model = isRecord(input) && input.base === true ? projected.base : projected;
  const need = query.traits.needsCodeIndex(input);
  const context = createContext(
    model,
    location,
    need === 'awaited' ? { ...options, waitsForCodeIndex: true } : options,
  );
  if (need === 'required' || need === 'awaited') await requireCodeIndex(context);
  const data = await query.run(context, input);
  const { omitsNotes } = query.traits;
  const text = [
    ...(omitsNotes.includes('changeset') ? [] : changesetNote(model)),
    ...(omitsNotes.includes('damage') ? [] : damageNote(model)),
    query.render(data, input),
  ].join('\n');
  const activeChangeset = model.applied ? { id: model.applied.id, name: model.applied.name } : null;
  return { data: { ...data, activeChangeset }, text: withinBudget(printable(text)) };
}

function changesetNote({ activeChangeset, applied }: Model): string[] {
  if (!activeChangeset) return [];
  const name = `active changeset "${clip(activeChangeset.name, 80)}"`;
  return [
    applied ? `(With the ${name} applied; "base" leaves it out.)` : `(The base model, without the ${name}.)`,
  ];
}

function damageNote({ damagedFiles }: Model): string[] {
  return damagedFiles.length === 0
    ? []
    : [
        `(${count(damagedFiles.length, 'model file')} could not be read in full, so this may be incomplete; check says why.)`,
      ];
}
