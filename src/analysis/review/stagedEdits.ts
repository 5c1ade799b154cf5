/** What the active changeset has gained since a git ref. While one is active, that is where `dr` writes. */
import path from 'node:path';
import { changedFields } from '../../model/diff';
import type { Model } from '../../model/model';
import { MAX_FILE_BYTES } from '../../model/syntax/limits';
import type { StagedChange } from '../../model/types';
import { readPart } from '../../workspace/loading/modelLoader';
import { realPath, relativePath } from '../../workspace/location';
import type { Comparison, Edits } from './modelEdits';

/** Nothing, unless `model` has the changeset applied. */
export async function stagedEdits(model: Model, { location, git, ref, changed }: Comparison): Promise<Edits> {
  const { applied, base } = model;
  const inGit = applied && relativePath(realPath(git.root), realPath(path.join(location.root, applied.file)));
  const file = changed.find((each) => each.path === inGit);
  if (!applied || !file) return { elements: [], links: [] };
  const [content] = await git.contents(ref, [file.from ?? file.path]);
  const old =
    content && content.length <= MAX_FILE_BYTES
      ? readPart(applied.file, { kind: 'changes', id: applied.id }, content).changes
      : undefined;
  const known = new Set(old?.map(keyOf));
  const gained = applied.changes().filter((change) => !known.has(keyOf(change)));

  const idOf = (text: string) => (model.resolve(text) ?? base.resolve(text))?.id ?? text;
  const ids = new Set(gained.flatMap((change) => ('row' in change ? [] : idOf(change.id))));
  return {
    elements: [...model.elements, ...model.removed].flatMap((element) => {
      if (!element.staged || !ids.has(element.id)) return [];
      const before = element.staged === 'updated' ? base.resolve(element.uuid ?? element.id) : undefined;
      return {
        element,
        edit: element.staged,
        inChangeset: true as const,
        ...(before && { fields: changedFields(before, element) }),
      };
    }),
    links: gained.flatMap((change) => {
      if (!('row' in change)) return [];
      const { source, predicate, target } = change.row;
      const edit = change.type === 'relationship-add' ? 'added' : 'deleted';
      return { source: idOf(source), predicate, target: idOf(target), edit, inChangeset: true } as const;
    }),
  };
}

function keyOf(change: StagedChange): string {
  return JSON.stringify(
    'row' in change
      ? [change.type, change.row.source, change.row.predicate, change.row.target]
      : [change.type, change.id, change.after?.data],
  );
}
