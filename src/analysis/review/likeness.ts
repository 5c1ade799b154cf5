/** Tells by their lines whether two pieces of code are one that was renamed. */
import { lastPart, type Definition } from '../../code/parsedFile';
import { wholeWord } from '../symbols/sourceText';
import { linesIn, type FileVersion } from './fileVersions';
import { rangesOf } from './symbolChange';

/** The share of their lines that two pieces of code must have in common to count as one that was renamed. */
export const MIN_SIMILARITY = 0.7;

/** Shorter definitions are alike by chance too often. */
const MIN_TELLING_LINES = 3;

/** The new name of `symbol`, where one definition went, one came with its lines, and no other is like either. */
export function certainRename(
  before: FileVersion,
  after: FileVersion,
  symbol: string,
): Definition | undefined {
  const old = definitionOf(before, symbol);
  if (!old || significant(linesIn(before, [old])).size < MIN_TELLING_LINES) return undefined;
  const heirs = definitionsOnlyIn(after, before).filter((added) => isRenamedCopy(before, old, after, added));
  const [heir] = heirs;
  if (!heir || heirs.length > 1) return undefined;
  const origins = definitionsOnlyIn(before, after).filter((gone) => isRenamedCopy(before, gone, after, heir));
  return origins.length === 1 && origins[0] === old ? heir : undefined;
}

export function definitionOf(version: FileVersion, symbol: string): Definition | undefined {
  const [range] = rangesOf(version, symbol) ?? [];
  return version.parsed?.definitions.find(({ line, startLine }) => (startLine ?? line) === range?.line);
}

export function isRenamedCopy(
  before: FileVersion,
  old: Definition,
  after: FileVersion,
  added: Definition,
): boolean {
  return similarity(renamedLines(before, old, added.name), linesIn(after, [added])) >= MIN_SIMILARITY;
}

/** From 0 to 1. */
export function similarity(oldLines: readonly string[], newLines: readonly string[]): number {
  const [before, after] = [significant(oldLines), significant(newLines)];
  const shared = [...before].filter((line) => after.has(line)).length;
  return shared / Math.max(before.size, after.size, 1);
}

/** Lines of only punctuation are in all code, and do not count. */
function significant(lines: readonly string[]): Set<string> {
  return new Set(lines.filter((line) => /\w/.test(line)).map((line) => line.trim()));
}

function definitionsOnlyIn(version: FileVersion, other: FileVersion): Definition[] {
  const names = new Set(other.parsed?.definitions.map(({ name }) => name));
  return version.parsed?.definitions.filter(({ name }) => !names.has(name)) ?? [];
}

/** A definition's lines as they would be under another name. */
function renamedLines(version: FileVersion, definition: Definition, newName: string): string[] {
  const oldName = wholeWord(lastPart(definition.name), 'g');
  return linesIn(version, [definition]).map((line) => line.replace(oldName, () => lastPart(newName)));
}
