/** Checks what a changeset says against what `dr` will do, or did, with it. */
import { attributesOf } from '../attributes';
import { fieldsOf, isSameValue } from '../diff';
import type { Model } from '../model';
import type { Element, ElementChange, Row, StagedChange } from '../types';

/**
 * Whether `dr` 0.1.13 would lose this change's new source reference on commit. It stages one under `sourceReference`,
 * and commits only `source_reference`.
 */
export function losesSourceOnCommit(change: StagedChange): boolean {
  if ('row' in change || !change.after) return false;
  const { data } = change.after;
  return (
    'sourceReference' in data &&
    JSON.stringify(data.sourceReference ?? null) !== JSON.stringify(data.source_reference ?? null)
  );
}

/**
 * Says, for each change that today's model does not reflect, how it differs. `replayed` is `today.replay(changeset)`.
 * A change that a later one in the same changeset undoes is judged by their joint result.
 */
export function differencesFromModel(today: Model, replayed: Model): Map<StagedChange, string> {
  const differences = new Map<StagedChange, string>();
  for (const change of replayed.applied?.changes() ?? []) {
    const difference =
      'row' in change
        ? linkDifference(today, replayed, change.row)
        : elementDifference(today, replayed, change);
    if (difference !== undefined) differences.set(change, difference);
  }
  return differences;
}

function elementDifference(today: Model, replayed: Model, change: ElementChange): string | undefined {
  const step = replayed.steps.get(change);
  const touched = step?.after ?? step?.before ?? change.before;
  const findIn = (model: Model) =>
    model.resolve(touched?.uuid ?? change.id) ?? model.resolve(touched?.id ?? change.id);
  const expected = findIn(replayed);
  const actual = findIn(today);
  if (!expected) return actual && 'it is still in the model';
  if (!actual) return 'it is not in the model';
  const found = contentOf(step?.before);
  const left = contentOf(step?.after);
  const wanted = contentOf(expected);
  const present = contentOf(actual);
  // Only what this change set is compared, so what the element has gained since contradicts nothing.
  const fields = [...new Set([...found.keys(), ...left.keys()])].filter(
    (field) =>
      !isSameValue(found.get(field), left.get(field)) && !isSameValue(wanted.get(field), present.get(field)),
  );
  return fields.length > 0 ? `the model has other values for ${fields.join(', ')}` : undefined;
}

/** An element's fields under names that are the same in every layout, as a changeset and its model can differ in that. */
function contentOf(element: Element | undefined): Map<string, unknown> {
  if (!element) return new Map();
  return new Map([
    ...Object.entries(attributesOf(element)).filter(([key]) => key !== 'elementId'),
    ['name', element.name],
    ['description', element.description],
    ['source files', fieldsOf(element).get('source files')],
  ]);
}

function linkDifference(today: Model, replayed: Model, row: Row): string | undefined {
  const isExpected = hasLink(replayed, row);
  if (isExpected === hasLink(today, row)) return undefined;
  return isExpected ? 'this link is not in the model' : 'this link is still in the model';
}

function hasLink(model: Model, { source, predicate, target }: Row): boolean {
  const from = model.resolve(source)?.id ?? source;
  const to = model.resolve(target)?.id ?? target;
  const candidates = model.resolve(from)
    ? model.linksOf(from)
    : model.resolve(to)
      ? model.linksOf(to)
      : model.links;
  return candidates.some(
    (link) => link.source === from && link.target === to && link.predicate === predicate,
  );
}
