/** Works out where source files that are gone have moved to. */
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { groupBy } from '../base/collections';
import { normalizeSourcePath } from '../model/sourceIndex';
import { isSkippedFolder } from '../base/skippedFolders';
import { statOf } from '../workspace/disk';
import { GitError, type Git } from '../workspace/git/git';
import { isInside, relativePath } from '../workspace/location';
import type { Sources } from '../workspace/sources';

export interface Move {
  /** Relative to the model's root if it is inside it, else to the git root. */
  to: string;
  /** `git` recorded the rename; `name` means that exactly one file or folder has the old one's name. */
  evidence: 'git' | 'name';
}

const MAX_FOLDERS = 5000;

/** By the paths as given. `gitFailure` says why git's part of the answer is incomplete, and the remedy. */
export async function findMoves(
  missing: readonly string[],
  sources: Sources,
  git: Git | undefined,
): Promise<{ moves: Map<string, Move>; gitFailure?: string }> {
  const moves = new Map<string, Move>();
  const top = sources.bases.at(-1);
  if (missing.length === 0 || top === undefined) return { moves };
  const spellingsOf = (written: string) =>
    sources.bases.map((base) => relativePath(top, path.join(base, normalizeSourcePath(written))));
  let known: Awaited<ReturnType<typeof askGit>> | undefined;
  let gitFailure: string | undefined;
  try {
    known = git && (await askGit(git, missing.flatMap(spellingsOf)));
    gitFailure = known?.note;
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
    gitFailure = error.message;
  }
  const files = (known?.files ?? (await filesUnder(top))).filter(mayBeSource);
  const exists = (file: string) => statOf(path.join(top, file)) !== undefined;
  const folders = new Set(
    files.flatMap((file) => file.split('/').map((_, depth, parts) => parts.slice(0, depth).join('/'))),
  );
  const byName = groupBy(new Set([...files, ...folders]), (file) => path.posix.basename(file).normalize());

  for (const written of missing) {
    const old = normalizeSourcePath(written);
    const renamed = spellingsOf(written)
      .map((file) => known?.removals.get(file)?.renamedTo)
      .find(Boolean);
    const namesakes =
      old === '' ? [] : (byName.get(path.posix.basename(old)) ?? []).slice(0, 20).filter(exists);
    const found = renamed ?? (namesakes.length === 1 ? namesakes[0] : undefined);
    if (found === undefined) continue;
    const absolute = path.join(top, found);
    const base = sources.bases.find((folder) => isInside(folder, absolute)) ?? top;
    moves.set(written, { to: relativePath(base, absolute), evidence: renamed ? 'git' : 'name' });
  }
  return { moves, gitFailure };
}

/** DR's own files and other people's code have common names, such as README.md, and nothing moves there. */
function mayBeSource(file: string): boolean {
  return !/(^|\/)(\.dr|documentation-robotics|node_modules)\//.test(file);
}

async function askGit(git: Git, paths: readonly string[]) {
  const [files, history] = await Promise.all([git.files(), git.removals(paths)]);
  return { files, ...history };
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
