/** The code index as it would be at a commit: today's, with the files that differ read from git. */
import { compareText } from '../../base/collections';
import type { CodeFile, CodeIndex } from '../../code/codeIndex';
import { skipReasonOfPath } from '../../code/fileKinds';
import { languageOf } from '../../code/languages';
import { parseFile } from '../../code/parseFile';
import { affectsResolution } from '../../code/resolve/repository';
import { pathsOf, type Git } from '../../workspace/git/git';
import { committedTexts, isNewFile, oldPathOf } from './fileVersions';

/** `prefix` is the index's root in the repository, with a final slash unless it is empty. */
export async function indexAtCommit(
  index: CodeIndex,
  prefix: string,
  git: Git,
  commit: string,
  signal: AbortSignal | undefined,
): Promise<CodeIndex> {
  const changed = await git.changedFiles(commit);
  const inIndex = (paths: string[]) =>
    paths.filter((file) => file.startsWith(prefix)).map((file) => file.slice(prefix.length));
  const differing = new Set(inIndex(changed.flatMap(pathsOf)));
  const oldPaths = inIndex(changed.filter((file) => !isNewFile(file)).map(oldPathOf));
  const needed = oldPaths.filter((file) => isOwnCode(file) || affectsResolution(file));
  const texts = await committedTexts(
    git,
    commit,
    needed.map((file) => prefix + file),
  );

  const files: CodeFile[] = index.files.filter(({ path }) => !differing.has(path));
  for (const path of needed) {
    signal?.throwIfAborted();
    const text = texts.get(prefix + path);
    const parsed = text === undefined ? undefined : await parseFile(path, text);
    if (parsed) files.push({ ...parsed, path });
  }
  // The resolvers and their libraries would slow the start of every command.
  const { IndexSnapshot } = await import('../../code/indexSnapshot');
  return new IndexSnapshot({
    root: index.root,
    files: files.sort((a, b) => compareText(a.path, b.path)),
    paths: [...index.paths.filter((file) => !differing.has(file)), ...oldPaths].sort(),
    skipped: index.skipped,
    readText: (file) => (differing.has(file) ? texts.get(prefix + file) : index.readText(file)),
  });
}

/** In a language that DrBot parses, and neither generated nor vendored by its path. */
export function isOwnCode(file: string): boolean {
  return languageOf(file) !== undefined && skipReasonOfPath(file) === undefined;
}
