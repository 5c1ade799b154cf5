/** The model as a tree. Elements come one type at a time, so that its size does not matter. */
import { groupBy } from '../../base/collections';
import type { Model } from '../../model/model';
import { refOf, type Element } from '../../model/types';
import type { ModelContext } from '../../analysis/modelContext';

export type Outline = ReturnType<typeof outline>;
export type ElementEntry = ReturnType<typeof elementsOfType>[number];

export function outline({ model }: ModelContext) {
  return {
    name: model.name,
    elements: model.elements.length,
    layers: model.layers.flatMap(({ id, title, purpose }) => {
      const members = membersOf(model, id);
      const types = [...groupBy(members, (element) => element.type)]
        .map(([type, elements]) => ({ type, ...counts(elements) }))
        .sort((a, b) => a.type.localeCompare(b.type));
      return members.length > 0 ? { id, title, purpose, types, ...counts(members) } : [];
    }),
    changesets: model.changesets
      .map(({ id, name, status, description }) => ({
        id,
        name,
        status,
        description,
        active: id === model.applied?.id,
      }))
      .sort(
        (a, b) =>
          Number(b.active) - Number(a.active) ||
          Number(b.status === 'staged') - Number(a.status === 'staged'),
      ),
  };
}

export function elementsOfType({ model }: ModelContext, { layer, type }: { layer: string; type: string }) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return membersOf(model, layer)
    .filter((element) => element.type === type)
    .map((element) => ({
      ...refOf(element),
      hasSource: element.sources.length + element.sourceHints.length > 0,
    }))
    .sort((a, b) => compare(a.name, b.name));
}

function membersOf(model: Model, layer: string): Element[] {
  return [...model.inLayer(layer), ...model.removed.filter((element) => element.layer === layer)];
}

/** An element that is staged for deletion is listed, but not counted. */
function counts(elements: Element[]) {
  return {
    count: elements.filter((element) => element.staged !== 'deleted').length,
    staged: elements.filter((element) => element.staged).length,
  };
}
