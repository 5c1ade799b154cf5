/** The system map's overlay for a list of elements, or for a proposal. */
import { clip, count, some } from '../../base/text';
import { layerPrefix } from '../../model/layers';
import type { Model } from '../../model/model';
import type { ElementRef } from '../../protocol/element';
import type { MapChange, MapHighlight, MapLink, MapMark } from '../../protocol/systemMap';

const OUTCOMES = { add: 'added', update: 'updated', delete: 'deleted' } as const;

/** What a proposal would add is not in the model yet, so it is drawn from its id and name. */
export function highlightOverlay(model: Model, { label, ids, changes }: MapHighlight) {
  const changeOf = elementChanges(changes ?? []);
  const marks = new Map<string, MapMark>();
  const absent: ElementRef[] = [];
  const unplaced: string[] = [];
  for (const given of new Set(ids)) {
    const element = model.resolve(given);
    const id = element?.id ?? given;
    const change = changeOf.get(id);
    if (!element) {
      const layer = layerPrefix(id);
      if (layer === undefined) {
        unplaced.push(id);
        continue;
      }
      const [, type = '', ...slug] = id.split('.');
      absent.push({ id, layer, type, name: change?.name ?? slug.join('.') });
    }
    if (change) marks.set(id, { id, label: OUTCOMES[change.op], tone: OUTCOMES[change.op] });
    else if (!element) marks.set(id, { id, label: 'not in the model', tone: 'strong' });
    else if (changes) marks.set(id, { id, label: 'relinked', tone: 'weak' });
    else marks.set(id, { id, label: 'touched', tone: 'strong' });
  }
  const extraLinks = changedLinks(model, changes ?? []);
  const extent = changes
    ? `changes to ${count(changeOf.size, 'element')} and ${count(extraLinks.length, 'link')}`
    : count(marks.size, 'element');
  const summary = [
    `${clip(label, 80)}: ${extent}.`,
    ...(isCarriedOut(model, [...changeOf.values()], extraLinks)
      ? ['Its additions and deletions have been made.']
      : []),
    ...(absent.length > 0 ? [`Not in the model as it stands: ${count(absent.length, 'element')}.`] : []),
    ...(unplaced.length > 0 ? [`Not found, and not drawn: ${some(unplaced, 3)}.`] : []),
  ].join(' ');
  return { marks: [...marks.values()], absent, extraLinks, summary };
}

export function linkKey({ source, predicate, target }: MapLink): string {
  return `${source}\n${predicate}\n${target}`;
}

/** An update does not tell, since a highlight lacks its values. */
function isCarriedOut(model: Model, changes: readonly MapChange[], links: readonly MapLink[]): boolean {
  const areMade = [
    ...changes.flatMap((change) => {
      if (change.op === 'add') return [model.resolve(change.id) !== undefined];
      return change.op === 'delete' ? [model.resolve(change.id) === undefined] : [];
    }),
    ...links.map(({ isProposed }) => !isProposed),
  ];
  return areMade.length > 0 && areMade.every(Boolean);
}

/** By id. An element that is added and then updated counts as added. */
function elementChanges(changes: readonly MapChange[]) {
  const byId = new Map<string, Extract<MapChange, { id: string }>>();
  for (const change of changes) {
    if ('id' in change && (change.op !== 'update' || !byId.has(change.id))) byId.set(change.id, change);
  }
  return byId;
}

/** A deleted element takes its links with it. The model may have had the changes applied by now. */
function changedLinks(model: Model, changes: readonly MapChange[]): MapLink[] {
  const deleted = new Set(changes.flatMap((change) => (change.op === 'delete' ? [change.id] : [])));
  const modelled = new Set(model.links.map(linkKey));
  const links = new Map<string, MapLink>();
  const note = ({ source, predicate, target }: MapLink, mark: 'added' | 'deleted') => {
    const link = { source, predicate, target };
    const isProposed = modelled.has(linkKey(link)) === (mark === 'deleted');
    links.set(linkKey(link), { ...link, mark, ...(isProposed && { isProposed }) });
  };
  for (const link of model.links) {
    if (deleted.has(link.source) || deleted.has(link.target)) note(link, 'deleted');
  }
  for (const change of changes) {
    if ('source' in change) note(change, change.op === 'link' ? 'added' : 'deleted');
  }
  return [...links.values()];
}
