/** What a draft comes to, once operations that undo each other are left out. */
import type { Element, Row } from '../../model/types';
import { isLiving, linkKey, type Draft, type DraftElement, type DraftLink } from '../draft';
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
  const idOf = (text: string) => model.resolve(text)?.id ?? text;
  const isRemoved = (row: Row) =>
    removedLinks.has(
      linkKey({ source: idOf(row.source), predicate: row.predicate, target: idOf(row.target) }),
    );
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
