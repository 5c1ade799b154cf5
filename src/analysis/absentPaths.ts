/** Tells a source path that is lost from one that git does not expect to be on disk. */
import path from 'node:path';
import { normalizeSourcePath } from '../model/sourcePath';
import { readContent } from '../workspace/disk';
import { ABSENCE_REASONS, GitError, type Absence } from '../workspace/git/git';
import { diskFiles, isRecent } from '../workspace/loading/fileSource';
import { ancestry, isInside, relativePath } from '../workspace/location';
import type { ModelContext } from './modelContext';

/** The files in git's own folder that can change the answer. */
const GIT_FILES = ['index', 'info/exclude', 'info/sparse-checkout'];
const MAX_CACHED_PATHS = 100_000;

/** By absolute path. Starting git takes longer than a query may, so it is asked again only when `stamp` differs. */
const cachedAbsences = new Map<string, { stamp: string; absence: Absence | undefined }>();

/** Of source paths that do not exist, those that need not, each with a sentence that says why. */
export async function explainAbsences(
  context: ModelContext,
  missing: readonly string[],
): Promise<Map<string, string>> {
  const reasons = new Map<string, string>();
  const git = missing.length > 0 ? context.git : undefined;
  if (!git) return reasons;
  const stampOf = createStamper(git.root);
  const candidates = missing.flatMap((written) =>
    pathsInRepository(context, git.root, written)
      .slice(0, 1)
      .map((relative) => {
        const file = path.join(git.root, relative);
        return { written, relative, file, stamp: stampOf(file) };
      }),
  );
  const stale = candidates.filter(({ file, stamp }) => cachedAbsences.get(file)?.stamp !== stamp);
  try {
    const absences = await git.absentByDesign(stale.map(({ relative }) => relative));
    if (cachedAbsences.size > MAX_CACHED_PATHS && stale.length === candidates.length) cachedAbsences.clear();
    for (const { file, relative, stamp } of stale)
      cachedAbsences.set(file, { stamp, absence: absences.get(relative) });
  } catch (error) {
    // The paths then count as gone, and `check` reports git's failure when it asks where they went.
    if (!(error instanceof GitError)) throw error;
    return reasons;
  }
  for (const { written, file } of candidates) {
    const absence = cachedAbsences.get(file)?.absence;
    if (absence) reasons.set(written, `The path ${ABSENCE_REASONS[absence]}.`);
  }
  return reasons;
}

/** What a source path may mean, relative to the top of the repository, the likeliest first. */
export function pathsInRepository({ sources }: ModelContext, root: string, written: string): string[] {
  const files = path.isAbsolute(written)
    ? [written]
    : sources.bases.map((base) => path.join(base, normalizeSourcePath(written)));
  return files.filter((file) => isInside(root, file)).map((file) => relativePath(root, file));
}

/** The function gives a text that differs whenever a file that decides whether a path is ignored does. */
function createStamper(root: string): (file: string) => string {
  const gitFolder = gitFolderOf(root);
  const shared = GIT_FILES.map((name) => stampOfFile(path.join(gitFolder, name))).join();
  const byFolder = new Map<string, string>();
  const stampOfFolder = (folder: string) => {
    const stamp = byFolder.get(folder) ?? stampOfFile(path.join(folder, '.gitignore'));
    byFolder.set(folder, stamp);
    return stamp;
  };
  return (file) => {
    const folders = ancestry(path.dirname(file)).filter((folder) => folder.length >= root.length);
    return [shared, ...folders.map(stampOfFolder)].join();
  };
}

/** A file that has only just been written gets a stamp that will not recur. */
function stampOfFile(file: string): string {
  const info = diskFiles.stat(file);
  if (!info) return '';
  return isRecent(info) ? String(performance.now()) : info.stamp;
}

/** In a worktree or a submodule, `.git` is a file that names the folder. */
function gitFolderOf(root: string): string {
  const entry = path.join(root, '.git');
  if (diskFiles.stat(entry)?.isFolder) return entry;
  const content = readContent(entry);
  const named = 'failure' in content ? undefined : /^gitdir: (.+)/.exec(Buffer.from(content).toString())?.[1];
  return path.resolve(root, named ?? '.git');
}
