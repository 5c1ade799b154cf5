/** Finds out, without reading any file, which listed files exist, which are code, and which have changed. */
import { lstatSync, type Stats } from 'node:fs';
import path from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { memoize } from '../../base/collections';
import type { SkippedFile, SkipReason } from '../../code/codeIndex';
import { MAX_SOURCE_BYTES, MAX_SOURCE_FILES, skipReasonOfPath } from '../../code/fileKinds';
import { languageOf } from '../../code/languages';
import { affectsResolution, folderOf } from '../../code/resolve/repository';
import { statOf } from '../disk';
import { isInside, realPath } from '../location';
import type { FileListing } from './listFiles';

export interface SourceFile {
  readonly path: string;
  readonly size: number;
  /** Differs after any change of the file. */
  readonly stamp: string;
}

export interface CodeScan {
  readonly root: string;
  readonly paths: string[];
  readonly sources: SourceFile[];
  readonly skipped: SkippedFile[];
  /** Equal for two scans between which nothing that the index depends on has changed. */
  readonly signature: string;
}

const FILES_BETWEEN_YIELDS = 1000;

export async function scanFiles(listing: FileListing): Promise<CodeScan> {
  const { root } = listing;
  const inspect = inspector(root);
  const paths: string[] = [];
  const sources: SourceFile[] = [];
  const skipped = [...listing.skippedFolders];
  const signature = [root];
  for (const [position, file] of listing.paths.sort().entries()) {
    if (position % FILES_BETWEEN_YIELDS === FILES_BETWEEN_YIELDS - 1) await yieldToEvents();
    const isCode = languageOf(file) !== undefined;
    const pathReason = skipReasonOfPath(file);
    const found = pathReason === 'vendored' ? pathReason : inspect(file);
    if (found === undefined) continue;
    if (typeof found === 'string') {
      if (isCode || found === 'submodule') skipped.push({ path: file.replace(/\/$/, ''), reason: found });
      continue;
    }
    paths.push(file);
    const stamp = isCode || affectsResolution(file) ? stampOf(found) : '';
    signature.push(file, stamp);
    if (!isCode) continue;
    const reason = pathReason ?? (found.size > MAX_SOURCE_BYTES ? 'too-large' : undefined);
    if (reason) skipped.push({ path: file, reason });
    else sources.push({ path: file, size: found.size, stamp });
    if (sources.length > MAX_SOURCE_FILES) throw tooManyFiles(root);
  }
  for (const absent of absentCode(listing, paths)) skipped.push({ path: absent, reason: 'not-checked-out' });
  const skippedPaths = skipped.map((file) => file.path);
  return { root, paths, sources, skipped, signature: [...signature, ...skippedPaths].join('\0') };
}

/** The files and submodules that would be indexed if they were checked out. git may list one that is on disk after all. */
function absentCode({ absentPaths }: FileListing, onDisk: readonly string[]): string[] {
  if (absentPaths.length === 0) return [];
  const present = new Set(onDisk);
  return absentPaths
    .filter((file) => file.endsWith('/') || languageOf(file) !== undefined)
    .filter((file) => !present.has(file) && skipReasonOfPath(file) === undefined)
    .map((file) => file.replace(/\/$/, ''));
}

function tooManyFiles(root: string): Error {
  const limit = MAX_SOURCE_FILES.toLocaleString('en');
  return new Error(`${root} has more than ${limit} source files, which is the limit. Use a sparse checkout.`);
}

/** The time of the last change of status cannot be set back, as that of the last write can. */
function stampOf({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${mtimeMs} ${ctimeMs}`;
}

/** Returns a function that gives the status of a regular file, why it is skipped, or undefined if it is gone. */
function inspector(root: string): (file: string) => Stats | SkipReason | undefined {
  const realRoot = realPath(root);
  const leavesRoot = (relative: string) => !isInside(realRoot, realPath(path.join(realRoot, relative)));
  const folderLeavesRoot = memoize(leavesRoot);
  return (file) => {
    const absolute = path.join(root, file);
    let stats: Stats | undefined;
    try {
      stats = lstatSync(absolute, { throwIfNoEntry: false });
    } catch {
      return 'unreadable';
    }
    if (!stats) return undefined;
    if (stats.isDirectory()) return 'submodule';
    if (folderLeavesRoot(folderOf(file)) || (stats.isSymbolicLink() && leavesRoot(file)))
      return 'outside-link';
    if (stats.isSymbolicLink()) stats = statOf(absolute);
    return stats?.isFile() ? stats : 'unreadable';
  };
}
