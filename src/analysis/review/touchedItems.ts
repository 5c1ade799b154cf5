/** The elements that a change touches, and how closely. */
import { groupBy, memoize } from '../../base/collections';
import type { FieldChange } from '../../model/diff';
import type { Model } from '../../model/model';
import { refOf, type Element, type Link } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { ChangedFile } from '../../workspace/git/git';
import type { ChangedSource } from './changedSources';
import { isOnlyRegenerated, type FileVersions } from './fileVersions';
import type { Edits, ElementEdit, LinkEdit } from './modelEdits';
import { isTouched, symbolChange, type SymbolChange } from './symbolChange';

/**
 * An element has the first that applies.
 * `model`: its definition or links were edited. `symbol`: the lines of its symbol changed.
 * `file`: its file or folder changed, and nothing narrower is known. `nearby`: its file changed, but not its symbol.
 */
export const MATCHES = ['model', 'symbol', 'file', 'nearby'] as const;
export type Match = (typeof MATCHES)[number];

export interface TouchedItem extends ElementRef {
  match: Match;
  /** The changed source files that it points at. With `viaFolder`, it points at a folder around the file. */
  files: (ChangedFile & { viaFolder?: true })[];
  /** What became of each symbol that it names in those files. */
  symbols: SymbolChange[];
  /** What happened to its definition. */
  edit?: ElementEdit['edit'];
  fields?: FieldChange[];
  inChangeset?: true;
  /** The links that still name it, if it was deleted. */
  dangling?: Link[];
  /** Declared links at it that were added or deleted. */
  linkEdits: LinkEdit[];
}

/** An item whose `files` are not yet listed, since only one page of items needs them. */
export interface Touch extends Omit<TouchedItem, 'files'> {
  sources: Set<ChangedSource>;
}

const LIST_ORDER: readonly Match[] = ['symbol', 'model', 'file', 'nearby'];
/** Elements that name one folder share one list, so that a page of them costs no more than one does. */
const folderLists = new WeakMap<ChangedSource, TouchedItem['files']>();

/** Closest first. */
export function findTouches(
  model: Model,
  changedSources: readonly ChangedSource[],
  versions: ReadonlyMap<string, FileVersions>,
  edits: Edits,
): Touch[] {
  const touches = new Map<string, Touch>();
  const touch = (element: Element, match: Match): Touch => {
    const current = model.resolve(element.id) ?? element;
    const item: Touch = touches.get(element.id) ?? {
      ...refOf(current),
      match,
      sources: new Set(),
      symbols: [],
      linkEdits: [],
    };
    if (MATCHES.indexOf(match) < MATCHES.indexOf(item.match)) item.match = match;
    touches.set(element.id, item);
    return item;
  };

  for (const changedSource of changedSources) {
    const [file] = changedSource.files;
    const fileVersions = changedSource.kind === 'file' && file ? versions.get(file.path) : undefined;
    const changeOf = memoize((symbol: string) => fileVersions && symbolChange(symbol, fileVersions));
    const isUntouched =
      file?.status === 'modified' && fileVersions !== undefined && isOnlyRegenerated(fileVersions);
    for (const { element, source } of changedSource.references) {
      const change = source.symbol === undefined ? undefined : changeOf(source.symbol);
      const item = touch(element, isUntouched ? 'nearby' : matchOf(change, file));
      item.sources.add(changedSource);
      if (change && !item.symbols.includes(change)) item.symbols.push(change);
    }
  }

  const danglingByName = groupBy(
    model.links.filter((link) => link.dangling),
    (link) => (link.dangling === 'source' ? link.source : link.target),
  );
  for (const { element, ...edit } of edits.elements) {
    const item = Object.assign(touch(element, 'model'), edit);
    const names = new Set([element.id, element.uuid ?? element.id]);
    if (edit.edit === 'deleted') item.dangling = [...names].flatMap((name) => danglingByName.get(name) ?? []);
  }
  for (const link of edits.links) {
    const deletedSource = touches.get(link.source)?.edit === 'deleted' ? touches.get(link.source) : undefined;
    const end =
      model.base.resolve(link.source) ?? model.resolve(link.source) ?? model.base.resolve(link.target);
    const item = deletedSource ?? (end && touch(end, 'model'));
    item?.linkEdits.push(link);
  }
  return [...touches.values()].sort(closestFirst);
}

export function toTouchedItem({ sources, ...touch }: Touch): TouchedItem {
  const ownFiles = [...sources].filter(({ kind }) => kind === 'file').flatMap(({ files }) => files);
  const [folder, ...otherFolders] = [...sources].filter(({ kind }) => kind !== 'file');
  if (folder && otherFolders.length === 0 && ownFiles.length === 0)
    return { ...touch, files: folderList(folder) };

  const byPath = new Map<string, TouchedItem['files'][number]>(ownFiles.map((file) => [file.path, file]));
  for (const source of folder ? [folder, ...otherFolders] : []) {
    for (const file of folderList(source)) if (!byPath.has(file.path)) byPath.set(file.path, file);
  }
  return { ...touch, files: [...byPath.values()] };
}

function folderList(source: ChangedSource): TouchedItem['files'] {
  const list = folderLists.get(source) ?? source.files.map((file) => ({ ...file, viaFolder: true as const }));
  folderLists.set(source, list);
  return list;
}

function matchOf(change: SymbolChange | undefined, file: ChangedFile | undefined): Match {
  if (change && isTouched(change)) return 'symbol';
  const isSpared = change?.change === 'unchanged' || change?.change === 'absent';
  // A file that came, went or moved matters to every element that points at it.
  return isSpared && file?.status === 'modified' ? 'nearby' : 'file';
}

/** Code that certainly changed leads, the most changed first. */
function closestFirst(a: Touch, b: Touch): number {
  const changedLines = ({ symbols }: Touch) =>
    symbols.reduce((sum, { linesAdded = 0, linesRemoved = 0 }) => sum + linesAdded + linesRemoved, 0);
  const hasOwnFile = ({ sources }: Touch) => Number([...sources].some(({ kind }) => kind === 'file'));
  return (
    LIST_ORDER.indexOf(a.match) - LIST_ORDER.indexOf(b.match) ||
    changedLines(b) - changedLines(a) ||
    hasOwnFile(b) - hasOwnFile(a)
  );
}
