/** The files of a git commit, at the paths that they would have in the working tree. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { MAX_FILE_BYTES } from '../../model/syntax/limits';
import type { Content } from '../../model/syntax/parse';
import { FILE_MISSING, FILE_TOO_LARGE, statOf } from '../disk';
import { readObjects } from '../git/committedFiles';
import type { RunGit } from '../git/gitProcess';
import { isInside, realPath, relativePath } from '../location';
import type { FileInfo, FileSource } from './fileSource';

interface TreeEntry {
  readonly kind: 'folder' | 'file' | 'link' | 'submodule';
  readonly objectId: string;
}

interface Entry extends TreeEntry {
  /** The working tree of the repository or submodule that stores the object. */
  readonly store: string;
  /** From the top of the outermost repository. */
  readonly names: readonly string[];
}

const KINDS: Record<string, TreeEntry['kind']> = {
  '40000': 'folder',
  '120000': 'link',
  '160000': 'submodule',
};
const MAX_LINKS = 20;
const NOT_IN_CLONE =
  'git does not have this at that revision, as the clone is partial or a submodule is not checked out. Fetch it, with "git fetch --refetch --no-filter" or "git submodule update --init".';

/** It holds only the objects that `prefetch` brought, so that reading is synchronous. */
export class RevisionFiles implements FileSource {
  /** Undefined for an object that git lacks. */
  private readonly objects = new Map<string, Buffer | undefined>();
  private readonly trees = new Map<string, Map<string, TreeEntry>>();
  private readonly wanted = new Map<string, Entry>();
  private readonly top: Entry;
  private readonly realRoot: string;

  /** `commit` is a full object id. `root` is a folder of the working tree as its user spells it, perhaps through a symlink. */
  constructor(
    repository: string,
    private readonly root: string,
    commit: string,
    private readonly openGit: (workingTree: string) => Promise<RunGit>,
  ) {
    this.top = { kind: 'submodule', objectId: commit, store: realPath(repository), names: [] };
    this.realRoot = realPath(root);
  }

  /** Whether git lacked an object that was asked for. */
  get isIncomplete(): boolean {
    return [...this.objects.values()].includes(undefined);
  }

  /** Runs `read` again and again, fetching what it asked for, until nothing is lacking. Returns its last result. */
  async prefetch<Result>(read: () => Result): Promise<Result> {
    let result = read();
    while (this.wanted.size > 0) {
      const stores = groupBy(this.wanted.values(), (entry) => entry.store);
      this.wanted.clear();
      for (const [store, entries] of stores) await this.fetch(store, entries);
      result = read();
    }
    return result;
  }

  stat(file: string): FileInfo | undefined {
    const entry = this.entryAt(file);
    if (!entry) return undefined;
    const isFolder = entry.kind !== 'file';
    const size = isFolder ? 0 : (this.objects.get(entry.objectId)?.length ?? 0);
    return { isFolder, stamp: entry.objectId, changedAt: 0, size };
  }

  isLink(file: string): boolean {
    const folder = this.entryAt(path.dirname(file));
    return folder !== undefined && this.treeOf(folder)?.get(path.basename(file))?.kind === 'link';
  }

  list(folder: string, onFailure?: (reason: string) => void): string[] {
    const entry = this.entryAt(folder);
    if (!entry || entry.kind === 'file') return [];
    const tree = this.treeOf(entry);
    if (!tree) onFailure?.(NOT_IN_CLONE);
    return [...(tree?.keys() ?? [])].sort();
  }

  read(file: string): Content {
    const entry = this.entryAt(file);
    if (entry?.kind !== 'file') return { failure: FILE_MISSING };
    const bytes = this.bytesOf(entry);
    if (!bytes) return { failure: NOT_IN_CLONE };
    return bytes.length > MAX_FILE_BYTES ? { failure: FILE_TOO_LARGE } : bytes;
  }

  private async fetch(store: string, entries: readonly Entry[]): Promise<void> {
    const names = entries.map(({ kind, objectId }) =>
      kind === 'submodule' ? `${objectId}^{tree}` : objectId,
    );
    const isCheckedOut = statOf(path.join(store, '.git')) !== undefined;
    const objects = isCheckedOut ? await readObjects(await this.openGit(store), names) : [];
    entries.forEach((entry, index) => this.objects.set(entry.objectId, objects[index]));
  }

  private entryAt(file: string): Entry | undefined {
    return this.follow(path.resolve(this.realRoot, path.relative(this.root, file)), 0);
  }

  /** Returns undefined for a path that is absent, or that a link leads out of the repository. */
  private follow(file: string, linkCount: number): Entry | undefined {
    const repository = this.top.store;
    if (linkCount > MAX_LINKS || !isInside(repository, file)) return undefined;
    let entry = this.top;
    for (const name of relativePath(repository, file).split('/').filter(Boolean)) {
      let child = this.childOf(entry, name);
      if (child?.kind === 'link') {
        const target = this.bytesOf(child)?.toString();
        if (target === undefined) return undefined;
        child = this.follow(path.resolve(repository, ...entry.names, target), linkCount + 1);
      }
      if (!child) return undefined;
      entry = child;
    }
    return entry;
  }

  private childOf(folder: Entry, name: string): Entry | undefined {
    const tree = this.treeOf(folder);
    const child = tree?.get(name) ?? tree?.get(name.normalize());
    if (!child) return undefined;
    const names = [...folder.names, name];
    const store = child.kind === 'submodule' ? path.join(this.top.store, ...names) : folder.store;
    return { ...child, store, names };
  }

  private treeOf(folder: Entry): Map<string, TreeEntry> | undefined {
    const bytes = folder.kind === 'file' ? undefined : this.bytesOf(folder);
    if (!bytes) return undefined;
    const tree = this.trees.get(folder.objectId) ?? parseTreeObject(bytes, folder.objectId.length / 2);
    this.trees.set(folder.objectId, tree);
    return tree;
  }

  private bytesOf(entry: Entry): Buffer | undefined {
    if (!this.objects.has(entry.objectId)) this.wanted.set(entry.objectId, entry);
    return this.objects.get(entry.objectId);
  }
}

/** A tree is a run of `<mode> <name>\0<id>`, where the id has `idBytes` raw bytes. */
function parseTreeObject(bytes: Buffer, idBytes: number): Map<string, TreeEntry> {
  const entries = new Map<string, TreeEntry>();
  let position = 0;
  while (position < bytes.length) {
    const modeEnd = bytes.indexOf(' ', position);
    const nameEnd = bytes.indexOf(0, modeEnd);
    if (modeEnd < 0 || nameEnd < 0) break;
    const kind = KINDS[bytes.toString('latin1', position, modeEnd)] ?? 'file';
    position = nameEnd + 1 + idBytes;
    const objectId = bytes.toString('hex', nameEnd + 1, position);
    entries.set(bytes.toString('utf8', modeEnd + 1, nameEnd), { kind, objectId });
  }
  return entries;
}
