/** Works out what became of source paths that do not exist: which commit removed each, and where it is now. */
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { groupBy } from '../base/collections';
import { stemOf } from '../base/fileNames';
import { isSkippedFolder } from '../base/skippedFolders';
import { normalizeSourcePath } from '../model/sourcePath';
import { statOf } from '../workspace/disk';
import { GitError, type Commit, type Removal } from '../workspace/git/git';
import { isInside, relativePath } from '../workspace/location';
import { pathsInRepository } from './absentPaths';
import type { ModelContext } from './modelContext';
import { nearestName } from './symbols/nearestName';

export interface Move {
  /** As a source reference would spell it. */
  to: string;
  /**
   * `git` recorded the rename. `name`: exactly one file or folder has the old one's name. `spelling`: the path
   * differs only by a typo, its letter case or a kindred ending. `similar`: only a guess.
   */
  evidence: 'git' | 'name' | 'spelling' | 'similar';
}

export interface LostPath {
  /** Whether git saw the path go, in a commit or in the working tree. */
  wasTracked: boolean;
  removedBy?: Commit;
  move?: Move;
}

/** The files and folders that exist, relative to the top base. */
interface Listing {
  byName: Map<string, string[]>;
  byFolder: Map<string, string[]>;
  exists(file: string): boolean;
}

const MAX_FOLDERS = 5000;
const MAX_NAMESAKES = 20;
const MAX_SIBLINGS = 2000;
const KINDRED_ENDINGS = [/\.[cm]?[jt]sx?$/, /\.ya?ml$/];

/** By the paths as given. `note` says why git's history could not be used in full. */
export async function explainLostPaths(
  context: ModelContext,
  missing: readonly string[],
): Promise<{ lostPaths: Map<string, LostPath>; note?: string }> {
  const lostPaths = new Map<string, LostPath>();
  if (missing.length === 0) return { lostPaths };
  const top = context.git?.root ?? context.sources.bases.at(-1) ?? context.location.root;
  const spellings = new Map(missing.map((written) => [written, pathsInRepository(context, top, written)]));
  const history = await askGit(context, [...spellings.values()].flat());
  const listing = createListing(top, history.files ?? (await filesUnder(top)));

  for (const [written, paths] of spellings) {
    const removal = paths.map((file) => history.removals.get(file)).find(Boolean);
    const renamed =
      removal?.renamedTo === undefined ? undefined : ({ to: removal.renamedTo, evidence: 'git' } as const);
    const move =
      renamed ?? guessMove(listing, paths[0] ?? normalizeSourcePath(written), removal !== undefined);
    lostPaths.set(written, {
      wasTracked: removal !== undefined,
      ...(removal?.commit && { removedBy: removal.commit }),
      ...(move && { move: { ...move, to: sourcePathOf(context, path.join(top, move.to)) } }),
    });
  }
  return { lostPaths, note: history.note };
}

/** How a source reference spells an absolute path: from the first base that holds it. */
export function sourcePathOf({ sources, location }: ModelContext, file: string): string {
  return relativePath(sources.bases.find((base) => isInside(base, file)) ?? location.root, file);
}

async function askGit(
  { git, mayStartProcesses, sources }: ModelContext,
  paths: readonly string[],
): Promise<{ files?: string[]; removals: ReadonlyMap<string, Removal>; note?: string }> {
  if (!git) {
    const isUntrusted = !mayStartProcesses && sources.repository !== undefined;
    const note = 'git was not asked about renames or ignored paths: the workspace is not trusted.';
    return { removals: new Map(), ...(isUntrusted && { note }) };
  }
  try {
    const [files, removals] = await Promise.all([git.files(), git.removals(paths)]);
    return { files, ...removals };
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    return {
      removals: new Map(),
      note: `Renames and ignored paths are unknown, as git failed: ${error.message}`,
    };
  }
}

function guessMove(listing: Listing, oldPath: string, wasTracked: boolean): Move | undefined {
  if (oldPath === '') return undefined;
  const { dir: folder, base: name } = path.posix.parse(oldPath);
  const siblings = (listing.byFolder.get(folder) ?? []).slice(0, MAX_SIBLINGS);
  const [rewritten, another] = siblings.filter(
    (file) => hasKindredEnding(oldPath, file) && listing.exists(file),
  );
  if (rewritten !== undefined && another === undefined) return { to: rewritten, evidence: 'spelling' };

  const namesakes = (listing.byName.get(name) ?? [])
    .slice(0, MAX_NAMESAKES)
    .filter((file) => listing.exists(file));
  const [namesake] = namesakes;
  if (namesake !== undefined && namesakes.length === 1) return { to: namesake, evidence: 'name' };
  // A path that git once had was not misspelt.
  if (wasTracked) return undefined;
  const nearest =
    nearestPath(oldPath, namesakes, (namesake) => path.posix.dirname(namesake)) ??
    nearestPath(oldPath, siblings, stemOf);
  return nearest && listing.exists(nearest.to) ? nearest : undefined;
}

/** Compares one part of the paths, as the rest is the same. */
function nearestPath(
  oldPath: string,
  files: readonly string[],
  partOf: (file: string) => string,
): Move | undefined {
  const nearest = nearestName(partOf(oldPath), files.map(partOf));
  const matches = files.filter((file) => partOf(file) === nearest?.name);
  const sameEnding = matches.find((file) => path.posix.extname(file) === path.posix.extname(oldPath));
  const to = sameEnding ?? matches[0];
  if (!nearest || to === undefined) return undefined;
  return {
    to,
    evidence: nearest.likeness === 'similar' || sameEnding === undefined ? 'similar' : 'spelling',
  };
}

function hasKindredEnding(oldPath: string, file: string): boolean {
  return KINDRED_ENDINGS.some(
    (ending) => ending.test(file) && oldPath.replace(ending, '') === file.replace(ending, ''),
  );
}

function createListing(top: string, allFiles: readonly string[]): Listing {
  const entries = new Set<string>();
  for (const file of allFiles.filter(mayBeSource)) {
    for (let entry = file; entry !== '' && !entries.has(entry); entry = path.posix.parse(entry).dir)
      entries.add(entry);
  }
  return {
    byName: groupBy(entries, (entry) => path.posix.basename(entry).normalize()),
    byFolder: groupBy(entries, (entry) => path.posix.parse(entry).dir.normalize()),
    exists: (file) => statOf(path.join(top, file)) !== undefined,
  };
}

/** DR's own files and other people's code have common names, such as README.md, and nothing moves there. */
function mayBeSource(file: string): boolean {
  return !/(^|\/)(\.dr|documentation-robotics|node_modules)\//.test(file);
}

async function filesUnder(top: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    // A name that is unique in part of a tree proves nothing.
    if (folders.length > MAX_FOLDERS) return [];
    for (const entry of await readdir(path.join(top, folder), { withFileTypes: true }).catch(() => [])) {
      if (!entry.isDirectory()) files.push(folder + entry.name);
      else if (!isSkippedFolder(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return files;
}
