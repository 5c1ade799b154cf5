/** Puts a change of an element's sources in plain words. */
import { posix } from 'node:path';
import { clip } from '../base/text';
import type { SourceInput } from '../protocol/proposal';

/** `short` is there when sources are replaced one for one, and says only the part of each that changes. */
export function sourceChanges(
  before: readonly SourceInput[],
  after: readonly SourceInput[],
): { full: string[]; short?: string[] } {
  const removed = without(before, after);
  const added = without(after, before);
  if (removed.length !== added.length || removed.length === 0) {
    const full = [
      ...removed.map((source) => `Source removed: ${sourceText(source)}`),
      ...added.map((source) => `Source added: ${sourceText(source)}`),
    ];
    return { full };
  }
  const pairs = removed.map((old, index) => ({ old, next: added[index] ?? old }));
  return {
    full: pairs.map(({ old, next }) => `Source: ${sourceText(old)} → ${sourceText(next)}`),
    short: pairs.flatMap(({ old, next }) => [...fileChange(old, next), ...symbolChange(old, next)]),
  };
}

export function sourceText({ file, symbol }: SourceInput): string {
  return clip(symbol === undefined ? file : `${file} (${symbol})`);
}

function without(sources: readonly SourceInput[], others: readonly SourceInput[]): SourceInput[] {
  const texts = new Set(others.map(sourceText));
  return sources.filter((source) => !texts.has(sourceText(source)));
}

function fileChange(old: SourceInput, next: SourceInput): string[] {
  if (old.file === next.file) return [];
  const [from, to] = [posix.parse(old.file), posix.parse(next.file)];
  if (from.dir === to.dir) return [change('File', from.base, to.base)];
  const [oldFolder, newFolder] = withoutSharedStart(from.dir, to.dir);
  if (from.base === to.base) return [change('Folder', `${oldFolder}/`, `${newFolder}/`)];
  return [change('File', `${oldFolder}/${from.base}`, `${newFolder}/${to.base}`)];
}

/** Two folders with "…" for the parents that they share. */
function withoutSharedStart(first: string, second: string): [string, string] {
  const [a, b] = [first.split('/'), second.split('/')];
  let shared = 0;
  while (shared < Math.min(a.length, b.length) - 1 && a[shared] === b[shared]) shared++;
  const rest = (parts: string[]) => (shared > 0 ? '…/' : '') + (parts.slice(shared).join('/') || '.');
  return [rest(a), rest(b)];
}

function symbolChange(old: SourceInput, next: SourceInput): string[] {
  if (old.symbol === next.symbol) return [];
  return [change('Symbol', old.symbol ?? '(none)', next.symbol ?? '(none)')];
}

function change(label: string, from: string, to: string): string {
  return `${label}: ${clip(from)} → ${clip(to)}`;
}
