/** What a draft comes to, once operations that undo each other are left out. */
import type { Element, Row } from '../../model/types';
import { isLiving, resolvedLinkKey, type Draft, type DraftElement, type DraftLink } from '../draft';
import { isSameAsWritten } from '../text/sameValue';

export interface NetEffect {
  added: DraftElement[];
  updated: (DraftElement & { original: Element })[];
  deleted: Element[];
  addedLinks: DraftLink[];
  /** Every row of each removed link, since one link may be written several times, by path and by UUID. */
  removedRows: Row[];
}

export function netEffect(draft: Draft): NetEffect {
  const { model, known, removedLinks } = draft;
  const isRemoved = (row: Row) => removedLinks.has(resolvedLinkKey(model, row));
  return {
    added: draft.added,
    updated: known.filter(
      (element) => isLiving(element) && !isSameAsWritten(element.data, element.original.data),
    ),
    deleted: known.filter((element) => !isLiving(element)).map(({ original }) => original),
    addedLinks: [...draft.addedLinks.values()],
    removedRows: removedLinks.size > 0 ? model.rows.filter(isRemoved) : [],
  };
}

/** The operations that would each remove a row: its unlink, and a delete of either end. */
export function removersOf(draft: Draft, row: Row): number[] {
  const deletes = [row.source, row.target].map((end) => draft.withId(end)?.deletedBy);
  const removedBy = draft.removedLinks.get(resolvedLinkKey(draft.model, row));
  return [removedBy, ...deletes].filter((index) => index !== undefined);
}

/** A row of relationships.yaml, as `dr` writes it. */
export function rowData({ source, predicate, target }: DraftLink): Record<string, string> {
  return {
    source: source.id,
    target: target.id,
    predicate,
    layer: source.layer,
    ...(target.layer !== source.layer && { targetLayer: target.layer }),
    category: 'structural',
  };
}
