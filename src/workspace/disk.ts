/** Reads that report failure as a value, since one bad file must not hide the rest. */
import { lstatSync, readFileSync, readdirSync, statSync, type Stats } from 'node:fs';
import { MAX_FILE_BYTES } from '../model/syntax/limits';
import type { Content } from '../model/syntax/parse';
import { errorMessage, systemCode } from '../base/errors';

export const FILE_MISSING = 'The file is missing, or is a link to one that is. Restore it.';
export const FILE_TOO_LARGE = 'The file is larger than 64 MiB, which is the limit. Split it.';

/** Follows symlinks. */
export function statOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Whether a path is a symlink, even one that leads nowhere. */
export function isLink(file: string): boolean {
  try {
    return lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() === true;
  } catch {
    return false;
  }
}

/** Sorted. A folder that is not there is empty; `onFailure` is called with any other reason. */
export function namesIn(folder: string, onFailure?: (reason: string) => void): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (!['ENOENT', 'ENOTDIR'].includes(systemCode(error) ?? '')) onFailure?.(cannotRead(error));
    return [];
  }
}

export function readContent(file: string): Content {
  try {
    const stats = statSync(file);
    // Reading a pipe or a device would never end.
    if (!stats.isFile()) return { failure: 'This is not a regular file. Replace or remove it.' };
    if (stats.size > MAX_FILE_BYTES) return { failure: FILE_TOO_LARGE };
    return readFileSync(file);
  } catch (error) {
    return { failure: cannotRead(error) };
  }
}

function cannotRead(error: unknown): string {
  const code = systemCode(error);
  if (code === 'ENOENT') return FILE_MISSING;
  return `This cannot be read (${code ?? errorMessage(error)}). Check its permissions.`;
}
