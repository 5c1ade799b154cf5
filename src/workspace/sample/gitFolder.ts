/**
 * Makes the files of a new `.git` folder, in the formats of gitformat-index(5) and gitrepository-layout(5). git is
 * not run: it may be missing, may not start in an untrusted workspace, and would apply the user's hooks and settings.
 */
import { createHash } from 'node:crypto';
import type { BigIntStats } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { groupBy } from '../../base/collections';
import type { Snapshot } from './edits';
import type { Step } from './history';

export type SampleCommit = Step & { files: Snapshot };
type GitFiles = Map<string, string | Buffer>;

const AUTHOR = 'Allotment Committee <committee@example.org>';
const FILE_MODE = 0o100644;
const FOLDER_MODE = 0o40000;
const CONFIG =
  '[core]\n\trepositoryformatversion = 0\n\tbare = false\n\tfilemode = false\n\tautocrlf = false\n';
const BILLION = 1_000_000_000n;

/**
 * Returns the files by their path in `.git`, for a branch `main` of these commits, oldest first. `unchanged` has the
 * state on disk of each working file that is as the last commit has it, which spares git from reading it again.
 */
export function gitFolderOf(
  commits: readonly SampleCommit[],
  unchanged: ReadonlyMap<string, BigIntStats>,
): GitFiles {
  const git: GitFiles = new Map();
  let parent = '';
  for (const { message, date, tag, files } of commits) {
    const signature = `${AUTHOR} ${Date.parse(date) / 1000} +0000`;
    const tree = addTree(git, [...files]).toString('hex');
    const header = `tree ${tree}\n${parent}author ${signature}\ncommitter ${signature}\n`;
    const id = addObject(git, 'commit', Buffer.from(`${header}\n${message}\n`)).toString('hex');
    git.set('refs/heads/main', `${id}\n`);
    if (tag !== undefined) git.set(`refs/tags/${tag}`, `${id}\n`);
    parent = `parent ${id}\n`;
  }
  git.set('index', indexOf(git, commits.at(-1)?.files ?? new Map<string, string>(), unchanged));
  git.set('config', CONFIG);
  git.set('HEAD', 'ref: refs/heads/main\n');
  return git;
}

function addObject(git: GitFiles, type: 'blob' | 'tree' | 'commit', body: Buffer): Buffer {
  const object = Buffer.concat([Buffer.from(`${type} ${body.length}\0`), body]);
  const id = sha1(object);
  const hex = id.toString('hex');
  const file = `objects/${hex.slice(0, 2)}/${hex.slice(2)}`;
  if (!git.has(file)) git.set(file, deflateSync(object));
  return id;
}

function addTree(git: GitFiles, files: [path: string, text: string][]): Buffer {
  // A folder keeps its slash here, as git sorts it by that name.
  const children = groupBy(files, ([file]) => file.replace(/\/.*/, '/'));
  const entries = [...children].sort(byName).flatMap(([name, inside]) => {
    const isFolder = name.endsWith('/');
    const id = isFolder
      ? addTree(
          git,
          inside.map(([file, text]) => [file.slice(name.length), text]),
        )
      : addObject(git, 'blob', Buffer.from(inside[0]?.[1] ?? ''));
    const mode = isFolder ? FOLDER_MODE : FILE_MODE;
    return [Buffer.from(`${mode.toString(8)} ${name.replace('/', '')}\0`), id];
  });
  return addObject(git, 'tree', Buffer.concat(entries));
}

function indexOf(git: GitFiles, files: Snapshot, unchanged: ReadonlyMap<string, BigIntStats>): Buffer {
  const entries = [...files].sort(byName).map(([file, text]) => {
    const name = Buffer.from(file);
    const flags = Buffer.alloc(2);
    flags.writeUInt16BE(name.length);
    const id = addObject(git, 'blob', Buffer.from(text));
    const entry = Buffer.concat([statFields(unchanged.get(file)), id, flags, name]);
    const padding = Buffer.alloc(8 - (entry.length % 8));
    return Buffer.concat([entry, padding]);
  });
  const version = 2;
  const index = Buffer.concat([Buffer.from('DIRC'), words([version, entries.length]), ...entries]);
  return Buffer.concat([index, sha1(index)]);
}

/** Zeros make git compare the file's content. */
function statFields(stats: BigIntStats | undefined): Buffer {
  if (!stats) return words([0, 0, 0, 0, 0, 0, FILE_MODE, 0, 0, 0]);
  const { ctimeNs, mtimeNs, dev, ino, uid, gid, size } = stats;
  const times = [ctimeNs, mtimeNs].flatMap((time) => [time / BILLION, time % BILLION]);
  return words([...times, dev, ino, FILE_MODE, uid, gid, size]);
}

/** The low 32 bits of each, most significant byte first. */
function words(values: (number | bigint)[]): Buffer {
  const bytes = Buffer.alloc(values.length * 4);
  values.forEach((value, index) => bytes.writeUInt32BE(Number(BigInt.asUintN(32, BigInt(value))), index * 4));
  return bytes;
}

function byName([a]: [string, unknown], [b]: [string, unknown]): number {
  return Buffer.compare(Buffer.from(a), Buffer.from(b));
}

function sha1(bytes: Buffer): Buffer {
  return createHash('sha1').update(bytes).digest();
}
