/** The text of the diff between a commit and another or the working tree, with untracked files and submodules. */
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { readContent } from '../disk';
import { changesByRepository, pathsOf, type RepositoryChanges } from './changedFiles';
import { DIFF_FLAGS } from './rawDiff';
import type { Repository } from './repository';

export interface UnifiedDiff {
  text: string;
  truncated: boolean;
}

export interface DiffScope {
  /** Where the diff ends, in place of the working tree. */
  to?: string;
  /** Only these files. A renamed file may be named by either path. */
  paths?: readonly string[];
}

/** The text is cut at the end of a line, to at most `maxBytes`. */
export async function unifiedDiff(
  repository: Repository,
  from: string,
  maxBytes: number,
  { to, paths }: DiffScope,
): Promise<UnifiedDiff> {
  const groups = await changesByRepository(repository, from, to);
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const { bytes, isCut } of diffPieces(groups, maxBytes, paths && new Set(paths))) {
    pieces.push(bytes);
    size += bytes.length;
    if (!isCut && size <= maxBytes) continue;
    const whole = Buffer.concat(pieces);
    const end = whole.lastIndexOf('\n', maxBytes - 1) + 1;
    return { text: whole.toString('utf8', 0, end), truncated: true };
  }
  return { text: Buffer.concat(pieces).toString(), truncated: false };
}

async function* diffPieces(
  groups: readonly RepositoryChanges[],
  maxBytes: number,
  paths?: ReadonlySet<string>,
) {
  for (const { repository, prefix, from, to, files: allFiles } of groups) {
    const files = allFiles.filter((file) => !paths || pathsOf(file).some((name) => paths.has(prefix + name)));
    if (files.length === 0) continue;
    const prefixes = [`--src-prefix=a/${prefix}`, `--dst-prefix=b/${prefix}`];
    const commits = to === undefined ? [from] : [from, to];
    const pathspecs = paths ? files.flatMap(pathsOf).map((name) => `:(literal)${name}`) : [];
    const args = ['diff', ...DIFF_FLAGS, '-M', ...prefixes, ...commits, '--', ...pathspecs];
    const { stdout, isCut } = await repository.run(args, { maxBytes });
    yield { bytes: stdout, isCut };
    for (const file of files.filter(({ status }) => status === 'untracked')) {
      const text = newFileDiff(path.join(repository.root, file.path), prefix + file.path, maxBytes);
      yield { bytes: Buffer.from(text), isCut: false };
    }
  }
}

/** A symlink's target is never read, as it may lie outside the repository. */
function newFileDiff(absolute: string, name: string, maxBytes: number): string {
  const header = `diff --git a/${name} b/${name}\nnew file\n`;
  const stats = lstatSync(absolute, { throwIfNoEntry: false });
  if (!stats?.isFile()) return `${header}Not a regular file\n`;
  if (stats.size > maxBytes) return `${header}Not shown: ${stats.size} bytes\n`;
  const content = readContent(absolute);
  if ('failure' in content || content.includes(0)) return `${header}Binary or unreadable file\n`;
  if (content.length === 0) return header;
  const lines = Buffer.from(content).toString().replace(/\n$/, '').split('\n');
  const body = lines.map((line) => `+${line}\n`).join('');
  return `${header}--- /dev/null\n+++ b/${name}\n@@ -0,0 +1,${lines.length} @@\n${body}`;
}
