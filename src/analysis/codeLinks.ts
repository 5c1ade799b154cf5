/** Links seen in the code: from an element whose own code uses what it imports from another's. */
import path from 'node:path';
import { lazy } from '../base/collections';
import type { CodeIndex } from '../code/codeIndex';
import type { Element } from '../model/types';
import { codeExtents, extentKey, holdsLine, type Extent, type Extents } from './codeElements';
import { importedCode, importsExtent, isInsideDefinition, type ImportedCode } from './importedCode';
import { sourcePathOf } from './lostPaths';
import type { ModelContext } from './modelContext';
import { indexedText } from './relatedDefinitions';
import { escapePattern, type SourceText } from './symbols/sourceText';

/** `source` and `target` are ids. The evidence is the import, in a file spelt as a source reference would spell it. */
export interface CodeLink {
  source: string;
  target: string;
  file: string;
  line: number;
}

/** One use, by an extent, of what it imports from another. */
export interface CodeUse {
  from: Extent;
  to: Extent;
  imported: ImportedCode;
  /** The first line of `from` that uses it. */
  useLine: number;
}

/** One link for each pair of elements, with the first evidence for it. */
export async function codeLinks(context: ModelContext, index: CodeIndex): Promise<CodeLink[]> {
  const links = new Map<string, CodeLink>();
  for (const use of codeUses(index, await codeExtents(context, index))) {
    const key = pairKey(use.from.element, use.to.element);
    if (!links.has(key)) links.set(key, linkOf(context, index, use));
  }
  return [...links.values()];
}

export function linkOf(context: ModelContext, index: CodeIndex, { from, to, imported }: CodeUse): CodeLink {
  const file = sourcePathOf(context, path.join(index.root, imported.file));
  return { source: from.element.id, target: to.element.id, file, line: imported.line };
}

export function pairKey(source: Pick<Element, 'id'>, target: Pick<Element, 'id'>): string {
  return `${source.id}\0${target.id}`;
}

/** Tests are left out: what a folder's tests import is no dependency of the folder. */
export function codeUses(index: CodeIndex, extents: Extents): CodeUse[] {
  const uses: CodeUse[] = [];
  let importer: { file: string; extents: Extent[]; text: () => SourceText | undefined } | undefined;
  for (const imported of importedCode(index)) {
    const { file } = imported;
    if (importer?.file !== file) {
      const own = index.file(file)?.isTest ? [] : extents.inFile(file);
      importer = { file, extents: own, text: lazy(() => indexedText(index, file)) };
    }
    if (importer.extents.length === 0 || imported.isReExport) continue;
    const targets = targetsOf(extents, imported);
    for (const from of importer.extents) {
      const useLine = imported.uses.find((line) => holdsLine(from, line));
      if (useLine === undefined) continue;
      for (const to of targets) {
        if (isInternal(extents, from, to, imported) || !usesMember(index, importer.text, from, to, imported))
          continue;
        uses.push({ from, to, imported, useLine });
      }
    }
  }
  return uses;
}

/** Importing a whole file shows the use of one symbol in it only if no other is modelled there. */
function targetsOf(extents: Extents, imported: ImportedCode): Extent[] {
  const candidates = new Set([...extents.inFile(imported.origin), ...extents.inFile(imported.target)]);
  const targets = [...candidates].filter((extent) => importsExtent(imported, extent));
  if (imported.definition) return targets;
  const symbols = new Set(targets.filter(({ ranges }) => ranges).map(extentKey));
  return symbols.size > 1 ? targets.filter(({ ranges }) => !ranges) : targets;
}

/** An import within an element, or between a folder and something inside it, is no dependency between the two. */
function isInternal(extents: Extents, from: Extent, to: Extent, imported: ImportedCode): boolean {
  // A folder does depend on a folder inside it that is an element of its own.
  const areNestedFolders = from.isFolder && to.isFolder && from.path !== to.path;
  if (from.element.id === to.element.id) return true;
  return (
    !areNestedFolders &&
    (extents.holdsWhole(to.element, imported.file) || extents.holdsWhole(from.element, imported.origin))
  );
}

/** Importing a class shows the use of one of its methods only if the importer names that method. */
function usesMember(
  index: CodeIndex,
  text: () => SourceText | undefined,
  from: Extent,
  to: Extent,
  { definition }: ImportedCode,
): boolean {
  if (!definition || holdsLine(to, definition.line)) return true;
  const member = index
    .file(to.path)
    ?.definitions.find(({ line }) => line !== definition.line && holdsLine(to, line));
  if (!member) return false;
  const name = member.name.split('.').at(-1) ?? '';
  if (name === 'constructor' || name === '__init__') return isInsideDefinition(to, definition);
  const pattern = new RegExp(`(\\.|::)${escapePattern(name)}\\b`);
  return (from.ranges ?? [undefined]).some((range) => text()?.findInCode(pattern, range) !== undefined);
}
