/** Lists the files that git tracks or would track, with git where it may run and by its rules where not. */
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { SKIPPED_FOLDERS } from '../../base/skippedFolders';
import type { SkippedFile } from '../../code/codeIndex';
import { skipReasonOfPath } from '../../code/fileKinds';
import { joinPath } from '../../code/resolve/repository';
import { Git, GitError } from '../git/git';
import { codeRepository } from '../codeRepository';
import { findCodeRoot } from '../codeRoot';
import { relativePath, repositoryRoot, type ModelLocation } from '../location';

export interface FileListing {
  readonly root: string;
  /** Relative to `root`. Some may have been deleted, or be links. */
  readonly paths: string[];
  readonly skippedFolders: SkippedFile[];
  /** What git tracks and has not checked out. A submodule ends in a slash. */
  readonly absentPaths: string[];
}

export async function listFiles(location: ModelLocation, mayStartProcesses: boolean): Promise<FileListing> {
  const codeRoot = findCodeRoot(location).folder;
  const repository = codeRepository(codeRoot);
  if (repository === undefined) return walk(codeRoot);
  const fromGit = mayStartProcesses ? await listWithGit(repository, location) : undefined;
  const listing = fromGit ?? (await walk(repository));
  // A project that the repository around it ignores, as one of dotfiles does, is no part of that repository.
  const prefix = relativePath(repository, codeRoot);
  const isIgnored = prefix !== '' && !listing.paths.some((file) => file.startsWith(`${prefix}/`));
  return isIgnored ? walk(codeRoot) : listing;
}

/** Returns undefined if git is missing, too old, or refuses the repository. */
async function listWithGit(root: string, { folder }: ModelLocation): Promise<FileListing | undefined> {
  try {
    const git = new Git(root, [folder]);
    // A file in conflict is listed once for each side.
    const paths = [...new Set(await git.files())];
    return { root, paths, skippedFolders: [], absentPaths: await git.absentPaths() };
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** The rules of one ignore file, and the folder that they are relative to. */
interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

async function walk(root: string): Promise<FileListing> {
  const listing: FileListing = { root, paths: [], skippedFolders: [], absentPaths: [] };
  await walkFolder(listing, '', await readIgnoreFile(root, '', '.git/info/exclude'));
  return listing;
}

async function walkFolder(listing: FileListing, folder: string, inherited: IgnoreFile[]): Promise<void> {
  const entries = await readdir(path.join(listing.root, folder), { withFileTypes: true }).catch(
    () => undefined,
  );
  const isSubmodule = folder !== '' && entries?.some(({ name }) => name === '.git') === true;
  // Outside a repository, the clones that a folder holds are the project.
  if (!entries || (isSubmodule && repositoryRoot(listing.root) === listing.root)) {
    listing.skippedFolders.push({ path: folder, reason: entries ? 'submodule' : 'unreadable' });
    return;
  }
  const hasRules = entries.some((entry) => entry.name === '.gitignore' && entry.isFile());
  const own = hasRules ? await readIgnoreFile(listing.root, folder, '.gitignore') : [];
  const ignoreFiles = [...own, ...inherited];
  for (const entry of entries) {
    const child = joinPath(folder, entry.name);
    if (entry.name === '.git' || isIgnored(entry.isDirectory() ? `${child}/` : child, ignoreFiles)) continue;
    if (!entry.isDirectory()) {
      listing.paths.push(child);
      continue;
    }
    const reason =
      skipReasonOfPath(`${child}/`) ?? (isBuildOutput(folder, entry.name) ? 'generated' : undefined);
    if (reason) listing.skippedFolders.push({ path: child, reason });
    else await walkFolder(listing, child, ignoreFiles);
  }
}

/** Below a source folder, `out`, `target` and `coverage` are names like any other. */
function isBuildOutput(folder: string, name: string): boolean {
  return SKIPPED_FOLDERS.has(name) && !/(^|\/)(src|internal|pkg)(\/|$)/.test(folder);
}

async function readIgnoreFile(root: string, folder: string, name: string): Promise<IgnoreFile[]> {
  const text = await readFile(path.join(root, folder, name), 'utf8').catch(() => undefined);
  if (text === undefined) return [];
  return [{ folder, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }];
}

/** The innermost file with a rule for the path decides. */
function isIgnored(file: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { folder, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(folder === '' ? file : file.slice(folder.length + 1));
    if (ignored || unignored) return ignored;
  }
  return false;
}
