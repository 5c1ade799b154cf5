/** Reads git's raw diff of one repository, with as many renames as the objects at hand can show. */
import { isMissingObject } from './gitError';
import type { RunOptions } from './gitProcess';
import type { Repository, GitEntry } from './repository';

export interface RawChange {
  /** git's letter, such as A, D, M or R. */
  status: string;
  path: string;
  /** The same as `path`, but for a rename. */
  oldPath: string;
  before: GitEntry;
  after: GitEntry;
}

export interface RawDiff {
  changes: RawChange[];
  /** The changed paths whose content a partial clone lacks. They show as renamed only if the content is the same. */
  unreadablePaths: string[];
}

export const DIFF_FLAGS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--ignore-submodules=dirty',
  '--submodule=short',
];
export const RAW_FLAGS = [...DIFF_FLAGS, '-z', '--raw', '--no-abbrev'];
/** Finds only the renames that keep a file's content, for which git reads no file. */
export const EXACT_RENAMES = '-M100%';
/** Windows allows a command line of 32,767 characters. */
const MAX_PATHSPEC_LENGTH = 24_000;

/** `commits` are the two to compare, or one to compare with the working tree. */
export async function rawDiff(
  repository: Repository,
  commits: readonly string[],
  options?: RunOptions,
): Promise<RawDiff> {
  const diffByContent = async (pathspecs: readonly string[]) => {
    // Against the working tree, the raw list has files that were only touched. The counts cover real differences.
    const counts = commits.length === 1 ? ['--numstat'] : [];
    const args = ['diff', ...RAW_FLAGS, '-M', ...counts, ...commits, '--', ...pathspecs];
    const fields = await repository.fields(args, options);
    const { changes, end } = parseRawChanges(fields, 0);
    if (counts.length === 0) return changes;
    return withoutTouchedFiles(repository, changes, fields.slice(end));
  };
  try {
    return { changes: await diffByContent([]), unreadablePaths: [] };
  } catch (error) {
    if (!isMissingObject(error)) throw error;
  }

  const fields = await repository.fields(['diff', ...RAW_FLAGS, EXACT_RENAMES, ...commits, '--'], options);
  const { changes } = parseRawChanges(fields, 0);
  const missing = await repository.missingObjects(commits.length === 1 ? [...commits, 'HEAD'] : commits);
  const isUnreadable = ({ before, after }: RawChange) =>
    missing.has(before.objectId) || missing.has(after.objectId);
  const unreadable = changes.filter(isUnreadable);
  const readable = changes.filter((change) => !isUnreadable(change));
  const unreadablePaths = unreadable.map((change) => change.oldPath);
  const pathspecs = [pathspecsFor(readable, 'literal'), pathspecsFor(unreadable, 'exclude,literal')].find(
    (list) => list.join(' ').length <= MAX_PATHSPEC_LENGTH,
  );
  if (readable.length === 0 || pathspecs === undefined) return { changes, unreadablePaths };
  return { changes: [...(await diffByContent(pathspecs)), ...unreadable], unreadablePaths };
}

/** `counts` are the fields of `--numstat`, which lists a text file only if it differs, but any binary one. */
async function withoutTouchedFiles(
  repository: Repository,
  changes: readonly RawChange[],
  counts: readonly string[],
): Promise<RawChange[]> {
  const pathOf = (field: string) => field.replace(/^[\d-]+\t[\d-]+\t/, '');
  const listed = new Set(counts.map(pathOf));
  const binary = new Set(counts.filter((field) => field.startsWith('-\t-\t')).map(pathOf));
  const unsure = changes.filter(
    ({ status, path, before, after }) => status === 'M' && binary.has(path) && before.mode === after.mode,
  );
  const ids = await hashFiles(
    repository,
    unsure.map(({ path }) => path),
  );
  for (const { path, before } of unsure) {
    if (ids.get(path) === before.objectId) listed.delete(path);
  }
  return changes.filter(({ status, path }) => status !== 'M' || listed.has(path));
}

/** By path, the id that each working file would have as an object. */
export async function hashFiles(
  repository: Repository,
  files: readonly string[],
): Promise<Map<string, string | undefined>> {
  if (files.length === 0) return new Map();
  const input = files.map((file) => `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
  const ids = (await repository.text(['hash-object', '--stdin-paths'], { input })).split('\n');
  return new Map(files.map((file, index) => [file, ids[index]]));
}

/** Reads the records that begin at `start`, and returns the index of the first field after them. */
export function parseRawChanges(
  fields: readonly string[],
  start: number,
): { changes: RawChange[]; end: number } {
  const changes: RawChange[] = [];
  let end = start;
  for (;;) {
    const header = /^\n?:(\d+) (\d+) (\w+) (\w+) ([A-Z])/.exec(fields[end] ?? '');
    if (!header) break;
    const [, oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = header;
    const pathCount = status === 'R' ? 2 : 1;
    const oldPath = fields[end + 1];
    const path = fields[end + pathCount];
    if (oldPath === undefined || path === undefined) break;
    const before = { mode: oldMode, objectId: oldId };
    const after = { mode: newMode, objectId: newId };
    changes.push({ status, path, oldPath, before, after });
    end += 1 + pathCount;
  }
  return { changes, end };
}

function pathspecsFor(changes: readonly RawChange[], magic: string): string[] {
  const paths = new Set(changes.flatMap((change) => [change.oldPath, change.path]));
  return [...paths].map((file) => `:(${magic})${file}`);
}
