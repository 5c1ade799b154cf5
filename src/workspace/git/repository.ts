/** One git repository: running commands in it, and the listings that several questions share. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { append, lazy } from '../../base/collections';
import { isInside, realPath } from '../location';
import { openGit, type GitOutput, type RunOptions } from './gitProcess';

/** The mode of the entry by which a repository records a submodule's commit. */
export const SUBMODULE_MODE = '160000';

const NAMES_ONLY: RunOptions = { listsNamesOnly: true };

export interface GitEntry {
  mode: string;
  objectId: string;
}

export interface IndexListing {
  files: string[];
  /** The files that a sparse checkout leaves off the disk. */
  sparseFiles: string[];
  submodules: string[];
}

/** It keeps what it has read, so it serves one task. */
export class Repository {
  private readonly open = lazy(() => openGit(this.root, this.untrustedFolders));
  private readonly trees = new Map<string, Promise<Map<string, GitEntry>>>();
  private readonly openSubmodules = new Map<string, Repository>();

  /** `warnings` gathers sentences about what could not be read. A submodule adds to its parent's. */
  constructor(
    readonly root: string,
    private readonly untrustedFolders: readonly string[],
    readonly warnings = new Set<string>(),
  ) {}

  /** Returns git's failure, if any, with the output up to it. */
  async attempt(args: readonly string[], options?: RunOptions): Promise<GitOutput> {
    const run = await this.open();
    return run(args, options);
  }

  async run(args: readonly string[], options?: RunOptions): Promise<GitOutput> {
    const output = await this.attempt(args, options);
    if (output.failure) throw output.failure;
    return output;
  }

  async text(args: readonly string[], options?: RunOptions): Promise<string> {
    const { stdout } = await this.run(args, options);
    return stdout.toString().trim();
  }

  /** For a command that is given `-z`. */
  async fields(args: readonly string[], options?: RunOptions): Promise<string[]> {
    const { stdout } = await this.run(args, options);
    return stdout.toString().split('\0').filter(Boolean);
  }

  readonly isShallow = lazy(
    async () => (await this.text(['rev-parse', '--is-shallow-repository'])) === 'true',
  );

  readonly untrackedFiles = lazy(() =>
    this.fields(['ls-files', '-z', '--others', '--exclude-standard'], NAMES_ONLY),
  );

  readonly index = lazy(async () => {
    const listing: IndexListing = { files: [], sparseFiles: [], submodules: [] };
    let previous: string | undefined;
    for (const record of await this.fields(['ls-files', '-z', '-t', '--stage'], NAMES_ONLY)) {
      const [tag, mode] = record.split(' ', 2);
      const file = record.slice(record.indexOf('\t') + 1);
      // A file with a merge conflict has a record for each side.
      if (file === previous) continue;
      previous = file;
      if (mode === SUBMODULE_MODE) listing.submodules.push(file);
      else listing.files.push(file);
      if (tag === 'S') listing.sparseFiles.push(file);
    }
    return listing;
  });

  /** Every file and submodule of a commit, by path. */
  tree(commit: string): Promise<Map<string, GitEntry>> {
    const tree = this.trees.get(commit) ?? this.readTree(commit);
    this.trees.set(commit, tree);
    return tree;
  }

  /** The ids of the objects in these commits' trees that a partial clone lacks. */
  async missingObjects(commits: readonly string[]): Promise<Set<string>> {
    const args = [
      'rev-list',
      '--objects',
      '--no-object-names',
      '--no-walk',
      '--missing=print',
      ...commits,
      '--',
    ];
    const lines = (await this.text(args)).split('\n');
    return new Set(lines.filter((line) => line.startsWith('?')).map((line) => line.slice(1)));
  }

  /** Returns undefined unless the submodule is checked out, inside this repository. */
  submodule(folder: string): Repository | undefined {
    const root = path.join(this.root, folder);
    const [realParent, realRoot] = [realPath(this.root), realPath(root)];
    const isCheckedOut = existsSync(path.join(root, '.git'));
    if (!isCheckedOut || realRoot === realParent || !isInside(realParent, realRoot)) return undefined;
    const submodule =
      this.openSubmodules.get(folder) ??
      new Repository(root, [this.root, ...this.untrustedFolders], this.warnings);
    this.openSubmodules.set(folder, submodule);
    return submodule;
  }

  private async readTree(commit: string): Promise<Map<string, GitEntry>> {
    const tree = new Map<string, GitEntry>();
    for (const record of await this.fields(['ls-tree', '-r', '-z', commit])) {
      const tab = record.indexOf('\t');
      const [mode = '', , objectId = ''] = record.slice(0, tab).split(' ');
      tree.set(record.slice(tab + 1), { mode, objectId });
    }
    return tree;
  }
}

/** Sorts paths into a repository's own and those of each submodule, which become relative to it. */
export function splitBySubmodule(paths: readonly string[], submodules: readonly string[]) {
  const own: string[] = [];
  const bySubmodule = new Map<string, string[]>();
  for (const file of paths) {
    const folder = submodules.find((submodule) => file.startsWith(`${submodule}/`));
    if (folder === undefined) own.push(file);
    else append(bySubmodule, folder, file.slice(folder.length + 1));
  }
  return { own, bySubmodule };
}

/** The folders that hold a path, nearest first, without the root. */
export function parentFolders(file: string): string[] {
  const folders: string[] = [];
  for (let end = file.lastIndexOf('/'); end > 0; end = file.lastIndexOf('/', end - 1)) {
    folders.push(file.slice(0, end));
  }
  return folders;
}
