/** Who imports an element's code: other code, and tests. */
import path from 'node:path';
import { groupBy } from '../base/collections';
import type { CodeIndex } from '../code/codeIndex';
import type { Element, Place } from '../model/types';
import { codeExtents, Extents, extentsOf, holdsLine } from './codeElements';
import { importedCode, importsExtent } from './importedCode';
import { sourcePathOf } from './lostPaths';
import type { ModelContext } from './modelContext';
import { sourcesOf } from './sourceStates';
import { unreadImporters } from './unreadCode';

export interface Importer {
  /** As a source reference would spell it. */
  file: string;
  /** The line of the import. */
  line: number;
  /** The ids of the elements whose own code uses the import. Empty where no element covers that code. */
  elements: string[];
  isTest: boolean;
}

export interface Importers {
  /** One for each importing file, tests last. */
  importers: Importer[];
  /** The files that could import it too and have no parser, such as `3 files (.vue)`. */
  unread: string | undefined;
}

/** Returns undefined if the element has no code that imports could show. */
export async function importersOf(
  context: ModelContext,
  index: CodeIndex,
  element: Element,
): Promise<Importers | undefined> {
  const own = new Extents(await extentsOf(context, index, [element]));
  const resolvedFiles = index.files
    .map((file) => file.path)
    .filter((file) => index.resolvesImports(file) && own.inFile(file).length > 0);
  const unread = unreadImporters(index, resolvedFiles);
  const imports = importedCode(index).filter(
    (imported) =>
      [...own.inFile(imported.origin), ...own.inFile(imported.target)].some((extent) =>
        importsExtent(imported, extent),
      ) && !own.holdsWhole(element, imported.file),
  );
  if (imports.length === 0) return resolvedFiles.length > 0 ? { importers: [], unread } : undefined;

  const byFile = groupBy(imports, ({ file }) => file);
  const matches = [...byFile.keys()].flatMap((file) =>
    context.sources.covering(context.model, path.join(index.root, file)),
  );
  const extents = await codeExtents(context, index, sourcesOf, [
    ...new Set(matches.map((match) => match.element)),
  ]);
  const importers = [...byFile].map(([file, group]): Importer => {
    const uses = group.flatMap((imported) => imported.uses);
    const users = extents
      .inFile(file)
      .filter((extent) => extent.ranges === undefined || uses.some((line) => holdsLine(extent, line)));
    return {
      file: sourcePathOf(context, path.join(index.root, file)),
      line: group[0]?.line ?? 1,
      elements: [...new Set(users.map((extent) => extent.element.id))].filter((id) => id !== element.id),
      isTest: index.file(file)?.isTest ?? false,
    };
  });
  return { importers: importers.sort((a, b) => Number(a.isTest) - Number(b.isTest)), unread };
}

/** For each element whose code a test imports, the first such import. */
export async function importingTests(context: ModelContext, index: CodeIndex): Promise<Map<Element, Place>> {
  const elements = context.model.elements.filter(({ layer }) => layer !== 'testing');
  const extents = new Extents(await extentsOf(context, index, elements));
  const tests = new Map<Element, Place>();
  for (const imported of importedCode(index)) {
    if (!index.file(imported.file)?.isTest || index.file(imported.origin)?.isTest) continue;
    for (const extent of extents.inFile(imported.origin)) {
      if (tests.has(extent.element) || !importsExtent(imported, extent)) continue;
      tests.set(extent.element, {
        file: sourcePathOf(context, path.join(index.root, imported.file)),
        line: imported.line,
      });
    }
  }
  return tests;
}
