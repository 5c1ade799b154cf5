/** Joins a git diff to the model: what it touches, and what hangs on that. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import type { FieldChange } from '../../model/diff';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link } from '../../model/types';
import { walk, type Reached } from '../../model/graph/walk';
import type { ElementRef } from '../../protocol/element';
import type { ChangedFile, Git } from '../../workspace/git/git';
import { isInside, realPath } from '../../workspace/location';
import { modelEdits, type ElementEdit, type LinkEdit } from './modelEdits';
import { stagedEdits } from './stagedEdits';
import type { ModelContext } from '../modelContext';

export interface TouchedItem extends ElementRef {
  /** The changed source files that it points at. With `viaFolder`, it points at a folder around the file. */
  files: (ChangedFile & { viaFolder?: true })[];
  /** What happened to its definition. */
  edit?: ElementEdit['edit'];
  fields?: FieldChange[];
  inChangeset?: true;
  /** The links that still name it, if it was deleted. */
  dangling?: Link[];
  /** Declared links at it that were added or deleted. */
  linkEdits: LinkEdit[];
}

export interface DependentItem extends ElementRef {
  depth: number;
  link: Link;
}

export const CONCERNS = ['goals', 'requirements', 'security', 'apis', 'tests'] as const;
export type Concern = (typeof CONCERNS)[number];

export async function touchedBy(context: ModelContext, git: Git, commit: string) {
  const { model, base, location, sources } = context;
  const changed = await git.changedFiles(commit);
  const touched = new Map<string, TouchedItem>();
  const touch = (element: Element): TouchedItem => {
    let item = touched.get(element.id);
    if (!item)
      touched.set(
        element.id,
        (item = { ...refOf(model.resolve(element.id) ?? element), files: [], linkEdits: [] }),
      );
    return item;
  };

  const own = [
    path.dirname(location.manifest),
    ...['documentation-robotics', '.dr'].map((name) => path.join(location.root, name)),
  ].map(realPath);
  const top = realPath(git.root);
  const [modelFiles, uncovered]: [ChangedFile[], ChangedFile[]] = [[], []];
  for (const file of changed) {
    const paths = [...new Set([file.path, file.from ?? file.path])];
    // A staged update can point an element away from the very file that is being changed.
    const matches = [...new Set([model, base])].flatMap((each) =>
      paths.flatMap((name) => sources.covering(each, path.join(git.root, name))),
    );
    for (const { element, relation } of matches) {
      const { files } = touch(element);
      if (files.at(-1)?.path !== file.path)
        files.push(relation === 'around' ? { ...file, viaFolder: true } : file);
    }
    if (own.some((folder) => isInside(folder, path.join(top, file.path)))) modelFiles.push(file);
    else if (matches.length === 0) uncovered.push(file);
  }

  const edits = [
    await modelEdits(base, { location, git, ref: commit, changed: modelFiles }),
    await stagedEdits(model, { location, git, ref: commit, changed }),
  ];
  const dangling = groupBy(
    model.links.filter((link) => link.dangling),
    (link) => (link.dangling === 'source' ? link.source : link.target),
  );
  for (const { element, ...edit } of edits.flatMap(({ elements }) => elements)) {
    const item = Object.assign(touch(element), edit);
    if (edit.edit === 'deleted')
      item.dangling = [...new Set([element.id, element.uuid ?? element.id])].flatMap(
        (name) => dangling.get(name) ?? [],
      );
  }
  for (const link of edits.flatMap(({ links }) => links)) {
    const end = base.resolve(link.source) ?? model.resolve(link.source) ?? base.resolve(link.target);
    (touched.get(link.source) ?? (end && touch(end)))?.linkEdits.push(link);
  }
  const isLoose = (item: TouchedItem) =>
    item.files.length > 0 && !item.edit && item.files.every((file) => file.viaFolder);
  const items = [...touched.values()].sort((a, b) => Number(isLoose(a)) - Number(isLoose(b)));
  return { changed, items, modelFiles, uncovered };
}

/**
 * The dependents within `depth`, and the concerns among them. Concerns also take in whatever the touched
 * elements link to directly, and reach one link further, since a test sits one link past what it tests.
 */
export function hangingOn(model: Model, touched: readonly TouchedItem[], depth: number) {
  const ids = touched.map(({ id }) => id);
  const item = ({ element, depth, link }: Reached): DependentItem => ({ ...refOf(element), depth, link });
  const { reached, beyond } = walk(model, ids, { way: 'dependents', depth: depth + 1 });
  const dependents = reached.filter((found) => found.depth <= depth).map(item);

  const concerns: Record<Concern, DependentItem[]> = {
    goals: [],
    requirements: [],
    security: [],
    apis: [],
    tests: [],
  };
  const seen = new Set<Element>();
  for (const found of [...walk(model, ids, { way: 'any', depth: 1 }).reached, ...reached]) {
    const concern = concernOf(found.element);
    if (concern && !seen.has(found.element)) concerns[concern].push(item(found));
    seen.add(found.element);
  }
  return { dependents, beyond: reached.length - dependents.length + beyond.length, concerns };
}

function concernOf({ id, layer, type }: ElementRef): Concern | undefined {
  if (layer !== 'motivation')
    return layer === 'security'
      ? 'security'
      : layer === 'api'
        ? 'apis'
        : layer === 'testing'
          ? 'tests'
          : undefined;
  const kind = `${type} ${id.split('.')[1] ?? ''}`;
  return /goal|outcome/i.test(kind)
    ? 'goals'
    : /requirement|constraint|principle/i.test(kind)
      ? 'requirements'
      : undefined;
}
