/** The files that differ between a commit and another, or the working tree, inside submodules too. */
import { count } from '../../base/text';
import { PARTIAL_CLONE_ADVICE } from './gitError';
import { rawDiff, type RawChange } from './rawDiff';
import { SUBMODULE_MODE, type Repository } from './repository';
import { emptyTree, findCommit, resolveRevision } from './revisions';

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'untracked';
  /** The old path of a renamed file. */
  from?: string;
  /** The path is a submodule whose own changes cannot be listed, so any file in it may have changed. */
  isSubmodule?: true;
}

/** The changes of one repository, without those inside its submodules. */
export interface RepositoryChanges {
  repository: Repository;
  /** The repository's path in the outermost one, with a final slash. Empty for the outermost. */
  prefix: string;
  from: string;
  to: string | undefined;
  /** Relative to `repository`. */
  files: ChangedFile[];
}

const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };

/** A renamed file has two: the new, then the old. */
export function pathsOf({ path, from }: ChangedFile): string[] {
  return from === undefined ? [path] : [path, from];
}

export async function listChangedFiles(
  repository: Repository,
  from: string,
  to?: string,
): Promise<ChangedFile[]> {
  const groups = await changesByRepository(repository, from, to);
  return groups.flatMap(({ prefix, files }) =>
    files.map((file) => ({
      ...file,
      path: prefix + file.path,
      ...(file.from !== undefined && { from: prefix + file.from }),
    })),
  );
}

/** Without `to`, compares with the working tree. */
export async function changesByRepository(
  repository: Repository,
  from: string,
  to?: string,
  prefix = '',
): Promise<RepositoryChanges[]> {
  const isWorkingTree = to === undefined;
  const [{ changes, unreadablePaths }, untracked, index] = await Promise.all([
    rawDiff(repository, isWorkingTree ? [from] : [from, to]),
    isWorkingTree ? repository.untrackedFiles() : [],
    isWorkingTree ? repository.index() : undefined,
  ]);
  if (unreadablePaths.length > 0) {
    repository.warnings.add(
      `${repository.root} is a partial clone that lacks a version of ${count(unreadablePaths.length, 'changed file')}. Such a file counts as changed throughout, and if renamed and edited, as deleted and added. ${PARTIAL_CLONE_ADVICE}`,
    );
  }

  // After `git rm --cached` a file that is still there is listed as both deleted and untracked.
  const untrackedPaths = new Set(untracked);
  const files = changes
    .filter((change) => !isSubmoduleChange(change) && !untrackedPaths.has(change.path))
    .map(toChangedFile)
    .concat(untracked.map((file) => ({ path: file, status: 'untracked' })));

  const submoduleChanges = new Map(changes.filter(isSubmoduleChange).map((change) => [change.path, change]));
  const folders = new Set([...submoduleChanges.keys(), ...(index?.submodules ?? [])]);
  const nested = await Promise.all(
    [...folders].map(async (folder) => {
      const change = submoduleChanges.get(folder);
      const submodule = repository.submodule(folder);
      const range = submodule && (await submoduleRange(submodule, change, isWorkingTree));
      if (submodule && range)
        return changesByRepository(submodule, range.from, range.to, `${prefix}${folder}/`);
      if (!change) return [];
      files.push({ ...toChangedFile(change), isSubmodule: true });
      if (change.status === 'M')
        repository.warnings.add(unlistedSubmoduleWarning(prefix + folder, submodule));
      return [];
    }),
  );
  return [{ repository, prefix, from, to, files }, ...nested.flat()];
}

/** Returns undefined if the submodule lacks one of the commits, or has itself been moved or removed. */
async function submoduleRange(
  submodule: Repository,
  change: RawChange | undefined,
  isWorkingTree: boolean,
): Promise<{ from: string; to?: string } | undefined> {
  if (!change) return { from: await resolveRevision(submodule, 'HEAD') };
  if (change.status !== 'A' && change.status !== 'M') return undefined;
  const from =
    change.status === 'A' ? await emptyTree(submodule) : await findCommit(submodule, change.before.objectId);
  if (from === undefined) return undefined;
  if (isWorkingTree) return { from };
  const to = await findCommit(submodule, change.after.objectId);
  return to === undefined ? undefined : { from, to };
}

function unlistedSubmoduleWarning(folder: string, submodule: Repository | undefined): string {
  const [cause, remedy] = submodule
    ? ['lacks a commit to compare', `git -C ${folder} fetch`]
    : ['is not checked out', `git submodule update --init ${folder}`];
  return `The submodule ${folder} changed, but it ${cause}, so any file in it may have changed. Run "${remedy}".`;
}

function isSubmoduleChange({ before, after }: RawChange): boolean {
  return before.mode === SUBMODULE_MODE || after.mode === SUBMODULE_MODE;
}

function toChangedFile({ status, path, oldPath }: RawChange): ChangedFile {
  return { status: STATUSES[status] ?? 'modified', path, ...(status === 'R' && { from: oldPath }) };
}
