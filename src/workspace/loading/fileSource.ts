/** Where a model's files come from: the disk, a git revision, or edits laid over another source. */
import type { Content } from '../../model/syntax/parse';
import { isLink, namesIn, readContent, statOf } from '../disk';

export interface FileInfo {
  readonly isFolder: boolean;
  /** Differs whenever the content does, within the precision of the file system's clock. */
  readonly stamp: string;
  /** In epoch milliseconds; 0 for content that cannot change. */
  readonly changedAt: number;
  readonly size: number;
}

/** Paths are absolute, and symlinks are followed. No method throws. */
export interface FileSource {
  /** Returns undefined if nothing is there. */
  stat(file: string): FileInfo | undefined;
  /** Whether a path is a symlink, even one that leads nowhere. */
  isLink(file: string): boolean;
  /** Sorted names. A folder that is not there is empty; `onFailure` is called with any other reason. */
  list(folder: string, onFailure?: (reason: string) => void): string[];
  read(file: string): Content;
}

export const diskFiles: FileSource = {
  stat(file) {
    const stats = statOf(file);
    if (!stats) return undefined;
    const stamp = `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
    return { isFolder: stats.isDirectory(), stamp, changedAt: stats.ctimeMs, size: stats.size };
  },
  isLink,
  list: namesIn,
  read: readContent,
};

const FINE_CLOCK_MS = 50;
const COARSE_CLOCK_MS = 2000;

/** Whether a file changed so lately that another write could leave its stamp as it is. */
export function isRecent({ changedAt }: Pick<FileInfo, 'changedAt'>): boolean {
  return Math.abs(Date.now() - changedAt) < (changedAt % 1000 === 0 ? COARSE_CLOCK_MS : FINE_CLOCK_MS);
}
