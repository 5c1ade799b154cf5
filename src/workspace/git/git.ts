/** What DrBot asks of git. Paths are relative to `root`, with forward slashes. Failures are `GitError`s. */
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { lazy } from '../../base/collections';
import { readContent } from '../disk';
import { GitError, openGit, type RunGit } from './gitProcess';

export { GitError } from './gitProcess';

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'deleted' | 'renamed' | 'untracked';
  /** The old path of a renamed file. */
  from?: string;
}

const DIFF_FLAGS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--ignore-submodules=dirty',
  '--submodule=short',
  '-M',
];
const HISTORY_COMMITS = 2000;
const HISTORY_TIMEOUT_MS = 10_000;

/** The editor checks the model whenever a file comes or goes, and a commit's history does not change. */
let lastRenames: { head: string; renames: ReadonlyMap<string, string> } | undefined;

/** Make one for each task: it reads the repository's configuration once, and that can change. */
export class Git {
  private readonly open: () => Promise<RunGit>;

  /** `root` is the top of the working tree. git is never taken from it, or from `workspaceFolders`. */
  constructor(
    readonly root: string,
    workspaceFolders: readonly string[] = [],
  ) {
    this.open = lazy(() => openGit(root, workspaceFolders));
  }

  /** The commit that a ref names. Before the first commit, `HEAD` gives the empty tree. */
  async resolve(ref: string): Promise<string> {
    const commit = await this.commit(ref);
    if (commit !== undefined) return commit;
    if (ref === 'HEAD')
      return (await this.text(['hash-object', '-t', 'tree', '--no-filters', '--stdin'])).trim();
    throw new GitError(
      `"${ref}" is not a commit in ${this.root}. Give one branch, tag or commit, such as main or HEAD~1.`,
      true,
    );
  }

  /** Where HEAD left `branch`, or the default branch. Undefined if there is no such branch or no shared history. */
  async mergeBase(branch?: string): Promise<{ branch: string; commit: string } | undefined> {
    if (branch !== undefined) await this.resolve(branch);
    const remote =
      branch ?? (await this.text(['symbolic-ref', '-q', '--short', 'refs/remotes/origin/HEAD'])).trim();
    const usual = ['main', 'master', 'trunk', 'develop'].flatMap((name) => [`origin/${name}`, name]);
    for (const name of branch === undefined ? [remote, ...usual] : [branch]) {
      const tip = await this.commit(name);
      const commit =
        tip && (await this.commit('HEAD')) && (await this.text(['merge-base', 'HEAD', tip])).trim();
      if (commit) return { branch: name, commit };
    }
    return undefined;
  }

  /** How the working tree differs from a ref: staged, unstaged and untracked files alike. */
  async changedFiles(ref = 'HEAD'): Promise<ChangedFile[]> {
    const commit = await this.resolve(ref);
    const [fields, untracked] = await Promise.all([
      this.fields(['diff', ...DIFF_FLAGS, '-z', '--raw', '--numstat', commit, '--']),
      this.untracked(),
    ]);
    const files: ChangedFile[] = [];
    let next = 0;
    const take = () => fields[next++] ?? '';
    while (fields[next]?.startsWith(':')) {
      const letter = take().split(' ')[4]?.charAt(0);
      if (letter === 'R') files.push({ status: 'renamed', from: take(), path: take() });
      else
        files.push({
          status: letter === 'A' ? 'added' : letter === 'D' ? 'deleted' : 'modified',
          path: take(),
        });
    }
    // The raw list includes files that were only touched. The counts after it cover real differences.
    const differing = new Set(fields.slice(next).map((field) => field.replace(/^[\d-]+\t[\d-]+\t/, '')));
    // After `git rm --cached` a file that is still there is listed as both deleted and untracked.
    const present = new Set(untracked);
    const changed = files.filter(
      (file) => !present.has(file.path) && (file.status !== 'modified' || differing.has(file.path)),
    );
    return [...changed, ...untracked.map((file): ChangedFile => ({ path: file, status: 'untracked' }))];
  }

  /** The unified diff against a ref, untracked files included, cut at a line to at most `maxBytes`. */
  async diff(ref = 'HEAD', maxBytes = 200_000): Promise<{ text: string; truncated: boolean }> {
    const args = ['diff', ...DIFF_FLAGS, '--src-prefix=a/', '--dst-prefix=b/', await this.resolve(ref), '--'];
    const { output, cut } = await (await this.open())(args, { limit: maxBytes });
    const pieces = [output];
    let size = output.length;
    for (const file of cut ? [] : await this.untracked()) {
      if (size > maxBytes) break;
      const piece = Buffer.from(newFileDiff(this.root, file, maxBytes));
      pieces.push(piece);
      size += piece.length;
    }
    const whole = Buffer.concat(pieces);
    const truncated = cut || size > maxBytes;
    return {
      text: whole.toString('utf8', 0, truncated ? whole.lastIndexOf('\n', maxBytes - 1) + 1 : size),
      truncated,
    };
  }

  /** The content of each file at a ref; undefined for one that was not there. */
  async contents(ref: string, files: readonly string[]): Promise<(Uint8Array | undefined)[]> {
    if (files.length === 0) return [];
    const commit = await this.resolve(ref);
    const input = files.map((file) => `${commit}:${file.replace(/[\r\n]/g, '?')}\n`).join('');
    const { output } = await (await this.open())(['cat-file', '--batch'], { input });
    let position = 0;
    return files.map(() => {
      const end = output.indexOf('\n', position);
      const header = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString('utf8', position, end));
      position = end + 1 + (header ? Number(header[2]) + 1 : 0);
      return header?.[1] === 'blob' ? output.subarray(end + 1, position - 1) : undefined;
    });
  }

  /** Tracked and untracked files, less the ignored. */
  files(): Promise<string[]> {
    return this.fields(['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  }

  /** The renames of recent history, from each old path to the next that it had. */
  async renames(): Promise<ReadonlyMap<string, string>> {
    const renames = new Map<string, string>();
    const head = await this.commit('HEAD');
    if (head === undefined) return renames;
    if (lastRenames?.head === head) return lastRenames.renames;
    const args = [
      'log',
      ...DIFF_FLAGS,
      '-z',
      '--name-status',
      '--diff-filter=R',
      '--format=',
      '--no-show-signature',
      `-n${HISTORY_COMMITS}`,
      head,
      '--',
    ];
    const fields = await this.fields(args, HISTORY_TIMEOUT_MS);
    for (let index = fields.length - 3; index >= 0; index -= 3)
      renames.set(fields[index + 1] ?? '', fields[index + 2] ?? '');
    lastRenames = { head, renames };
    return renames;
  }

  private async commit(ref: string): Promise<string | undefined> {
    if (!/^[^-\0][^\0]*$/.test(ref)) return undefined;
    const id = await this.text(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
    return /^[0-9a-f]+$/.exec(id.trim())?.[0];
  }

  private untracked(): Promise<string[]> {
    return this.fields(['ls-files', '-z', '--others', '--exclude-standard']);
  }

  private async text(args: readonly string[], timeoutMs?: number): Promise<string> {
    return (await (await this.open())(args, { allowOne: true, timeoutMs })).output.toString();
  }

  private async fields(args: readonly string[], timeoutMs?: number): Promise<string[]> {
    return (await this.text(args, timeoutMs)).split('\0').filter(Boolean);
  }
}

/** A symlink's target is never read, as it may lie outside the repository. */
function newFileDiff(root: string, file: string, maxBytes: number): string {
  const header = `diff --git a/${file} b/${file}\nnew file\n`;
  const stats = lstatSync(path.join(root, file), { throwIfNoEntry: false });
  if (!stats?.isFile()) return `${header}Not a regular file\n`;
  if (stats.size > maxBytes) return `${header}Not shown: ${stats.size} bytes\n`;
  const content = readContent(path.join(root, file));
  if ('failure' in content || content.includes(0)) return `${header}Binary or unreadable file\n`;
  if (content.length === 0) return header;
  const lines = Buffer.from(content).toString().replace(/\n$/, '').split('\n');
  return `${header}--- /dev/null\n+++ b/${file}\n@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;
}
