/** Whether a change to a file touched one symbol in it, judged by the symbol's own lines on each side. */
import { diffArrays } from 'diff';
import { withRelatedDefinitions } from '../relatedDefinitions';
import type { LineRange, SymbolLocation } from '../symbols/symbolLocation';
import { linesIn, type FileVersion, type FileVersions } from './fileVersions';

export interface SymbolChange extends Partial<LineRange> {
  /** As the model spells it. */
  symbol: string;
  /** The changed file, from the top of the repository. `line` and `endLine` are on its newer side. */
  path: string;
  /**
   * `absent`: it is on neither side. `whole-file`: it is the name of the file, not of something in it.
   * `unknown`: its lines cannot be told from the rest of the file.
   */
  change: 'added' | 'removed' | 'modified' | 'unchanged' | 'absent' | 'whole-file' | 'unknown';
  linesAdded?: number;
  linesRemoved?: number;
  /** The first changed line of a modified symbol. */
  changedLine?: number;
}

/** Past this many changed lines, comparing takes too long, and the counts are left out. */
const MAX_COUNTED_LINES = 1000;

export function symbolChange(
  symbol: string,
  { file, before, after, isUnreadable }: FileVersions,
): SymbolChange {
  const subject = { symbol, path: file.path };
  if (isUnreadable) return { ...subject, change: 'unknown' };
  const oldRanges = before && rangesOf(before, symbol);
  const newRanges = after && rangesOf(after, symbol);
  const oldLines = before && oldRanges ? linesIn(before, oldRanges) : [];
  const newLines = after && newRanges ? linesIn(after, newRanges) : [];
  const [oldLocation, newLocation] = [before?.locate(symbol), after?.locate(symbol)];
  const wasAbsent = isMissing(oldLocation) && (!oldRanges || newLocation?.outcome === 'found');
  const wasDefined = oldLocation?.outcome === 'found' && oldLocation.match === 'definition';
  const isAbsent =
    (isMissing(newLocation) && (!newRanges || oldLocation?.outcome === 'found')) ||
    (wasDefined && after?.parsed?.hasSyntaxErrors === false && isOnlyUsed(newLocation));
  const place = { ...subject, ...newRanges?.[0] };

  if (wasAbsent && isAbsent) return { ...subject, change: 'absent' };
  if (wasAbsent && newRanges) return { ...place, change: 'added', linesAdded: newLines.length };
  if (isAbsent && oldRanges) return { ...subject, change: 'removed', linesRemoved: oldLines.length };
  if (!oldRanges || !newRanges) return { ...subject, change: 'unknown' };
  if (newLocation && 'namesFile' in newLocation && newLocation.namesFile)
    return { ...subject, change: 'whole-file' };
  if (oldLines.join('\n') !== newLines.join('\n')) {
    return { ...place, change: 'modified', ...countChanges(oldLines, newLines, newRanges) };
  }
  // A name on one line, such as a route's, says nothing of the code that it stands for.
  const isOnlyMention =
    newLocation?.outcome === 'found' && newLocation.match === 'text' && newLines.length === 1;
  return { ...place, change: isOnlyMention ? 'unknown' : 'unchanged' };
}

export function isTouched({ change }: SymbolChange): boolean {
  return change === 'added' || change === 'removed' || change === 'modified';
}

/** The symbol's own lines, with its decorators. Returns undefined unless it is found. */
export function rangesOf({ locate, parsed, source }: FileVersion, symbol: string): LineRange[] | undefined {
  const location = locate(symbol);
  if (location.outcome === 'found') return withRelatedDefinitions(parsed?.definitions ?? [], location);
  if (location.outcome === 'unverified') return undefined;
  // What the model misspells, or calls by the name of its file, is still there.
  if (location.namesFile) return [{ line: 1, endLine: source.lines().length }];
  const range = location.nearest?.likeness === 'same' ? location.nearest : undefined;
  return range && withRelatedDefinitions(parsed?.definitions ?? [], range);
}

/** `location` is undefined on a side that lacks the file. */
function isMissing(location: SymbolLocation | undefined): boolean {
  return !location || location.outcome === 'gone' || (location.outcome === 'partial' && location.isGone);
}

/** The file has no definition, though it mentions the name or may get it from another file. */
function isOnlyUsed(location: SymbolLocation | undefined): boolean {
  return (
    location?.outcome === 'unverified' || (location?.outcome === 'partial' && location.bases !== undefined)
  );
}

function countChanges(oldLines: string[], newLines: string[], newRanges: readonly LineRange[]) {
  const hunks = diffArrays(oldLines, newLines, { maxEditLength: MAX_COUNTED_LINES });
  const total = (side: 'added' | 'removed') =>
    (hunks ?? []).filter((hunk) => hunk[side]).reduce((sum, hunk) => sum + hunk.count, 0);
  const lineNumbers = newRanges.flatMap(({ line, endLine }) =>
    Array.from({ length: endLine - line + 1 }, (_, offset) => line + offset),
  );
  const firstDifference = newLines.findIndex((line, index) => line !== oldLines[index]);
  return {
    ...(hunks && { linesAdded: total('added'), linesRemoved: total('removed') }),
    changedLine: lineNumbers.at(firstDifference),
  };
}
