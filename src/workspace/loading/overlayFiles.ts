/** Edits that are not on disk, laid over another source: a proposal's result, or unsaved text. */
import path from 'node:path';
import { MAX_FILE_BYTES } from '../../model/syntax/limits';
import { FILE_MISSING, FILE_TOO_LARGE } from '../disk';
import { ancestry } from '../location';
import type { FileInfo, FileSource } from './fileSource';

/** From a file's absolute path to its new bytes, or to undefined if it is deleted. */
export type FileEdits = ReadonlyMap<string, Uint8Array | undefined>;

const ADDED_FOLDER: FileInfo = { isFolder: true, stamp: 'overlay', changedAt: 0, size: 0 };
let overlayCount = 0;

/** The folders above a new file exist too. */
export function overlayFiles(base: FileSource, given: FileEdits): FileSource {
  overlayCount++;
  const stamp = `overlay:${overlayCount}`;
  const edits = new Map([...given].map(([file, bytes]) => [path.resolve(file), bytes]));
  const addedNames = namesByFolder([...edits].filter(([, bytes]) => bytes).map(([file]) => file));
  const isDeleted = (file: string) => edits.has(file) && !edits.get(file);
  return {
    stat(file) {
      const bytes = edits.get(file);
      if (bytes) return { isFolder: false, stamp, changedAt: 0, size: bytes.length };
      if (isDeleted(file)) return undefined;
      return base.stat(file) ?? (addedNames.has(file) ? ADDED_FOLDER : undefined);
    },
    isLink: (file) => !edits.has(file) && base.isLink(file),
    list(folder, onFailure) {
      const names = new Set([...base.list(folder, onFailure), ...(addedNames.get(folder) ?? [])]);
      return [...names].filter((name) => !isDeleted(path.join(folder, name))).sort();
    },
    read(file) {
      if (!edits.has(file)) return base.read(file);
      const bytes = edits.get(file);
      if (!bytes) return { failure: FILE_MISSING };
      return bytes.length > MAX_FILE_BYTES ? { failure: FILE_TOO_LARGE } : bytes;
    },
  };
}

function namesByFolder(files: readonly string[]): Map<string, Set<string>> {
  const folders = new Map<string, Set<string>>();
  for (const entry of files.flatMap((file) => ancestry(file).slice(0, -1))) {
    const names = folders.get(path.dirname(entry)) ?? new Set();
    names.add(path.basename(entry));
    folders.set(path.dirname(entry), names);
  }
  return folders;
}
