/** What the active changeset has gained since a git ref. While one is active, that is where `dr` writes. */
import path from 'node:path';
import { diffModels } from '../../model/diff';
import type { Model } from '../../model/model';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import { realPath, relativePath } from '../../workspace/location';
import { editsOf, type Comparison, type Edits } from './modelEdits';

/** Empty unless `model` has the changeset applied. */
export async function stagedEdits(model: Model, { location, git, ref, changed }: Comparison): Promise<Edits> {
  const { applied, base } = model;
  const inGit = applied && relativePath(realPath(git.root), realPath(path.join(location.root, applied.file)));
  if (!applied || !changed.some((file) => file.path === inGit)) return { elements: [], links: [] };
  const formerModel = await loadModelAt(location, ref);
  const formerChangeset = formerModel?.changesets.find(({ id }) => id === applied.id);
  const { elements, links } = editsOf(
    diffModels(formerChangeset ? base.withChangeset(formerChangeset) : base, model),
  );
  return {
    elements: elements.map((edit) => ({
      ...edit,
      element: model.removed.find(({ id }) => id === edit.element.id) ?? edit.element,
      inChangeset: true,
    })),
    links: links.map((edit) => ({ ...edit, inChangeset: true })),
  };
}
