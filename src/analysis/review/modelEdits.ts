/** Compares a model's files with their versions at a git ref, element by element and link by link. */
import { diffModels, type FieldChange, type ModelDiff } from '../../model/diff';
import type { Model } from '../../model/model';
import type { Element, Row } from '../../model/types';
import type { ChangedFile, Git } from '../../workspace/git/git';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import type { ModelLocation } from '../../workspace/location';

export interface ElementEdit {
  element: Element;
  edit: 'added' | 'updated' | 'deleted';
  fields?: FieldChange[];
  /** The edit is staged in the active changeset, and not yet in the model's files. */
  inChangeset?: true;
}

export interface LinkEdit
  extends Pick<Row, 'source' | 'predicate' | 'target'>, Pick<ElementEdit, 'inChangeset'> {
  edit: 'added' | 'deleted';
}

export interface Edits {
  elements: ElementEdit[];
  links: LinkEdit[];
}

/** A model's place in git, and the files that differ from `ref`. */
export interface Comparison {
  location: ModelLocation;
  git: Git;
  ref: string;
  changed: readonly ChangedFile[];
}

const EDIT_NAMES = { added: 'added', changed: 'updated', removed: 'deleted' } as const;

/** `model` is the base model. */
export async function modelEdits(model: Model, { location, ref, changed }: Comparison): Promise<Edits> {
  if (changed.length === 0) return { elements: [], links: [] };
  const former = await loadModelAt(location, ref);
  return editsOf(diffModels(former?.base, model));
}

/** Inline links are left out, as each is also a changed field of its element. */
export function editsOf({ elements, links }: ModelDiff): Edits {
  return {
    elements: elements.map(({ change, element, fields }) => ({
      element,
      edit: EDIT_NAMES[change],
      ...(change === 'changed' && { fields }),
    })),
    links: links
      .filter(({ via }) => via === 'declared')
      .map(({ change, source, predicate, target }) => ({
        source,
        predicate,
        target,
        edit: EDIT_NAMES[change],
      })),
  };
}
