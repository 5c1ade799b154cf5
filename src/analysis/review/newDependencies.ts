/** The elements whose code a change makes use another element's, where the model has no link between the two. */
import path from 'node:path';
import { groupBy, memoize } from '../../base/collections';
import type { CodeIndex } from '../../code/codeIndex';
import { WHOLE_MODULE, type Import, type ImportedName, type ParsedFile } from '../../code/parsedFile';
import type { Model } from '../../model/model';
import { refOf, type Element } from '../../model/types';
import { parentFolders } from '../../workspace/git/repository';
import { realPath, relativePath } from '../../workspace/location';
import { codeRank, isCodeLayer } from '../codeElements';
import type { ModelContext } from '../modelContext';
import type { LineRange } from '../symbols/symbolLocation';
import type { CodeChange } from './codeChange';
import type { FileVersion, FileVersions } from './fileVersions';
import { indexAtCommit } from './indexAtCommit';
import { rangesOf } from './symbolChange';
import type { NewDependencyTodo } from './todo';

/** The elements that point at one folder, file or symbol, the likeliest to be that code first. */
interface Owners {
  path: string;
  symbol: string | undefined;
  elements: Element[];
}

/** A name that some owners' code imports and uses after the change. */
interface Use {
  specifier: string;
  name: string;
  isNew: boolean;
  /** Whether the code used anything from that module before. */
  knewModule: boolean;
}

/** It needs the code index only if a modelled file uses an import that it did not before. */
export async function findNewDependencies(
  context: ModelContext,
  change: CodeChange,
): Promise<{ todos: NewDependencyTodo[]; note?: string }> {
  const { model, sourcePathOf, comparison } = change;
  const ownersOf = ownerFinder(model);
  const importers = [...change.versions.values()].flatMap((versions) =>
    ownersOf(sourcePathOf(versions.file.path))
      .map((owners) => ({ file: versions.file.path, owners, uses: usesBy(owners, versions) }))
      .filter(({ uses }) => uses.some(({ isNew }) => isNew)),
  );
  if (importers.length === 0) return { todos: [] };
  const code = await context.code;
  if (code.status !== 'ready')
    return { todos: [], note: `New dependencies were not looked for. ${code.reason}` };

  const indexFolder = relativePath(realPath(comparison.git.root), realPath(code.index.root));
  const prefix = indexFolder === '' ? '' : `${indexFolder}/`;
  const index = comparison.to
    ? await indexAtCommit(code.index, prefix, comparison.git, comparison.to.commit, context.signal)
    : code.index;
  const linkedIds = memoize(({ elements }: Owners) => {
    const links = elements.flatMap(({ id }) => model.linksOf(id));
    return new Set([
      ...elements.map(({ id }) => id),
      ...links.flatMap(({ source, target }) => [source, target]),
    ]);
  });

  const todos = new Map<string, NewDependencyTodo>();
  for (const { file, owners, uses } of importers) {
    const targets = uses.flatMap((use) =>
      originsOf(index, file.slice(prefix.length), use).flatMap(({ origin, definition, line }) =>
        ownersOfDefinition(ownersOf(sourcePathOf(prefix + origin)), definition, index.file(origin)).map(
          (target) => ({
            target,
            line,
            isNew: use.isNew && (target.symbol !== undefined || !use.knewModule),
          }),
        ),
      ),
    );
    for (const [target, evidence] of groupBy(targets, (each) => each.target)) {
      const [element] = owners.elements;
      const [targetElement] = target.elements;
      const isModelled = target.elements.some(({ id }) => linkedIds(owners).has(id));
      const isInternal = sourcePathOf(file).startsWith(`${target.path}/`);
      if (!element || !targetElement || isModelled || isInternal || !evidence.every(({ isNew }) => isNew))
        continue;
      const place = { file: sourcePathOf(file), line: evidence[0]?.line ?? 1 };
      const todo = {
        kind: 'new-dependency' as const,
        element: refOf(element),
        target: refOf(targetElement),
        ...place,
      };
      const key = `${element.id}\0${targetElement.id}`;
      if (!todos.has(key)) todos.set(key, todo);
    }
  }
  return { todos: [...todos.values()] };
}

/** The function returns the owners in a file, or else those of the nearest folder around it that has any. */
function ownerFinder({ sourceIndex }: Model): (file: string) => Owners[] {
  const ownersAt = memoize((modelPath: string): Owners[] => {
    const all = sourceIndex.at(modelPath).filter(({ element }) => isCodeLayer(element));
    const bestRank = all.reduce((rank, { element }) => Math.min(rank, codeRank(element)), Infinity);
    // A pattern or a step that names no symbol in a service's file only says where to look.
    const references = all.filter(
      ({ element, source }) =>
        source.symbol !== undefined || (element.layer !== 'navigation' && codeRank(element) === bestRank),
    );
    return [...groupBy(references, ({ source }) => source.symbol)].map(([symbol, group]) => ({
      path: modelPath,
      symbol,
      elements: group.map(({ element }) => element).sort((a, b) => codeRank(a) - codeRank(b)),
    }));
  });
  return (file) => {
    const name = path.posix.normalize(file).normalize();
    if (ownersAt(name).length > 0) return ownersAt(name);
    const nearest = parentFolders(name).find((folder) => ownersAt(folder).length > 0);
    return nearest === undefined ? [] : ownersAt(nearest).filter(({ symbol }) => symbol === undefined);
  };
}

/** Those that name the definition, or else those that stand for the whole file. */
function ownersOfDefinition(
  owners: readonly Owners[],
  definition: string | undefined,
  parsed: ParsedFile | undefined,
): Owners[] {
  const fold = (name: string | undefined) => name?.toLowerCase();
  const named = owners.filter(({ symbol }) => symbol !== undefined && fold(symbol) === fold(definition));
  if (named.length > 0) return named;
  const namesFile = ({ path: file, symbol }: Owners) =>
    symbol === path.posix.parse(file).name &&
    !parsed?.definitions.some(({ name }) => fold(name) === fold(symbol));
  return owners.filter((each) => each.symbol === undefined || namesFile(each));
}

function usesBy({ symbol }: Owners, { before, after, isUnreadable }: FileVersions): Use[] {
  if (!after?.parsed || after.parsed.isTest || isUnreadable) return [];
  const oldUses = before ? importsUsedBy(symbol, before) : [];
  const oldNames = new Set(oldUses.map(({ imported }) => imported.local));
  const oldSpecifiers = new Set(oldUses.map(({ specifier }) => specifier));
  return importsUsedBy(symbol, after).map(({ specifier, imported }) => ({
    specifier,
    name: imported.name,
    isNew: !oldNames.has(imported.local),
    knewModule: oldSpecifiers.has(specifier),
  }));
}

function importsUsedBy(symbol: string | undefined, version: FileVersion) {
  const ranges: LineRange[] | undefined =
    symbol === undefined ? undefined : (rangesOf(version, symbol) ?? []);
  const isUsed = ({ uses }: ImportedName) =>
    !ranges || uses.some((use) => ranges.some(({ line, endLine }) => line <= use && use <= endLine));
  // In Go and Java a name from the same package needs no import.
  const implicit: Pick<Import, 'specifier' | 'names'> = {
    specifier: '',
    names: version.parsed?.freeNames ?? [],
  };
  return [...(version.parsed?.imports ?? []), implicit].flatMap(({ specifier, names }) =>
    names.filter(isUsed).map((imported) => ({ specifier, imported })),
  );
}

function originsOf(index: CodeIndex, file: string, { specifier, name }: Use) {
  return index.importsOf(file).flatMap((imported) => {
    const { target, names, line } = imported;
    const isStatement = imported.isImplicit ? specifier === '' : imported.specifier === specifier;
    // A resolver may take a module's name off the front, as for Python's `from package import module`.
    const supplied = names.find(
      (each) => each.name === name || each.local === name || each.local.startsWith(`${name}.`),
    );
    if (target === undefined || !isStatement || !supplied) return [];
    const origin = supplied.name === WHOLE_MODULE ? undefined : index.originOf(target, supplied.name);
    return [{ origin: origin?.file ?? target, definition: origin?.definition?.name, line }];
  });
}
