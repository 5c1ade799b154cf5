/** What the resolvers of imports know of a repository, and the path arithmetic that they share. */
import type { CodeFile, ResolvedImport } from '../codeIndex';

export interface CodeTree {
  /** Absolute. Every other path is relative to it, and the root folder itself is the empty string. */
  readonly root: string;
  readonly paths: ReadonlySet<string>;
  readonly files: ReadonlyMap<string, CodeFile>;
  /** Returns undefined for a file that is not listed, or cannot be read. */
  readText(path: string): string | undefined;
}

export type ImportResolver = (file: CodeFile) => ResolvedImport[];

const RESOLVER_INPUT = /(^|\/)(package\.json|[jt]sconfig[^/]*\.json|go\.mod)$/;

/** Whether the content of a file that is not code can change where imports lead. */
export function affectsResolution(path: string): boolean {
  return RESOLVER_INPUT.test(path);
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The folders around a path, from its own up to the root. */
export function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  let folder = path;
  while (folder !== '') {
    folder = folderOf(folder);
    folders.push(folder);
  }
  return folders;
}

/** Resolves `.` and `..`. A path that leaves the root begins with `..`. */
export function joinPath(folder: string, relative: string): string {
  const parts = folder === '' ? [] : folder.split('/');
  for (const part of relative.split('/')) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** Sorts a copy so that the paths that share the longest start with `origin` come first. */
export function nearestFirst(paths: readonly string[], origin: string): string[] {
  const shared = (path: string) => {
    let length = 0;
    while (length < path.length && path[length] === origin[length]) length++;
    return length;
  };
  return paths.toSorted((a, b) => shared(b) - shared(a));
}
