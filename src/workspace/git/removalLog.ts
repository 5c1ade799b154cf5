/** The commits of one repository that deleted or renamed files. */
import path from 'node:path';
import { statOf } from '../disk';
import { GitError } from './gitError';
import { EXACT_RENAMES, RAW_FLAGS, parseRawChanges, rawDiff, type RawChange } from './rawDiff';
import { parentFolders, type Repository } from './repository';

export interface Commit {
  sha: string;
  /** The committer's date, in ISO 8601. */
  date: string;
  subject: string;
}

export interface CommitRemovals {
  commit: Commit;
  /** Deletions, and the renames that kept a file's content. */
  changes: RawChange[];
}

export interface CommitRenames {
  /** From each old path to the new. */
  renames: Map<string, string>;
  /** The old paths whose content a partial clone lacks. */
  unreadablePaths: Set<string>;
  failure?: GitError;
}

export const COMMIT_FORMAT = '--format=%H %cI %s';
export const MAX_LOGGED_COMMITS = 2000;
const TIMEOUT_MS = 10_000;
const MAX_CACHED_LOGS = 16;

/** By repository. The editor checks the model whenever a file comes or goes, and history changes far less often. */
const cachedLogs = new Map<string, { version: string; log: Promise<RemovalLog> }>();

/** It remembers failures as well as results, so that a search that timed out is not repeated. */
export class RemovalLog {
  private readonly latestByPath = new Map<string, CommitRemovals>();
  private readonly renamesByCommit = new Map<string, Promise<CommitRenames>>();
  private renameTimeout: GitError | undefined;

  /** `commits` are newest first. `failure` is why the log ends early. */
  constructor(
    readonly commits: readonly CommitRemovals[],
    readonly failure: GitError | undefined,
  ) {
    for (const removing of commits) {
      const paths = removing.changes.flatMap(({ oldPath }) => [oldPath, ...parentFolders(oldPath)]);
      for (const file of paths) if (!this.latestByPath.has(file)) this.latestByPath.set(file, removing);
    }
  }

  /** The last commit that removed this file, or a file in this folder. */
  latestRemoval(file: string): CommitRemovals | undefined {
    return this.latestByPath.get(file);
  }

  /** Includes the files that were renamed and edited, which takes reading their contents. */
  renamesIn(repository: Repository, removing: CommitRemovals): Promise<CommitRenames> {
    const renames = this.renamesByCommit.get(removing.commit.sha) ?? this.readRenames(repository, removing);
    this.renamesByCommit.set(removing.commit.sha, renames);
    return renames;
  }

  private async readRenames(
    repository: Repository,
    { commit, changes }: CommitRemovals,
  ): Promise<CommitRenames> {
    const exact = { renames: renamesOf(changes), unreadablePaths: new Set<string>() };
    if (changes.every(({ status }) => status === 'R')) return exact;
    if (this.renameTimeout) return { ...exact, failure: this.renameTimeout };
    try {
      const diff = await rawDiff(repository, [`${commit.sha}^`, commit.sha], { timeoutMs: TIMEOUT_MS });
      return { renames: renamesOf(diff.changes), unreadablePaths: new Set(diff.unreadablePaths) };
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (error.kind === 'timeout') this.renameTimeout = error;
      return { ...exact, failure: error };
    }
  }
}

/** The same object until HEAD moves or objects are fetched. */
export async function removalLog(repository: Repository, head: string): Promise<RemovalLog> {
  const stores = await repository.text(['rev-parse', '--git-path', 'objects/pack', '--git-path', 'shallow']);
  const fetchTimes = stores.split('\n').map((store) => statOf(path.resolve(repository.root, store))?.mtimeMs);
  const version = JSON.stringify([head, fetchTimes]);
  const cached = cachedLogs.get(repository.root);
  if (cached?.version === version) return cached.log;
  if (cachedLogs.size >= MAX_CACHED_LOGS) cachedLogs.clear();
  const log = readRemovalLog(repository, head);
  cachedLogs.set(repository.root, { version, log });
  return log;
}

/** Reads a line in `COMMIT_FORMAT`. */
export function parseCommit(line: string): Commit | undefined {
  const [, sha, date, subject = ''] = /^\n?([0-9a-f]{40,}) (\S+) ?(.*)$/s.exec(line) ?? [];
  return sha === undefined || date === undefined ? undefined : { sha, date, subject };
}

async function readRemovalLog(repository: Repository, head: string): Promise<RemovalLog> {
  const selection = ['--diff-filter=DR', `-n${MAX_LOGGED_COMMITS}`, head, '--'];
  const args = ['log', ...RAW_FLAGS, EXACT_RENAMES, COMMIT_FORMAT, ...selection];
  const { stdout, failure } = await repository.attempt(args, { timeoutMs: TIMEOUT_MS });
  // What follows the last NUL is empty, or a field that a failure cut short.
  const fields = stdout.toString().split('\0').slice(0, -1);
  const commits: CommitRemovals[] = [];
  let position = 0;
  while (position < fields.length) {
    const commit = parseCommit(fields[position] ?? '');
    const { changes, end } = parseRawChanges(fields, position + 1);
    if (commit) commits.push({ commit, changes });
    position = end;
  }
  return new RemovalLog(commits, failure);
}

function renamesOf(changes: readonly RawChange[]): Map<string, string> {
  return new Map(
    changes.filter(({ status }) => status === 'R').map((change) => [change.oldPath, change.path]),
  );
}
