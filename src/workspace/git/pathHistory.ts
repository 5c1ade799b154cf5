/** What history says of paths: which commit removed one, where it went, and when one last changed. */
import path from 'node:path';
import { lazy } from '../../base/collections';
import { statOf } from '../disk';
import { PARTIAL_CLONE_ADVICE, SHALLOW_CLONE_ADVICE, type GitError } from './gitError';
import { rawDiff } from './rawDiff';
import { COMMIT_FORMAT, MAX_LOGGED_COMMITS, parseCommit, removalLog, type Commit } from './removalLog';
import { splitBySubmodule, type Repository } from './repository';
import { findCommit } from './revisions';
import { unstagedRenames } from './unstagedRenames';
import { isPlainPath } from './workingFiles';

export interface Removal {
  /** The commit that removed the path. Undefined if the removal is not committed. */
  commit?: Commit;
  /** Where it is now, after however many renames. That path exists. */
  renamedTo?: string;
}

export interface Removals {
  /** A path that history does not explain is left out. */
  removals: Map<string, Removal>;
  /** Why some may be unexplained, and the remedy. */
  note?: string;
}

export interface LastChange {
  commit: Commit;
  commitsSince: number;
  /** A shallow clone ends at `commit`, so the real last change may be older. */
  isLowerBound: boolean;
}

/** One removal of a path, and the path that it was given then. */
interface Step {
  commit?: Commit;
  nextPath: string | undefined;
}

export async function findRemovals(repository: Repository, paths: readonly string[]): Promise<Removals> {
  const removals = new Map<string, Removal>();
  if (paths.length === 0) return { removals };
  const notes = new Set<string>();
  const { own, bySubmodule } = splitBySubmodule(paths, (await repository.index()).submodules);
  const head = own.length > 0 ? await findCommit(repository, 'HEAD') : undefined;
  if (head !== undefined) {
    const stepFrom = await createStepFinder(repository, head, notes);
    // One at a time, so that after a time-out no further search starts.
    for (const file of own) {
      const first = await stepFrom(file);
      if (!first) continue;
      const renamedTo = await followRenames(repository, first, stepFrom);
      removals.set(file, { ...(first.commit && { commit: first.commit }), ...(renamedTo && { renamedTo }) });
    }
  }
  for (const [folder, names] of bySubmodule) {
    const submodule = repository.submodule(folder);
    const inner = submodule && (await findRemovals(submodule, names));
    if (inner?.note) notes.add(inner.note);
    for (const [name, removal] of inner?.removals ?? []) {
      const renamedTo = removal.renamedTo && `${folder}/${removal.renamedTo}`;
      removals.set(`${folder}/${name}`, { ...removal, ...(renamedTo && { renamedTo }) });
    }
  }
  return notes.size === 0 ? { removals } : { removals, note: [...notes].join(' ') };
}

export async function findLastChange(
  repository: Repository,
  paths: readonly string[],
): Promise<LastChange | undefined> {
  const head = await findCommit(repository, 'HEAD');
  if (head === undefined) return undefined;
  // A repository records a change inside a submodule as a change of the submodule's folder.
  const { own, bySubmodule } = splitBySubmodule(
    paths.filter(isPlainPath),
    (await repository.index()).submodules,
  );
  const pathspecs = [...own, ...bySubmodule.keys()].map((file) => `:(literal)${file}`);
  if (pathspecs.length === 0 && !paths.includes('')) return undefined;
  const commit = parseCommit(await repository.text(['log', '-1', COMMIT_FORMAT, head, '--', ...pathspecs]));
  if (!commit) return undefined;
  const [commitsSince, parent] = await Promise.all([
    repository.text(['rev-list', '--count', `${commit.sha}..${head}`, '--']),
    findCommit(repository, `${commit.sha}^`),
  ]);
  const isLowerBound = parent === undefined && (await repository.isShallow());
  return { commit, commitsSince: Number(commitsSince), isLowerBound };
}

/** The function returns undefined for a path that was never removed, and adds to `notes` what it could not search. */
async function createStepFinder(repository: Repository, head: string, notes: Set<string>) {
  const [log, uncommitted] = await Promise.all([removalLog(repository, head), rawDiff(repository, [head])]);
  const uncommittedRenames = new Map(
    uncommitted.changes.filter(({ status }) => status === 'R').map((change) => [change.oldPath, change.path]),
  );
  const unstaged = lazy(() => unstagedRenames(repository, uncommitted.changes));
  const uncommittedPaths = uncommitted.changes
    .filter(({ status }) => status === 'D' || status === 'R')
    .map((change) => change.oldPath);
  const noteFailure = (failure: GitError) =>
    notes.add(`The search of git's history is incomplete: ${failure.message}`);

  return async (file: string): Promise<Step | undefined> => {
    if (uncommittedPaths.some((removed) => removed === file || removed.startsWith(`${file}/`))) {
      return { nextPath: renamedPath(file, uncommittedRenames) ?? renamedPath(file, await unstaged()) };
    }
    const removing = log.latestRemoval(file);
    if (!removing) {
      if (log.failure) noteFailure(log.failure);
      else if (log.commits.length >= MAX_LOGGED_COMMITS)
        notes.add(`Only the last ${MAX_LOGGED_COMMITS} commits that removed files were searched.`);
      else if (await repository.isShallow())
        notes.add(
          `This is a shallow clone, so older renames and deletions are unknown. ${SHALLOW_CLONE_ADVICE}`,
        );
      return undefined;
    }
    const { renames, unreadablePaths, failure } = await log.renamesIn(repository, removing);
    const nextPath = renamedPath(file, renames);
    if (nextPath === undefined && failure) noteFailure(failure);
    if (nextPath === undefined && unreadablePaths.has(file)) {
      notes.add(
        `This is a partial clone that lacks some old files, so a rename with edits may show as a deletion. ${PARTIAL_CLONE_ADVICE}`,
      );
    }
    return { commit: removing.commit, nextPath };
  };
}

async function followRenames(
  repository: Repository,
  first: Step,
  stepFrom: (file: string) => Promise<Step | undefined>,
): Promise<string | undefined> {
  const visited = new Set<string>();
  let file = first.nextPath;
  while (file !== undefined && !visited.has(file)) {
    if (statOf(path.join(repository.root, file))) return file;
    visited.add(file);
    file = (await stepFrom(file))?.nextPath;
  }
  return undefined;
}

/** A folder counts as renamed when all the files that were renamed out of it kept their places under one new name. */
export function renamedPath(oldPath: string, renames: ReadonlyMap<string, string>): string | undefined {
  const renamedFile = renames.get(oldPath);
  if (renamedFile !== undefined) return renamedFile;
  const newFolders = new Set<string>();
  for (const [from, to] of renames) {
    if (!from.startsWith(`${oldPath}/`)) continue;
    const rest = from.slice(oldPath.length);
    if (to.endsWith(rest)) newFolders.add(to.slice(0, -rest.length));
  }
  return newFolders.size === 1 ? [...newFolders][0] : undefined;
}
