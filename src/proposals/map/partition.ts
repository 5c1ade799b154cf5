/** Divides a project's files into as many parts as a person can review, by opening the largest folders first. */
import { groupBy } from '../../base/collections';
import { baseName, folderOf, joinPath } from '../../code/resolve/repository';
import { commonFolder, weightOf, type ProjectFile } from './project';

export interface Part {
  /** `rest` is what remains of a folder once other parts have been taken from it. */
  readonly kind: 'folder' | 'file' | 'rest';
  /** The deepest folder that holds its files. */
  readonly folder: string;
  readonly files: readonly ProjectFile[];
  /** The folders and files that it is made of. */
  readonly paths: readonly string[];
  /** The names of the folders that were opened to reach it, and then its own. */
  readonly trail: readonly string[];
  /** Set where the trail lacks its own name, because that is one such as `internal`. */
  readonly isUnnamed?: boolean;
}

const MIN_PARTS = 8;
const MAX_PARTS = 40;
/** A folder with less of the code than this stays whole. */
const MIN_SHARE_TO_OPEN = 0.12;
/** Loose files with more of the code than this are parted one by one. */
const MAX_SHARE_OF_LOOSE_FILES = 0.5;
const MAX_FILE_PARTS = 16;
/** A folder with more files of its own than this is a unit, whatever lies below it. */
const MAX_LOOSE_FILES = 20;
/** These say how a repository is laid out, and nothing about what is in them. */
const CONTAINER = /^(src|source|lib|libs|pkg|internal|main|java|kotlin|packages|apps|crates|modules|cmd)$/i;
/** An entry file shorter than this only marks or re-exports its folder. */
const MIN_ENTRY_LINES = 20;
const MIN_SHARE_OF_FILE_PART = 0.01;
const ENTRY_FILE = /^(__init__|index|mod|doc)\.\w+$/;

/** `packageFolders` hold a manifest. A folder that has such folders below it is opened before any other. */
export function partition(files: readonly ProjectFile[], packageFolders: ReadonlySet<string>): Part[] {
  const total = weightOf(files);
  const parts = [folderPart(files, commonFolder(files), [])];
  const shareOf = (part: Part) => weightOf(part.files) / total;
  const isContainer = (part: Part) =>
    CONTAINER.test(baseName(part.folder)) ||
    [...packageFolders].some((folder) => folder.startsWith(`${part.folder}/`));

  function shouldOpen(part: Part): boolean {
    const loose = looseFiles(part).length;
    if (part.kind !== 'folder' || loose === part.files.length) return false;
    if (parts.length < MIN_PARTS || shareOf(part) > MAX_SHARE_OF_LOOSE_FILES) return true;
    return loose <= MAX_LOOSE_FILES && (isContainer(part) || shareOf(part) > MIN_SHARE_TO_OPEN);
  }

  const kept = new Set<Part>();
  for (;;) {
    const [next] = heaviestFirst(parts.filter((part) => !kept.has(part) && shouldOpen(part)));
    if (!next) break;
    const room = MAX_PARTS - parts.length + 1;
    const children = childFolders(next);
    // Only a folder that holds most of the code is opened in part, for want of room.
    const fits = children.length < room || (shareOf(next) > MAX_SHARE_OF_LOOSE_FILES && room > 2);
    if (fits) parts.splice(parts.indexOf(next), 1, ...withRest(next, children.slice(0, room - 1)));
    else kept.add(next);
  }

  for (const part of heaviestFirst(parts)) {
    const isFlat = part.files.length > 1 && looseFiles(part).length === part.files.length;
    if (!isFlat || (parts.length >= MIN_PARTS && shareOf(part) <= MAX_SHARE_OF_LOOSE_FILES)) continue;
    const room = Math.min(MAX_FILE_PARTS, MAX_PARTS - parts.length);
    if (room > 0) parts.splice(parts.indexOf(part), 1, ...withRest(part, fileParts(part).slice(0, room)));
  }
  return parts;
}

function folderPart(files: readonly ProjectFile[], opened: string, trail: readonly string[]): Part {
  const folder = commonFolder(files);
  // Of src/main/java/org/port, only the last part is a name.
  const below = [baseName(opened), ...folder.slice(opened.length).split('/').reverse()];
  const name = below.find((part) => part !== '' && !CONTAINER.test(part));
  return {
    kind: 'folder',
    folder,
    files,
    paths: [folder],
    trail: name === undefined ? trail : [...trail, name],
    isUnnamed: name === undefined,
  };
}

function looseFiles({ folder, files }: Part): ProjectFile[] {
  return files.filter((file) => folderOf(file.path) === folder);
}

/** The folder or file directly in `folder` that holds `file`. */
function childOf(folder: string, file: ProjectFile): string {
  return joinPath(folder, file.path.slice(folder.length).split('/').find(Boolean) ?? '');
}

function childFolders({ folder, files, trail }: Part): Part[] {
  const nested = files.filter((file) => folderOf(file.path) !== folder);
  const groups = groupBy(nested, (file) => childOf(folder, file));
  return heaviestFirst([...groups].map(([child, group]) => folderPart(group, child, trail)));
}

function fileParts({ files, trail }: Part): Part[] {
  const least = weightOf(files) * MIN_SHARE_OF_FILE_PART;
  const named = files.filter((file) => file.weight >= least && !ENTRY_FILE.test(baseName(file.path)));
  return heaviestFirst(named.map((file) => filePart(file, trail)));
}

function filePart(file: ProjectFile, trail: readonly string[]): Part {
  const name = baseName(file.path);
  const stem = ENTRY_FILE.test(name) ? [] : [name.replace(/\.\w+$/, '')];
  return {
    kind: 'file',
    folder: folderOf(file.path),
    files: [file],
    paths: [file.path],
    trail: [...trail, ...stem],
  };
}

/** Returns the parts taken from `whole`, and one more for what remains, unless that is next to empty. */
function withRest(whole: Part, taken: Part[]): Part[] {
  const gone = new Set(taken.flatMap((part) => part.files));
  const files = whole.files.filter((file) => !gone.has(file));
  const [only] = files;
  const isMarker = (file: ProjectFile) =>
    ENTRY_FILE.test(baseName(file.path)) && file.weight < MIN_ENTRY_LINES;
  if (!only || (taken.length > 0 && files.every(isMarker))) return taken;
  if (files.length === 1) return [...taken, filePart(only, whole.trail)];
  const paths = [...new Set(files.map((file) => childOf(whole.folder, file)))];
  return [...taken, { ...whole, kind: 'rest', files, paths }];
}

function heaviestFirst(parts: readonly Part[]): Part[] {
  const weights = new Map(parts.map((part) => [part, weightOf(part.files)]));
  return parts.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0));
}
