/** The edits that a change makes to the model's own files and to its active changeset. */
import path from 'node:path';
import { diffModels, type FieldChange, type ModelDiff } from '../../model/diff';
import type { Model } from '../../model/model';
import type { Element, Row } from '../../model/types';
import { Git, type ChangedFile } from '../../workspace/git/git';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import { realPath, relativePath, repositoryRoot, type ModelLocation } from '../../workspace/location';
import type { ModelContext } from '../modelContext';
import { recordsModel, type Comparison } from './comparison';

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

export interface ModelChange {
  /** From the top of the reviewed repository, which they leave if the model is in another. */
  files: ChangedFile[];
  edits: Edits;
  notes: string[];
}

const EDIT_NAMES = { added: 'added', changed: 'updated', removed: 'deleted' } as const;
const NO_EDITS: Edits = { elements: [], links: [] };

/** `model` is the one at the newer side, if that has one. `changed` are the files of the reviewed repository. */
export async function findModelChange(
  context: ModelContext,
  comparison: Comparison,
  model: Model | undefined,
  changed: readonly ChangedFile[],
): Promise<ModelChange> {
  const { location } = context;
  const { git, commit } = comparison;
  if (recordsModel(context, git)) return compareIn(git, commit, location, model, changed);

  // The commits of the code's repository say nothing of a model that has a repository of its own.
  const modelRepository = repositoryRoot(location.root);
  if (modelRepository === undefined || commit !== 'HEAD') {
    const note = `The model is not in ${git.root}, so edits to the model are not part of this review.`;
    return { files: [], edits: NO_EDITS, notes: [note] };
  }
  const modelGit = new Git(modelRepository, [location.folder]);
  const modelChange = await compareIn(modelGit, 'HEAD', location, model, await modelGit.changedFiles());
  const fromReviewed = (file: string) => relativePath(git.root, path.join(modelRepository, file));
  const files = modelChange.files.map((file) => ({
    ...file,
    path: fromReviewed(file.path),
    ...(file.from !== undefined && { from: fromReviewed(file.from) }),
  }));
  return { ...modelChange, files };
}

async function compareIn(
  git: Git,
  commit: string,
  location: ModelLocation,
  model: Model | undefined,
  changed: readonly ChangedFile[],
): Promise<ModelChange> {
  const top = realPath(git.root);
  const inRepository = (file: string) => relativePath(top, realPath(file));
  const folders = [
    path.dirname(location.manifest),
    ...['documentation-robotics', '.dr'].map((name) => path.join(location.root, name)),
  ].map(inRepository);
  const files = changed.filter((file) =>
    folders.some((folder) => folder === '' || `${file.path}/`.startsWith(`${folder}/`)),
  );
  const changesetFile = model?.applied && inRepository(path.join(location.root, model.applied.file));
  const hasChangesetChanged = changed.some((file) => file.path === changesetFile);
  if (files.length === 0 && !hasChangesetChanged) return { files, edits: NO_EDITS, notes: [] };

  const former = await loadModelAt(location, commit, git.root);
  const diff = diffModels(former?.base, model?.base);
  const own = editsOf(diff);
  const staged = model && hasChangesetChanged ? stagedEdits(former, model) : NO_EDITS;
  const edits = { elements: [...own.elements, ...staged.elements], links: [...own.links, ...staged.links] };
  const note = `Edits may be missing, as these model files could not be read in full on one side: ${diff.damagedFiles.slice(0, 5).join(', ')}.`;
  return { files, edits, notes: diff.damagedFiles.length > 0 ? [note] : [] };
}

/** What the active changeset has gained. While one is active, that is where `dr` writes. */
function stagedEdits(former: Model | undefined, model: Model): Edits {
  const formerChangeset = former?.changesets.find(({ id }) => id === model.applied?.id);
  const formerlyStaged = formerChangeset ? model.base.withChangeset(formerChangeset) : model.base;
  const { elements, links } = editsOf(diffModels(formerlyStaged, model));
  return {
    elements: elements.map((edit) => ({
      ...edit,
      element: model.removed.find(({ id }) => id === edit.element.id) ?? edit.element,
      inChangeset: true,
    })),
    links: links.map((edit) => ({ ...edit, inChangeset: true })),
  };
}

/** Inline links are left out, as each is also a changed field of its element. */
function editsOf({ elements, links }: ModelDiff): Edits {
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
