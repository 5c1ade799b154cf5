/**
 * The only writer of a model. A write is whole or not at all: the old and new bytes are first put in a journal folder,
 * and each file is then swapped by a rename, which needs no free space. A journal that outlives its process is undone.
 */
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { errorMessage, systemCode } from '../base/errors';
import { statOf } from '../workspace/disk';
import { ancestry, isInside, realPath, relativePath } from '../workspace/location';
import { WriteRefusal, type FileWrite } from './edits/editedFiles';
import { writablePath } from './edits/writeRules';
import { JOURNAL_FOLDER } from './journalFolder';

const JOURNAL = 'journal.json';
/** No write takes this long, so an older journal is abandoned even if its process id is in use. */
const MAX_WRITE_MS = 30_000;
/** A process that was killed before it had written its id leaves a folder that only its age can judge. */
const MAX_START_MS = 1000;
/** The bytes reach the disk before the rename does, or a power cut could leave an empty file. */
const FLUSHED = { flush: true };

const journalSchema = z.object({
  files: z.array(z.object({ file: z.string(), afterHash: z.nullable(z.string()) })),
  newFolders: z.array(z.string()),
});
type Journal = z.infer<typeof journalSchema>;

/**
 * Writes all the files or none, and returns the folders that it made. Paths are relative to `root`.
 * Throws a `WriteRefusal` if a file does not hold its `before`, or cannot be written.
 */
export function writeModelFiles(root: string, writes: readonly FileWrite[]): string[] {
  recoverInterruptedWrite(root);
  const folder = lockJournal(root);
  try {
    const journal = prepare(root, folder, writes);
    for (const made of journal.newFolders) fs.mkdirSync(path.join(root, made), { recursive: true });
    writes.forEach(({ file, after }, index) => {
      const target = writablePath(root, file);
      if (after) fs.renameSync(path.join(folder, `${index}.new`), target);
      else fs.unlinkSync(target);
    });
    // From here on the write counts as done.
    fs.unlinkSync(path.join(folder, JOURNAL));
    removeJournalFolder(folder);
    return journal.newFolders;
  } catch (error) {
    throw failure(root, folder, error);
  }
}

/** Puts back the files of a write whose process died. Returns true if there was one. */
export function recoverInterruptedWrite(root: string): boolean {
  const folder = path.join(root, JOURNAL_FOLDER);
  const stats = fs.lstatSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory() || isInUse(folder, Date.now() - stats.mtimeMs)) return false;
  try {
    rollBack(root, folder);
    return true;
  } catch (error) {
    throw new WriteRefusal(
      `An Apply was interrupted, and the model could not be put back (${errorMessage(error)}). The old files are in ${folder}. Make the model writable, and try again.`,
    );
  }
}

/** Removes those of the folders that are empty, deepest first. */
export function removeEmptyFolders(root: string, folders: readonly string[]): void {
  for (const folder of folders.toSorted((a, b) => b.length - a.length)) {
    const absolute = realPath(path.join(root, folder));
    const isEmpty = statOf(absolute)?.isDirectory() && fs.readdirSync(absolute).length === 0;
    if (isEmpty && isInside(realPath(root), absolute)) fs.rmdirSync(absolute);
  }
}

/** Returns null for a file that is absent. */
export function hashOf(bytes: Uint8Array | undefined): string | null {
  return bytes ? createHash('sha256').update(bytes).digest('hex') : null;
}

export function readIfThere(file: string): Uint8Array | undefined {
  return statOf(file)?.isFile() ? fs.readFileSync(file) : undefined;
}

/** Making the folder is the lock that keeps two writers apart. */
function lockJournal(root: string): string {
  const folder = path.join(root, JOURNAL_FOLDER);
  try {
    fs.mkdirSync(folder);
    return folder;
  } catch (error) {
    if (systemCode(error) !== 'EEXIST') throw cannotWrite(error);
    throw new WriteRefusal(`Another Apply is writing this model. Try again; if none is, delete ${folder}.`);
  }
}

function prepare(root: string, folder: string, writes: readonly FileWrite[]): Journal {
  fs.writeFileSync(path.join(folder, 'pid'), String(process.pid));
  const newFolders = new Set<string>();
  writes.forEach(({ file, before, after }, index) => {
    const target = writablePath(root, file);
    if (hashOf(readIfThere(target)) !== hashOf(before)) {
      throw new WriteRefusal(`${file} has just changed, so nothing was written. Try again.`);
    }
    const stats = statOf(target);
    if (before) writeLike(path.join(folder, `${index}.old`), before, stats);
    if (after) writeLike(path.join(folder, `${index}.new`), after, stats);
    const missing = ancestry(path.dirname(path.join(root, file))).filter((above) => !statOf(above));
    for (const above of missing) newFolders.add(relativePath(root, above));
  });
  const files = writes.map(({ file, after }) => ({ file, afterHash: hashOf(after) }));
  const journal = { files, newFolders: [...newFolders] };
  fs.writeFileSync(path.join(folder, 'journal.new'), JSON.stringify(journal), FLUSHED);
  fs.renameSync(path.join(folder, 'journal.new'), path.join(folder, JOURNAL));
  return journal;
}

/** Gives the new file the mode of the one that it will replace, and its owner where the system allows. */
function writeLike(file: string, bytes: Uint8Array, model: fs.Stats | undefined): void {
  fs.writeFileSync(file, bytes, FLUSHED);
  if (!model) return;
  fs.chmodSync(file, model.mode);
  if (process.getuid?.() === 0 && model.uid !== 0) fs.chownSync(file, model.uid, model.gid);
}

function failure(root: string, folder: string, error: unknown): WriteRefusal {
  try {
    rollBack(root, folder);
  } catch (cause) {
    // Without its process id the journal counts as abandoned, so the next request tries again.
    fs.rmSync(path.join(folder, 'pid'), { force: true });
    return new WriteRefusal(
      `The write failed (${errorMessage(error)}), and so did putting the files back (${errorMessage(cause)}). The old files are in ${folder}, and DrBot restores them when it next reads the model.`,
    );
  }
  return error instanceof WriteRefusal ? error : cannotWrite(error);
}

function cannotWrite(error: unknown): WriteRefusal {
  const isFull = ['ENOSPC', 'EDQUOT'].includes(systemCode(error) ?? '');
  const cause = isFull ? 'The disk is full' : `The model cannot be written (${errorMessage(error)})`;
  const remedy = isFull ? 'Free some space' : 'Check the permissions of its files and folders';
  return new WriteRefusal(`${cause}, so it is left as it was. ${remedy}, and try again.`);
}

/** A journal may have come with a clone, so it restores only YAML files under the root that hold exactly what it wrote. */
function rollBack(root: string, folder: string): void {
  const written = readIfThere(path.join(folder, JOURNAL));
  const journal = written && journalSchema.parse(JSON.parse(Buffer.from(written).toString()));
  journal?.files.forEach(({ file, afterHash }, index) => {
    const isOwn = /\.ya?ml$/i.test(file) && hashOf(readIfThere(path.join(root, file))) === afterHash;
    if (!isOwn) return;
    const target = writablePath(root, file);
    const backup = path.join(folder, `${index}.old`);
    if (fs.lstatSync(backup, { throwIfNoEntry: false })?.isFile()) fs.renameSync(backup, target);
    else if (afterHash !== null) fs.unlinkSync(target);
  });
  removeEmptyFolders(root, journal?.newFolders ?? []);
  fs.rmSync(path.join(folder, JOURNAL), { force: true });
  removeJournalFolder(folder);
}

function removeJournalFolder(folder: string): void {
  try {
    fs.rmSync(folder, { recursive: true, force: true });
  } catch {
    // It holds no journal now, so the model is whole, and a later request removes it.
  }
}

function isInUse(folder: string, ageMs: number): boolean {
  const pid = Number(readIfThere(path.join(folder, 'pid'))?.toString());
  if (!(pid > 0)) return ageMs < MAX_START_MS && !statOf(path.join(folder, JOURNAL));
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) !== 'EPERM') return false;
  }
  return ageMs < MAX_WRITE_MS;
}
