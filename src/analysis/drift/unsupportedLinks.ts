/** The modelled dependencies between code elements that no import supports. They may still hold at run time. */
import { groupBy, memoize } from '../../base/collections';
import type { CodeIndex } from '../../code/codeIndex';
import type { Element, Link } from '../../model/types';
import { holdsFile, type Extent, type Extents } from '../codeElements';
import { importedCode } from '../importedCode';
import { languageFamilyOf } from '../lostSources';
import type { ModelContext } from '../modelContext';
import { dependencyOf } from './dependencyPredicates';

export interface UnsupportedLink {
  link: Link;
  /** The element whose code would have the import. */
  user: Element;
  /** The code's import runs the other way. */
  isReversed: boolean;
}

/**
 * It is judged by files, which is the generous reading: a helper in the element's file may hold the import, and
 * so may a file between the two that has no element.
 */
export function unsupportedLinks(
  { model }: ModelContext,
  index: CodeIndex,
  extents: Extents,
): UnsupportedLink[] {
  const importsByFile = groupBy(importedCode(index), ({ file }) => file);
  const filesOf = memoize((element: Element) => filesIn(index, extents.of(element)));
  const reachOf = memoize((element: Element) => {
    const own = new Set(filesOf(element));
    const reached = new Set(own);
    // The set grows as it is read.
    for (const file of reached) {
      if (!own.has(file) && extents.inFile(file).length > 0) continue;
      for (const { target, origin } of importsByFile.get(file) ?? []) reached.add(target).add(origin);
    }
    return reached;
  });
  const reaches = (user: Element, used: Element) => filesOf(used).some((file) => reachOf(user).has(file));
  const familiesOf = memoize((element: Element) => new Set(filesOf(element).map(languageFamilyOf)));

  return model.links.flatMap((link): UnsupportedLink[] => {
    const ends = link.dangling ? undefined : dependencyOf(link);
    const user = ends && model.resolve(ends.user);
    const used = ends && model.resolve(ends.used);
    if (!user || !used) return [];
    const canImport = [...familiesOf(user)].some((family) => familiesOf(used).has(family));
    const isKnown = filesOf(user).every((file) => index.file(file) && index.resolvesImports(file));
    return canImport && isKnown && !reaches(user, used)
      ? [{ link, user, isReversed: importsDirectly(used, user) }]
      : [];
  });

  function importsDirectly(user: Element, used: Element): boolean {
    const usedFiles = new Set(filesOf(used));
    return filesOf(user).some((file) => importsByFile.get(file)?.some(({ origin }) => usedFiles.has(origin)));
  }
}

function filesIn(index: CodeIndex, extents: readonly Extent[]): string[] {
  return extents.flatMap((extent) =>
    extent.isFolder
      ? index.files.filter(({ path, isTest }) => !isTest && holdsFile(extent, path)).map(({ path }) => path)
      : [extent.path],
  );
}
