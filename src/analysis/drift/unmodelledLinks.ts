/** The dependencies in the code that the model lacks. */
import { groupBy } from '../../base/collections';
import type { CodeIndex } from '../../code/codeIndex';
import type { Spec } from '../../model/spec/spec';
import { codeRank, extentKey, holdsFile, type Extent, type Extents } from '../codeElements';
import { codeUses, linkOf, pairKey, type CodeLink, type CodeUse } from '../codeLinks';
import type { ModelContext } from '../modelContext';
import { canBeLinked, isModelled, suggestLink, type SuggestedLink } from './dependencyPredicates';

export interface UnmodelledLink extends CodeLink {
  /** What the file imports, by its name there. */
  imported: string | undefined;
  useLine: number;
  /** Undefined where the spec has no predicate for a dependency between the two types. */
  suggestion: SuggestedLink | undefined;
  /** Other elements of the same type point at the same code, so that the link may be theirs. */
  isAmbiguous: boolean;
  /** False where the spec lets no link join the two types, so that the model cannot be mended. */
  canBeModelled: boolean;
}

/**
 * Several elements often point at the same code. One dependency is reported once, for the likeliest two of them,
 * and not at all if any two are linked. Those that the spec has a predicate for come first.
 */
export async function unmodelledLinks(
  context: ModelContext,
  index: CodeIndex,
  extents: Extents,
): Promise<UnmodelledLink[]> {
  const { model } = context;
  const spec = await context.spec;
  const links = new Map<string, UnmodelledLink>();
  for (const uses of groupBy(codeUses(index, extents), ({ imported }) => imported).values()) {
    for (const alternatives of dependenciesOf(withoutReExporters(uses))) {
      if (alternatives.some(({ from, to }) => isModelled(model, from.element, to.element))) continue;
      const use = likeliest(spec, alternatives);
      const key = use && pairKey(use.from.element, use.to.element);
      if (!use || key === undefined || links.has(key)) continue;
      links.set(key, {
        ...linkOf(context, index, use),
        imported: use.imported.name,
        useLine: use.useLine,
        suggestion: suggestLink(spec, use.from.element, use.to.element),
        canBeModelled: canBeLinked(spec, use.from.element, use.to.element),
        isAmbiguous: alternatives.some((other) => isTwin(use.from, other.from) || isTwin(use.to, other.to)),
      });
    }
  }
  return [...links.values()].sort((a, b) => Number(!a.suggestion) - Number(!b.suggestion));
}

/** A file that only passes a name on is no dependency, where the file that defines the name has an element. */
function withoutReExporters(uses: readonly CodeUse[]): readonly CodeUse[] {
  const ofOrigin = uses.filter(({ to, imported }) => holdsFile(to, imported.origin));
  return ofOrigin.length > 0 ? ofOrigin : uses;
}

/**
 * Splits the uses of one import into dependencies, each with the pairs of elements that could stand for it:
 * those between the narrowest extents at each end, and that between the folders around them.
 */
function dependenciesOf(uses: readonly CodeUse[]): CodeUse[][] {
  const narrowestFrom = Math.min(...uses.map(({ from }) => widthOf(from)));
  const narrowestTo = Math.min(...uses.map(({ to }) => widthOf(to)));
  const isBetweenFolders = ({ from, to }: CodeUse) => from.isFolder && to.isFolder;
  const leading = uses.filter(
    (use) =>
      (widthOf(use.from) === narrowestFrom && widthOf(use.to) === narrowestTo) || isBetweenFolders(use),
  );
  const byExtents = new Map(leading.map((use) => [`${extentKey(use.from)}\0${extentKey(use.to)}`, use]));
  const standsFor = (other: Extent, extent: Extent) =>
    extentKey(other) === extentKey(extent) || (other.path === extent.path && other.ranges === undefined);
  return [...byExtents.values()].map(({ from, to }) =>
    uses.filter((other) => standsFor(other.from, from) && standsFor(other.to, to)),
  );
}

function widthOf({ ranges, isFolder }: Extent): number {
  return isFolder ? 2 : ranges === undefined ? 1 : 0;
}

function likeliest(spec: Spec, alternatives: readonly CodeUse[]): CodeUse | undefined {
  const width = ({ from, to }: CodeUse) => widthOf(from) + widthOf(to);
  const rank = ({ from, to }: CodeUse) => codeRank(from.element) + codeRank(to.element);
  const ranked = alternatives.toSorted((a, b) => rank(a) - rank(b) || width(a) - width(b));
  return (
    ranked.find(({ from, to }) => suggestLink(spec, from.element, to.element)) ??
    ranked.find(({ from, to }) => canBeLinked(spec, from.element, to.element)) ??
    ranked[0]
  );
}

function isTwin(a: Extent, b: Extent): boolean {
  const isSameType = a.element.layer === b.element.layer && a.element.type === b.element.type;
  return a.element !== b.element && isSameType && extentKey(a) === extentKey(b);
}
