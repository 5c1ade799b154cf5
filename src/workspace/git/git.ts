/**
 * What DrBot asks of git. Paths are relative to `root`, with forward slashes, and may lead into submodules.
 * Failures are `GitError`s.
 */
import { listChangedFiles, type ChangedFile } from './changedFiles';
import { hasCommittedFolder, readCommittedFiles, type CommittedContent } from './committedFiles';
import { listKnownRevisions, type KnownRevision } from './knownRevisions';
import { findLastChange, findRemovals, type LastChange, type Removals } from './pathHistory';
import { Repository } from './repository';
import { findMergeBase, resolveRevision, type MergeBase } from './revisions';
import { unifiedDiff, type DiffScope, type UnifiedDiff } from './unifiedDiff';
import { findAbsences, listAbsentPaths, listWorkingFiles, type Absence } from './workingFiles';

export { pathsOf, type ChangedFile } from './changedFiles';
export { GitError } from './gitError';
export type { LastChange, Removal } from './pathHistory';
export type { Commit } from './removalLog';
export { ABSENCE_REASONS, type Absence } from './workingFiles';

/** Make one for each task: it reads the repository's configuration, index and refs once, and those can change. */
export class Git {
  private readonly repository: Repository;
  private readonly resolved = new Map<string, Promise<string>>();

  /** `root` is the top of the working tree. git is never taken from it, or from `workspaceFolders`. */
  constructor(
    readonly root: string,
    workspaceFolders: readonly string[] = [],
  ) {
    this.repository = new Repository(root, workspaceFolders);
  }

  /** Sentences about what the calls so far could not read or had to substitute. A result must show them. */
  get warnings(): string[] {
    return [...this.repository.warnings];
  }

  /** The commit that a ref or an ISO date names. Before the first commit, `HEAD` is the empty tree. */
  resolve(revision: string): Promise<string> {
    const commit = this.resolved.get(revision) ?? this.resolveOnce(revision);
    this.resolved.set(revision, commit);
    return commit;
  }

  /**
   * Where `tip` left `branch`, or the default branch. Returns undefined if there is no default branch or no shared
   * history. In a shallow clone, which cannot show that, it rejects instead.
   */
  mergeBase(branch?: string, tip = 'HEAD'): Promise<MergeBase | undefined> {
    return findMergeBase(this.repository, branch, tip);
  }

  /** How `to` differs from `from`. Without `to`, how the working tree does: staged, unstaged and untracked alike. */
  async changedFiles(from = 'HEAD', to?: string): Promise<ChangedFile[]> {
    const fromCommit = await this.resolve(from);
    const toCommit = to === undefined ? undefined : await this.resolve(to);
    return listChangedFiles(this.repository, fromCommit, toCommit);
  }

  /** The unified diff against a revision, untracked files included, cut at a line to at most `maxBytes`. */
  async diff(revision = 'HEAD', maxBytes = 200_000, { to, paths }: DiffScope = {}): Promise<UnifiedDiff> {
    const from = await this.resolve(revision);
    const toCommit = to === undefined ? undefined : await this.resolve(to);
    return unifiedDiff(this.repository, from, maxBytes, { to: toCommit, paths });
  }

  /** By path. A file that was not there is left out, and one that is unreadable or too large has its error. */
  async contents(
    revision: string,
    files: readonly string[],
    maxBytes: number,
  ): Promise<Map<string, CommittedContent>> {
    return readCommittedFiles(this.repository, await this.resolve(revision), files, maxBytes);
  }

  /** The newest tags and branches, and the last commits that changed anything under `folder`. */
  knownRevisions(folder: string): Promise<KnownRevision[]> {
    return listKnownRevisions(this.repository, folder);
  }

  /** Whether a revision has this folder. */
  async hasFolder(revision: string, folder: string): Promise<boolean> {
    return hasCommittedFolder(this.repository, await this.resolve(revision), folder);
  }

  /** Tracked and untracked files, less the ignored. */
  files(): Promise<string[]> {
    return listWorkingFiles(this.repository);
  }

  /** What is tracked and not checked out: files, and submodules with a final slash. */
  absentPaths(): Promise<string[]> {
    return listAbsentPaths(this.repository);
  }

  /** Of these files and folders, those that git does not expect to be on disk, and why. */
  absentByDesign(paths: readonly string[]): Promise<Map<string, Absence>> {
    return findAbsences(this.repository, paths);
  }

  /** For files and folders that are gone: the commit that removed each, and where it was renamed to. */
  removals(paths: readonly string[]): Promise<Removals> {
    return findRemovals(this.repository, paths);
  }

  /** The last commit that changed any of these files or folders. Returns undefined if none was ever committed. */
  lastChange(paths: readonly string[]): Promise<LastChange | undefined> {
    return findLastChange(this.repository, paths);
  }

  /** A resolved id resolves to itself, even that of the empty tree, which is no commit. */
  private async resolveOnce(revision: string): Promise<string> {
    const commit = await resolveRevision(this.repository, revision);
    this.resolved.set(commit, Promise.resolve(commit));
    return commit;
  }
}
