/** Holds source references against the disk. Each needs only its own file, never the code index. */
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { groupBy } from '../base/collections';
import type { CodeIndex } from '../code/codeIndex';
import { isSourcePattern, isUrl } from '../model/sourcePath';
import type { Element, SourceLocation } from '../model/types';
import type { ElementSourceState, SourceState } from '../protocol/element';
import type { Sources } from '../workspace/sources';
import { explainAbsences } from './absentPaths';
import type { ModelContext } from './modelContext';
import { lookUpSymbols, type LookUpOptions, type SymbolAnswer } from './symbolCache';
import { rangeOf } from './symbols/locateSymbol';
import type { LineRange, SymbolLeads } from './symbols/symbolLocation';

export type SourceReference = Pick<SourceLocation, 'file' | 'symbol' | 'isSymbolImplied'>;

/** Whether only the paths of source references are checked, or their symbols too. */
export type CheckDepth = 'files' | 'symbols';

/** The range is that of the symbol in the code, or of as much of a dotted symbol as exists. */
export interface SourceStatus extends Partial<LineRange>, SymbolLeads {
  /** As the model spells it. */
  file: string;
  symbol?: string;
  state: SourceState;
  /** Why the state is `symbol-gone` or `unverified`, as a sentence. */
  reason?: string;
}

const MAX_PATTERN_MATCHES = 200;
/** After this long, other requests on the model's thread get a turn. */
const MAX_BUSY_MS = 10;

/** The structured references, then the ad hoc ones of a flat model. */
export function sourcesOf({ sources, sourceHints }: Element): readonly SourceLocation[] {
  return sourceHints.length === 0 ? sources : [...sources, ...sourceHints];
}

/** The map has every reference that it was given, in that order. An `index` that is at hand saves parsing. */
export function sourceStatuses<Reference extends SourceReference>(
  context: ModelContext,
  references: readonly Reference[],
  index?: CodeIndex,
): Promise<Map<Reference, SourceStatus>> {
  return statusesOf(context, references, { needsRanges: true, index });
}

/** Like `sourceStatuses`, and faster, but a symbol that is `ok` may come without its range. */
export function quickSourceStatuses<Reference extends SourceReference>(
  context: ModelContext,
  references: readonly Reference[],
  index?: CodeIndex,
): Promise<Map<Reference, SourceStatus>> {
  return statusesOf(context, references, { needsRanges: false, index });
}

/** The map leaves out the elements whose sources are all `ok`, and those with none. With `files`, no file is read. */
export async function elementSourceStates(
  context: ModelContext,
  elements: Iterable<Element>,
  depth: CheckDepth = 'symbols',
): Promise<Map<Element, ElementSourceState>> {
  const referencesOf = (element: Element): readonly SourceReference[] =>
    depth === 'symbols' ? sourcesOf(element) : sourcesOf(element).map(({ file }) => ({ file }));
  const references = new Map([...elements].map((element) => [element, referencesOf(element)]));
  const statuses = await quickSourceStatuses(context, [...references.values()].flat());
  const states = new Map<Element, ElementSourceState>();
  for (const [element, own] of references) {
    const state = combinedState(own.flatMap((reference) => statuses.get(reference) ?? []));
    if (state) states.set(element, state);
  }
  return states;
}

export function isLost({ state }: SourceStatus): boolean {
  return state === 'file-gone' || state === 'symbol-gone';
}

/** Returns undefined when every reference is `ok`. */
function combinedState(statuses: readonly SourceStatus[]): ElementSourceState | undefined {
  const gone = statuses.filter((status) => isLost(status) && !isOnlyMisnamed(status));
  if (gone.length > 0 && gone.length < statuses.length) return 'partly-gone';
  if (gone.length > 0) return gone.some(({ state }) => state === 'symbol-gone') ? 'symbol-gone' : 'file-gone';
  if (statuses.some(isLost)) return 'outdated';
  return statuses.some(({ state }) => state === 'unverified') ? 'unverified' : undefined;
}

/** The file shows that the code still exists, so it would be false to call it gone. */
export function isOnlyMisnamed({ namesFile, importedFrom, nearest, seemsInherited }: SymbolLeads): boolean {
  return (
    namesFile === true ||
    seemsInherited === true ||
    importedFrom !== undefined ||
    (nearest !== undefined && nearest.likeness !== 'similar')
  );
}

async function statusesOf<Reference extends SourceReference>(
  context: ModelContext,
  references: readonly Reference[],
  options: Omit<LookUpOptions, 'bases'>,
): Promise<Map<Reference, SourceStatus>> {
  const statuses = new Map<Reference, SourceStatus>();
  if (references.length === 0) return statuses;
  for (const reference of references) {
    const { file, symbol } = reference;
    statuses.set(reference, { file, ...(symbol !== undefined && { symbol }), state: 'ok' });
  }
  if (context.commit !== undefined) {
    const reason = "The model is that of another revision, so today's code says nothing about it.";
    for (const status of statuses.values()) Object.assign(status, { state: 'unverified', reason });
    return statuses;
  }
  const { sources } = context;
  const byFile = groupBy(statuses.values(), ({ file }) => file);
  const update = (written: string, verdict: (status: SourceStatus) => Partial<SourceStatus>) => {
    for (const status of byFile.get(written) ?? []) Object.assign(status, verdict(status));
  };

  const missing: string[] = [];
  let busySince = performance.now();
  for (const [written, group] of byFile) {
    if (performance.now() - busySince > MAX_BUSY_MS) {
      await setImmediate();
      busySince = performance.now();
    }
    context.signal?.throwIfAborted();
    const file = sources.resolve(written);
    const symbols = group.flatMap(({ symbol }) => symbol ?? []);
    if (file === undefined) {
      const reason = isUrl(written) ? 'It is a URL.' : sources.unavailable?.message;
      if (reason === undefined) missing.push(written);
      else update(written, () => ({ state: 'unverified', reason }));
    } else if (symbols.length > 0) {
      const answers =
        isSourcePattern(written) && !file.normalize().endsWith(path.normalize(written))
          ? await lookUpInMatches(sources, written, symbols)
          : await lookUpSymbols(file, symbols, { ...options, bases: sources.bases });
      update(written, ({ symbol }) => verdictOf(symbol === undefined ? undefined : answers.get(symbol)));
    }
  }
  for (const [{ isSymbolImplied }, status] of statuses) {
    if (!isSymbolImplied || status.state !== 'symbol-gone') continue;
    status.state = 'unverified';
    status.reason = 'The text after the path is no symbol of the file, and may be only a label.';
  }
  const absences = await explainAbsences(context, missing);
  for (const written of missing) {
    const reason = absences.get(written);
    update(written, () => (reason === undefined ? { state: 'file-gone' } : { state: 'unverified', reason }));
  }
  return statuses;
}

/** A pattern names no one file, so a symbol that any match has is there, and has no range. */
async function lookUpInMatches(
  sources: Sources,
  pattern: string,
  symbols: readonly string[],
): Promise<Map<string, SymbolAnswer>> {
  const reason = 'It was found in none of the files that the pattern matches.';
  const answers = new Map(
    symbols.map((symbol): [string, SymbolAnswer] => [symbol, { outcome: 'unverified', reason }]),
  );
  for (const file of sources.expand(pattern).slice(0, MAX_PATTERN_MATCHES)) {
    for (const [symbol, answer] of await lookUpSymbols(file, symbols, {
      bases: sources.bases,
      needsRanges: false,
    })) {
      if (answer === 'declared' || answer.outcome === 'found') answers.set(symbol, 'declared');
    }
  }
  return answers;
}

function verdictOf(answer: SymbolAnswer | undefined): Partial<SourceStatus> {
  if (answer === undefined || answer === 'declared') return {};
  const range = rangeOf(answer);
  if (answer.outcome === 'found') return { ...range };
  const { reason } = answer;
  if (answer.outcome === 'unverified' || (answer.outcome === 'partial' && !answer.isGone))
    return { state: 'unverified', ...range, reason };
  const { nearest, namesFile, importedFrom, bases, seemsInherited } = answer;
  return {
    state: 'symbol-gone',
    ...range,
    reason,
    ...(nearest && { nearest }),
    ...(namesFile && { namesFile }),
    ...(importedFrom !== undefined && { importedFrom }),
    ...(bases && { bases }),
    ...(seemsInherited && { seemsInherited }),
  };
}
