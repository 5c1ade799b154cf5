/** Compares a model's files with their versions at a git ref, element by element and link by link. */
import path from 'node:path';
import { changedFields, type FieldChange } from '../../model/diff';
import type { Model } from '../../model/model';
import { Resolver } from '../../model/resolver';
import { MAX_FILE_BYTES } from '../../model/syntax/limits';
import type { Element, Problem, Row } from '../../model/types';
import type { ChangedFile, Git } from '../../workspace/git/git';
import { readPart } from '../../workspace/loading/modelLoader';
import { realPath, relativePath, type ModelLocation } from '../../workspace/location';
import { contentRole } from '../../workspace/loading/scan';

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

/**
 * `model` is the base model. Moving an element between files, or reformatting it, is no edit.
 * Nor is being absent from a version of a file that cannot be read in full.
 */
export async function modelEdits(model: Model, { location, git, ref, changed }: Comparison): Promise<Edits> {
  const [home, top] = [path.dirname(location.manifest), realPath(git.root)];
  const realHome = realPath(home);
  const files = [...new Set(changed.flatMap((file) => [file.path, file.from ?? file.path]))].flatMap(
    (inGit) => {
      const absolute = path.join(home, path.relative(realHome, path.join(top, inGit)));
      const role = contentRole(location.manifest, absolute);
      const isRead =
        role &&
        (role.kind !== 'elements' ||
          model.layers.some(({ id }) => id === role.layer && !model.disabledLayers.includes(id)));
      return isRead ? [{ inGit, role, name: relativePath(location.root, absolute) }] : [];
    },
  );
  const contents = await git.contents(
    ref,
    files.map(({ inGit }) => inGit),
  );
  const parts = files.flatMap(({ name, role }, index) => {
    const content = contents[index];
    return content && content.length <= MAX_FILE_BYTES ? [readPart(name, role, content)] : [];
  });

  const names = new Set(files.map(({ name }) => name));
  const old = parts.flatMap((part) => part.elements ?? []);
  const before = new Resolver(old);
  const wasDamaged = unreadable(parts.flatMap((part) => part.problems));
  const isDamaged = unreadable(model.problems);
  const elements: ElementEdit[] = [];
  for (const element of model.elements) {
    if (!names.has(element.file) || model.resolve(element.id) !== element) continue;
    const was = before.resolve(element.id) ?? before.resolve(element.uuid ?? element.id);
    const fields = was && changedFields(was, element);
    if (!fields && !wasDamaged.has(element.file)) elements.push({ element, edit: 'added' });
    else if (fields && fields.length > 0) elements.push({ element, edit: 'updated', fields });
  }
  for (const element of old)
    if (
      !isDamaged.has(element.file) &&
      !model.resolve(element.id) &&
      !model.resolve(element.uuid ?? element.id)
    )
      elements.push({ element, edit: 'deleted' });

  const idOf = (text: string) => (model.resolve(text) ?? before.resolve(text))?.id ?? text;
  const keyed = (rows: readonly Row[]) =>
    new Map(
      rows.map((row) => {
        const link = { source: idOf(row.source), predicate: row.predicate, target: idOf(row.target) };
        return [JSON.stringify(link), { link, file: row.file }];
      }),
    );
  const oldLinks = keyed(parts.flatMap((part) => part.rows ?? []));
  const newLinks = keyed(model.links.filter((link) => link.via === 'declared' && names.has(link.file)));
  const only = (
    links: typeof oldLinks,
    others: typeof oldLinks,
    unsure: Set<string>,
    edit: LinkEdit['edit'],
  ) =>
    [...links].flatMap(([key, { link, file }]) =>
      others.has(key) || unsure.has(file) ? [] : [{ ...link, edit }],
    );
  return {
    elements,
    links: [
      ...only(newLinks, oldLinks, wasDamaged, 'added'),
      ...only(oldLinks, newLinks, isDamaged, 'deleted'),
    ],
  };
}

function unreadable(problems: readonly Problem[]): Set<string> {
  return new Set(problems.filter(({ kind }) => kind === 'unreadable').map(({ file }) => file));
}
