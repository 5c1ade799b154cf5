/** Which elements are code, and which lines of the repository are each one's own. */
import path from 'node:path';
import { groupBy } from '../base/collections';
import type { CodeIndex } from '../code/codeIndex';
import { languageOf } from '../code/languages';
import type { Definition } from '../code/parsedFile';
import { foldersAbove } from '../code/resolve/repository';
import type { Element } from '../model/types';
import { statOf } from '../workspace/disk';
import { isInside, realPath, relativePath } from '../workspace/location';
import type { ModelContext } from './modelContext';
import { definitionAt, holdersOf, withInstances } from './relatedDefinitions';
import { sourcesOf, sourceStatuses, type SourceReference, type SourceStatus } from './sourceStates';
import type { LineRange } from './symbols/symbolLocation';

/** A folder, a file, or the lines of a symbol in a file. */
export interface Extent {
  element: Element;
  /** Relative to the index's root. */
  path: string;
  isFolder: boolean;
  /** Undefined for a whole file or folder. */
  ranges: readonly LineRange[] | undefined;
  /** The symbol, by which an import is matched where the index has no definition, as in a generated file. */
  symbol?: string;
  /** For a member, the lines of the class and instances through which it is imported. */
  holders?: readonly LineRange[];
}

/** Gives an element's source references. A sync passes those that the element is about to have. */
export type ReferencesOf = (element: Element) => readonly SourceReference[];

/**
 * The layers whose elements can be code, the likeliest first. The others point at code as evidence: a threat is
 * not the interceptor that guards against it.
 */
const CODE_LAYERS = ['application', 'ux', 'api', 'data-model', 'data-store', 'navigation'];

export function isCodeLayer({ layer }: Element): boolean {
  return CODE_LAYERS.includes(layer);
}

/** Lower for the layer that is likelier to be the code itself. */
export function codeRank({ layer }: Element): number {
  return CODE_LAYERS.includes(layer) ? CODE_LAYERS.indexOf(layer) : CODE_LAYERS.length;
}

/** The extents of some elements, found by path. */
export class Extents {
  private readonly byPath: ReadonlyMap<string, Extent[]>;
  private readonly byElement: ReadonlyMap<Element, Extent[]>;

  constructor(readonly all: readonly Extent[]) {
    this.byPath = groupBy(all, (extent) => extent.path);
    this.byElement = groupBy(all, (extent) => extent.element);
  }

  of(element: Element): readonly Extent[] {
    return this.byElement.get(element) ?? [];
  }

  /** Whether an element points at the whole of a file, or at any folder around it. */
  holdsWhole(element: Element, file: string): boolean {
    return [file, ...foldersAbove(file)].some((place) =>
      this.byPath.get(place)?.some((extent) => extent.element === element && extent.ranges === undefined),
    );
  }

  /** Those in the file itself, then those of the nearest folder around it that has any. */
  inFile(file: string): Extent[] {
    const own = this.byPath.get(file) ?? [];
    for (let folder = path.posix.dirname(file); folder !== '.'; folder = path.posix.dirname(folder)) {
      const around = this.byPath.get(folder);
      if (around) return [...own, ...around];
    }
    return [...own];
  }
}

/** The extents of the elements that are code. */
export async function codeExtents(
  context: ModelContext,
  index: CodeIndex,
  referencesOf: ReferencesOf = sourcesOf,
  among: readonly Element[] = context.model.elements,
): Promise<Extents> {
  const all = await extentsOf(context, index, among.filter(isCodeLayer), referencesOf);
  const bestRanks = new Map<string, number>();
  for (const { path: file, element } of all)
    bestRanks.set(file, Math.min(codeRank(element), bestRanks.get(file) ?? Infinity));
  // A view that names no symbol in a service's file only says where to look.
  const isCode = ({ path: file, isFolder, ranges, element }: Extent) =>
    (isFolder || languageOf(file) !== undefined) &&
    (ranges !== undefined || (element.layer !== 'navigation' && codeRank(element) === bestRanks.get(file)));
  return new Extents(
    all.filter((extent) => isCode(extent) && (!isData(extent.element) || isOwnDataType(index, extent))),
  );
}

/** What each element points at, whether or not it is code. A reference that is lost is left out. */
export async function extentsOf(
  context: ModelContext,
  index: CodeIndex,
  elements: readonly Element[],
  referencesOf: ReferencesOf = sourcesOf,
): Promise<Extent[]> {
  const references = elements.flatMap((element) =>
    referencesOf(element).map(({ file, symbol }) => ({ element, file, symbol })),
  );
  const statuses = await sourceStatuses(context, references, index);
  return [...statuses].flatMap(([{ element }, status]) =>
    context.sources.expand(status.file).flatMap((file): Extent[] => {
      const relative = indexPathOf(index, file);
      // A reference to the whole repository says too little to count.
      if (!relative) return [];
      const isFolder = statOf(file)?.isDirectory() === true;
      const range = ownRange(status, index.file(relative)?.definitions ?? []);
      if (range)
        return [
          {
            element,
            path: relative,
            isFolder,
            symbol: status.nearest?.name ?? status.symbol,
            ranges: withInstances(index, relative, range),
            holders: holdersOf(index, relative, range),
          },
        ];
      const isWhole = status.symbol === undefined || status.namesFile === true || isFolder;
      return isWhole ? [{ element, path: relative, isFolder, ranges: undefined }] : [];
    }),
  );
}

/** Returns undefined for a file outside the index's root. */
export function indexPathOf({ root }: CodeIndex, file: string): string | undefined {
  if (isInside(root, file)) return relativePath(root, file);
  const [realRoot, realFile] = [realPath(root), realPath(file)];
  return isInside(realRoot, realFile) ? relativePath(realRoot, realFile) : undefined;
}

export function holdsLine({ ranges }: Extent, line: number): boolean {
  return ranges === undefined || ranges.some((range) => range.line <= line && line <= range.endLine);
}

export function holdsFile(extent: Extent, file: string): boolean {
  return extent.isFolder ? file.startsWith(`${extent.path}/`) : extent.path === file;
}

/** Equal for the extents of elements that point at the very same code. */
export function extentKey({ path: file, ranges }: Extent): string {
  return `${file}:${ranges?.map(({ line }) => line).join() ?? ''}`;
}

function ownRange(
  { state, symbol, line, endLine, nearest }: SourceStatus,
  definitions: readonly Definition[],
): LineRange | undefined {
  if (state === 'symbol-gone') return nearest?.likeness === 'same' ? nearest : undefined;
  if (line === undefined || endLine === undefined) return undefined;
  const range = { line, endLine };
  // A line that merely mentions the symbol is not the element's code.
  return state === 'unverified' &&
    line === endLine &&
    !isDefinitionOf(symbol, definitionAt(definitions, range))
    ? undefined
    : range;
}

function isDefinitionOf(symbol: string | undefined, definition: Definition | undefined): boolean {
  return definition !== undefined && symbol?.includes(`${definition.name}.`) === true;
}

/**
 * An event or a record often points at the code that sends or stores it. It is that code only if the symbol is a
 * plain type, or is named for it.
 */
function isOwnDataType(index: CodeIndex, { element, path: file, symbol = '', ranges }: Extent): boolean {
  if (ranges === undefined) return !element.type.endsWith('event');
  const definitions = index.file(file)?.definitions ?? [];
  const isPlainType = definitions.some(
    ({ name, kind }) => name === symbol && ['interface', 'type', 'enum', 'struct', 'class'].includes(kind),
  );
  const hasMethods = definitions.some(({ name, kind }) => kind === 'method' && name.startsWith(`${symbol}.`));
  const fold = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const stem = fold(symbol).replace(/(?<=.)(schema|model|event|dto|entity|table|record)$/, '');
  return (isPlainType && !hasMethods) || fold(element.name).includes(stem) || fold(element.id).endsWith(stem);
}

function isData({ layer, type }: Element): boolean {
  return layer.startsWith('data-') || /(event|dataobject)$/.test(type);
}
