/** Which files the working tree has, and which it is meant to lack, inside submodules too. */
import path from 'node:path';
import { SourcePattern, isSourcePattern } from '../../model/sourcePath';
import { isLink } from '../disk';
import { parentFolders, splitBySubmodule, type Repository } from './repository';

export type Absence = 'ignored' | 'sparse' | 'submodule';

/** Each completes a sentence that begins with the path. */
export const ABSENCE_REASONS: Record<Absence, string> = {
  ignored: 'is ignored by git, so it may exist only after a build',
  sparse: 'is outside the sparse checkout',
  submodule: 'is in a submodule that is not checked out',
};

export async function listWorkingFiles(repository: Repository): Promise<string[]> {
  const [{ files, submodules }, untracked] = await Promise.all([
    repository.index(),
    repository.untrackedFiles(),
  ]);
  const nested = submodules.map(async (folder) => {
    const submodule = repository.submodule(folder);
    const names = submodule ? await listWorkingFiles(submodule) : [];
    return names.map((name) => `${folder}/${name}`);
  });
  return [files, untracked, ...(await Promise.all(nested))].flat();
}

/** The files that a sparse checkout leaves out, and the submodules that are not checked out, which end in a slash. */
export async function listAbsentPaths(repository: Repository): Promise<string[]> {
  const { sparseFiles, submodules } = await repository.index();
  const nested = submodules.map(async (folder) => {
    const submodule = repository.submodule(folder);
    const names = submodule ? await listAbsentPaths(submodule) : [''];
    return names.map((name) => `${folder}/${name}`);
  });
  return [sparseFiles, ...(await Promise.all(nested))].flat();
}

export async function findAbsences(
  repository: Repository,
  paths: readonly string[],
): Promise<Map<string, Absence>> {
  const absences = new Map<string, Absence>();
  if (paths.length === 0) return absences;
  const { files, sparseFiles, submodules } = await repository.index();
  const { own, bySubmodule } = splitBySubmodule(paths.filter(isPlainPath), submodules);

  const sparse = new Set(sparseFiles.flatMap((file) => [file, ...parentFolders(file)]));
  for (const file of own) if (sparse.has(file) || matchesAny(file, sparse)) absences.set(file, 'sparse');

  // A tracked file is not ignored, whatever patterns match it.
  const tracked = new Set(files);
  const untracked = own.filter((file) => !tracked.has(file) && !absences.has(file));
  for (const file of await ignoredPaths(repository, untracked)) absences.set(file, 'ignored');

  for (const [folder, names] of bySubmodule) {
    const submodule = repository.submodule(folder);
    const inner = submodule
      ? await findAbsences(submodule, names)
      : new Map(names.map((name): [string, Absence] => [name, 'submodule']));
    for (const [name, absence] of inner) absences.set(`${folder}/${name}`, absence);
  }
  return absences;
}

function matchesAny(written: string, paths: ReadonlySet<string>): boolean {
  if (!isSourcePattern(written)) return false;
  const pattern = new SourcePattern(written);
  return [...paths].some((file) => pattern.matches(file));
}

async function ignoredPaths(repository: Repository, paths: readonly string[]): Promise<string[]> {
  // git refuses the whole list if one path leads through a symlink.
  const askable = paths.filter(
    (file) => ![file, ...parentFolders(file)].some((part) => isLink(path.join(repository.root, part))),
  );
  if (askable.length === 0) return [];
  // A path that is not on disk matches a pattern such as `dist/` only when it is spelt as a folder.
  const input = askable.map((file) => `./${file}\0./${file}/\0`).join('');
  const args = ['check-ignore', '-z', '--stdin', '--no-index', '--verbose', '--non-matching'];
  const { stdout } = await repository.run(args, { input });
  // Each answer is four fields: the ignore file, the line, the pattern and the path.
  const patterns = stdout
    .toString()
    .split('\0')
    .filter((_, index) => index % 4 === 2);
  const ignores = (pattern: string) => pattern !== '' && !pattern.startsWith('!');
  return askable.filter((_, index) => {
    const [asFile = '', asFolder = ''] = patterns.slice(2 * index, 2 * index + 2);
    return ignores(asFile) || (ignores(asFolder) && asFolder.endsWith('/'));
  });
}

/** Whether git can be asked about the path: it is relative, and stays inside the repository. */
export function isPlainPath(file: string): boolean {
  const hasOddPart = file.split('/').some((part) => part === '' || part === '.' || part === '..');
  return !hasOddPart && !file.includes('\0') && !path.isAbsolute(file);
}
