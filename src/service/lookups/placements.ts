/** Where in the text of a source file its elements are. The text is the editor's, so it may be unsaved. */
import type { ModelContext } from '../../analysis/modelContext';
import { isOnlyMisnamed } from '../../analysis/sourceStates';
import {
  locatorOf,
  rangeOf,
  sourceTextOf,
  type LineRange,
  type SymbolLocation,
} from '../../analysis/symbols/locateSymbol';
import { MAX_SOURCE_BYTES } from '../../code/fileKinds';
import type { Definition } from '../../code/parsedFile';
import { parseFile } from '../../code/parseFile';
import { refOf } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { countDependents } from './elements';

/** `file` is absolute. */
export interface OpenText {
  file: string;
  text: string;
}

/** One source reference that covers a file. */
export interface Placement extends Pick<ElementRef, 'id' | 'name' | 'staged'> {
  /** What the reference names: a symbol of the file, the whole file, or a folder around it. */
  scope: 'symbol' | 'file' | 'folder';
  /** The symbol's lines, decorators included. Undefined where it was not found. */
  range: LineRange | undefined;
  /**
   * Set where the file has no such symbol. With `outdated`, `range` is that of the code under its present name; with
   * `gone`, that of the class that had it, if any.
   */
  loss: { kind: 'gone' | 'outdated'; reason: string } | undefined;
  dependents: number;
  linked: boolean;
}

const TOO_LARGE: SymbolLocation = { outcome: 'unverified', reason: 'The file is too large to search.' };

/** The elements that point at a file or, if none does, at the nearest folder around it. Most dependents first. */
export async function lenses(context: ModelContext, source: OpenText): Promise<Placement[]> {
  const { placements } = await placeElements(context, source);
  const own = placements.filter(({ scope }) => scope !== 'folder');
  return own.length > 0 ? own : placements;
}

/**
 * The elements that some lines of a file are part of, in the order of its lenses: the innermost that enclose the
 * first line, with any that start on the later ones. Failing that, those of the class, the file or its folder.
 */
export async function elementsAtLines(
  context: ModelContext,
  { lines, ...source }: OpenText & { lines: LineRange },
): Promise<ElementRef[]> {
  const { placements, definitions } = await placeElements(context, source);
  const living = placements.filter(({ loss }) => loss?.kind !== 'gone');
  const selected = living.filter(
    ({ range }) => range && range.line > lines.line && range.line <= lines.endLine,
  );
  const choices = [
    [...innermostAt(living, lines.line), ...selected],
    innermostAt(living, ownerLine(definitions, lines.line)),
    living.filter(({ scope }) => scope === 'file'),
    living.filter(({ scope }) => scope === 'folder'),
    living,
    placements,
  ];
  const chosen = choices.find((choice) => choice.length > 0) ?? [];
  const elements = chosen.flatMap(({ id }) => context.model.resolve(id) ?? []);
  return [...new Set(elements)].map(refOf);
}

export async function findSymbol(
  _context: ModelContext,
  { symbol, ...source }: OpenText & { symbol: string },
): Promise<SymbolLocation> {
  const { locate } = await readSource(source);
  return locate(symbol);
}

async function placeElements({ model, sources }: ModelContext, source: OpenText) {
  const covering = sources.covering(model, source.file);
  const nearestFolder = covering.find(({ relation }) => relation !== 'exact')?.path;
  const matches = covering.filter(({ relation, path }) => relation === 'exact' || path === nearestFolder);
  const hasSymbols = matches.some((match) => match.relation === 'exact' && match.source.symbol);
  const read = hasSymbols ? await readSource(source) : undefined;
  const placements = matches.map(({ element, source: { symbol }, relation }): Placement => {
    const location = relation === 'exact' && symbol ? read?.locate(symbol) : undefined;
    return {
      id: element.id,
      name: element.name,
      staged: element.staged,
      ...placeOf(location, relation === 'exact' ? 'file' : 'folder'),
      dependents: countDependents(model, element.id),
      linked: model.linksOf(element.id).length > 0,
    };
  });
  placements.sort((a, b) => b.dependents - a.dependents);
  return { placements, definitions: read?.definitions ?? [] };
}

async function readSource({ file, text }: OpenText) {
  if (text.length > MAX_SOURCE_BYTES) return { locate: () => TOO_LARGE, definitions: [] };
  const source = sourceTextOf(file, text);
  const parsed = await parseFile(file, source.text);
  return { locate: locatorOf(source, parsed), definitions: parsed?.definitions ?? [] };
}

function placeOf(
  location: SymbolLocation | undefined,
  scopeWithoutSymbol: Placement['scope'],
): Pick<Placement, 'scope' | 'range' | 'loss'> {
  if (!location) return { scope: scopeWithoutSymbol, range: undefined, loss: undefined };
  if (location.outcome === 'found') {
    const range = { line: location.startLine ?? location.line, endLine: location.endLine };
    return { scope: 'symbol', range, loss: undefined };
  }
  if (location.outcome === 'unverified' || (location.outcome === 'partial' && !location.isGone)) {
    return { scope: 'symbol', range: rangeOf(location), loss: undefined };
  }
  const { reason, nearest, namesFile } = location;
  if (!isOnlyMisnamed(location))
    return { scope: 'symbol', range: rangeOf(location), loss: { kind: 'gone', reason } };
  const loss = { kind: 'outdated', reason } as const;
  if (nearest && nearest.likeness !== 'similar') {
    return { scope: 'symbol', range: { line: nearest.line, endLine: nearest.endLine }, loss };
  }
  return { scope: namesFile ? 'file' : 'symbol', range: undefined, loss };
}

function innermostAt(placements: Placement[], line: number | undefined): Placement[] {
  if (line === undefined) return [];
  const enclosing = placements.flatMap((placement) => {
    const { range } = placement;
    return range && encloses(range, line) ? { placement, length: range.endLine - range.line } : [];
  });
  const shortest = Math.min(...enclosing.map(({ length }) => length));
  return enclosing.filter(({ length }) => length === shortest).map(({ placement }) => placement);
}

/** The line of the type that has a method at `line`. In Go and Rust a method lies outside its type's range. */
function ownerLine(definitions: readonly Definition[], line: number): number | undefined {
  const method = definitions.find((definition) => definition.kind === 'method' && encloses(definition, line));
  const ownerName = method?.name.replace(/\.[^.]*$/, '');
  return definitions.find(({ name }) => name === ownerName)?.line;
}

function encloses(range: LineRange, line: number): boolean {
  return range.line <= line && line <= range.endLine;
}
