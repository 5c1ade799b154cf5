/** The source references that point at nothing, each with what is known of where its code went. */
import path from 'node:path';
import { groupBy } from '../base/collections';
import type { CodeIndex } from '../code/codeIndex';
import { languageOf } from '../code/languages';
import type { Element, SourceLocation } from '../model/types';
import type { Commit } from '../workspace/git/git';
import { indexPathOf } from './codeElements';
import { importedCode } from './importedCode';
import { findInheritedMember, type Inheritance } from './inheritedMember';
import { explainLostPaths, sourcePathOf, type LostPath } from './lostPaths';
import type { ModelContext } from './modelContext';
import { isLost, quickSourceStatuses, sourcesOf, type SourceStatus } from './sourceStates';
import { shapeOf } from './symbols/symbolShape';

export interface LostSource extends Partial<LostPath> {
  element: Element;
  source: SourceLocation;
  /** Its state is `file-gone` or `symbol-gone`. */
  status: SourceStatus;
  /** The one other file that defines the symbol, as a source reference would spell it. */
  definedIn?: {
    file: string;
    line: number;
    /** Its name there, if it is a member of a base class. */
    inheritedAs?: string;
  };
  /** Set where a base class may have the member, and DrBot cannot tell which. */
  mayBeInherited?: boolean;
}

export interface SourceSurvey {
  /** Lost files, then lost symbols, each in the model's order. */
  lost: LostSource[];
  statuses: ReadonlyMap<SourceLocation, SourceStatus>;
  /** Why git's history could not be used in full. */
  note: string | undefined;
  /** Why the code index could not be used. */
  codeNote: string | undefined;
}

export interface RemovingCommit extends Commit {
  /** How many of the model's source paths it removed. */
  paths: number;
}

const MAX_UNVERIFIED_LISTED = 100;
/** In these, the members of one type may lie in several files. */
const SPREAD_TYPE_LANGUAGES = ['go', 'rust', 'csharp'];

/** It asks for the code index only if a symbol is lost, to look for that symbol in other files. An `index` that is at hand saves parsing. */
export async function surveySources(
  context: ModelContext,
  elements: readonly Element[],
  index?: CodeIndex,
): Promise<SourceSurvey> {
  const statuses = await quickSourceStatuses(context, elements.flatMap(sourcesOf), index);
  const lost = elements.flatMap((element) =>
    sourcesOf(element).flatMap((source): LostSource[] => {
      const status = statuses.get(source);
      return status && isLost(status) ? [{ element, source, status }] : [];
    }),
  );
  const lostFiles = lost.filter(({ status }) => status.state === 'file-gone');
  const lostSymbols = lost.filter(({ status }) => status.state === 'symbol-gone');
  const { lostPaths, note } = await explainLostPaths(context, [
    ...new Set(lostFiles.map(({ source }) => source.file)),
  ]);
  for (const each of lostFiles) Object.assign(each, lostPaths.get(each.source.file));
  const lostNames = lost.filter(({ source }) => source.symbol !== undefined && languageOf(source.file));
  const code = lostNames.length > 0 ? await context.code : undefined;
  if (code?.status === 'ready')
    for (const each of lostNames) Object.assign(each, leadsFromIndex(context, code.index, each));
  const codeNote =
    code && code.status !== 'ready'
      ? `Lost symbols were not looked for in other files. ${code.reason}`
      : undefined;

  return { lost: [...lostFiles, ...lostSymbols], statuses, note, codeNote };
}

/** The one that removed the most paths comes first. */
export function removingCommits(lost: readonly LostSource[]): RemovingCommit[] {
  return [...groupBy(lost, ({ removedBy }) => removedBy?.sha).values()]
    .flatMap((group) => {
      const commit = group[0]?.removedBy;
      return commit ? [{ ...commit, paths: new Set(group.map(({ source }) => source.file)).size }] : [];
    })
    .sort((a, b) => b.paths - a.paths);
}

/** Counts distinct paths and distinct symbols, since many elements may share one. */
export function countSources({ lost, statuses }: SourceSurvey) {
  const byReference = new Map(
    [...statuses.values()].map((status) => [`${status.file}\0${status.symbol ?? ''}`, status]),
  );
  const distinct = [...byReference.values()];
  const countPaths = (references: readonly { file: string }[]) =>
    new Set(references.map(({ file }) => file)).size;
  const symbols = distinct.filter(({ symbol, state }) => symbol !== undefined && state !== 'file-gone');
  const moved = lost.filter(({ move }) => move && move.evidence !== 'similar');
  const unverified = distinct.filter(({ state }) => state === 'unverified');
  return {
    paths: countPaths(distinct),
    missingPaths: countPaths(distinct.filter(({ state }) => state === 'file-gone')),
    movedPaths: countPaths(moved.map(({ source }) => source)),
    symbols: symbols.length,
    missingSymbols: symbols.filter(isLost).length,
    unverified: { total: unverified.length, items: unverified.slice(0, MAX_UNVERIFIED_LISTED) },
  };
}

function leadsFromIndex(
  context: ModelContext,
  index: CodeIndex,
  lost: LostSource,
): Pick<LostSource, 'definedIn' | 'mayBeInherited'> {
  const inheritance = inheritanceOf(context, index, lost);
  if (inheritance === 'unknown') return { mayBeInherited: true };
  if (inheritance === 'absent') return { definedIn: definingFile(context, index, lost) };
  const { file, name, line } = inheritance;
  return { definedIn: { file: sourcePathOf(context, path.join(index.root, file)), line, inheritedAs: name } };
}

function inheritanceOf(context: ModelContext, index: CodeIndex, { source, status }: LostSource): Inheritance {
  const shape = shapeOf(source.symbol ?? '');
  if (!status.bases || shape.kind !== 'name') return 'absent';
  const file = indexedPath(context, index, source.file);
  return file === undefined
    ? 'unknown'
    : findInheritedMember(index, file, status.bases, shape.parts.at(-1) ?? '');
}

function indexedPath({ sources }: ModelContext, index: CodeIndex, written: string): string | undefined {
  const file = sources.resolve(written);
  return file === undefined ? undefined : indexPathOf(index, file);
}

function definingFile(
  context: ModelContext,
  index: CodeIndex,
  { source, status }: LostSource,
): LostSource['definedIn'] {
  const shape = source.symbol === undefined ? undefined : shapeOf(source.symbol);
  if (shape?.kind !== 'name' || (status.namesFile && status.nearest)) return undefined;
  // The member's class is still in its file, so a class of that name elsewhere is another.
  const isOwnerThere = status.line !== undefined;
  if (isOwnerThere && !SPREAD_TYPE_LANGUAGES.includes(languageOf(source.file) ?? '')) return undefined;
  const name = shape.parts.join('.');
  const origin =
    status.importedFrom === undefined
      ? undefined
      : importedOrigin(context, index, source.file, shape.parts[0]);
  const isCandidate = (file: string) =>
    !index.file(file)?.isTest && languageFamilyOf(file) === languageFamilyOf(source.file);
  const sites = index
    .definitionsNamed(name)
    .filter(({ definition }) => definition.name === name && !definition.isSignature)
    .filter(({ file }) => (status.importedFrom === undefined ? isCandidate(file) : file === origin));
  const [site] = sites;
  if (!site || sites.some(({ file }) => file !== site.file)) return undefined;
  return { file: sourcePathOf(context, path.join(index.root, site.file)), line: site.definition.line };
}

function importedOrigin(
  context: ModelContext,
  index: CodeIndex,
  written: string,
  name: string | undefined,
): string | undefined {
  const importer = indexedPath(context, index, written);
  return importedCode(index).find((imported) => imported.file === importer && imported.name === name)?.origin;
}

/** Files of one family can import each other. */
export function languageFamilyOf(file: string): string | undefined {
  const language = languageOf(file);
  return language === 'javascript' ? 'typescript' : language;
}
