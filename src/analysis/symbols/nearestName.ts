/** Picks, among real names, the one that a name which does not exist most likely meant. */
import { at } from '../../base/collections';
import type { NearestSymbol } from './symbolLocation';

export interface NearestName {
  name: string;
  likeness: NearestSymbol['likeness'];
}

const MIN_SIMILARITY = 0.66;
const MIN_TYPO_LENGTH = 6;
const MIN_LENGTH_FOR_TWO_TYPOS = 14;
const MAX_NAME_LENGTH = 200;

/** Of equally near names the first wins, and it is then only `similar` unless it is the `same`. */
export function nearestName(written: string, names: readonly string[]): NearestName | undefined {
  const wanted = fold(written);
  const same = names.find((name) => [wanted, `use${wanted}`].includes(fold(name)));
  if (same !== undefined) return { name: same, likeness: 'same' };

  const ranked = [...new Set(names)]
    .filter((name) => Math.abs(name.length - written.length) <= Math.max(name.length, written.length) / 2)
    .map((name) => ({ name, distance: editDistance(wanted, fold(name)) }))
    .filter(({ name, distance }) => isSimilar(wanted, fold(name), distance))
    .sort((a, b) => a.distance - b.distance);
  const [best, second] = ranked;
  if (!best) return undefined;
  const isOnlyOne = second?.distance !== best.distance;
  const isTypo = isOnlyOne && looksLikeTypo(wanted, fold(best.name), best.distance);
  return { name: best.name, likeness: isTypo ? 'typo' : 'similar' };
}

function fold(name: string): string {
  return name.slice(0, MAX_NAME_LENGTH).toLowerCase().replace(/[_-]/g, '');
}

function isSimilar(a: string, b: string, distance: number): boolean {
  const isExtension = Math.min(a.length, b.length) >= MIN_TYPO_LENGTH && (a.includes(b) || b.includes(a));
  return isExtension || 1 - distance / Math.max(a.length, b.length) >= MIN_SIMILARITY;
}

/** `getUser`, `setUser`, `getUsers` and `getUser2` are a letter apart, and are different things. */
function looksLikeTypo(a: string, b: string, distance: number): boolean {
  const allowed = a.length >= MIN_LENGTH_FOR_TWO_TYPOS ? 2 : 1;
  if (a.length < MIN_TYPO_LENGTH || distance > allowed || a[0] !== b[0]) return false;
  const withoutCounts = (name: string) => name.replace(/v?\d+|e?s$|e$/g, '');
  return withoutCounts(a) !== withoutCounts(b);
}

/** The fewest insertions, deletions, replacements and swaps of neighbours that turn one text into the other. */
function editDistance(a: string, b: string): number {
  let twoAbove: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 1; row <= a.length; row++) {
    const current = [row];
    for (let column = 1; column <= b.length; column++) {
      const replaced = at(above, column - 1) + (a[row - 1] === b[column - 1] ? 0 : 1);
      const isSwap = row > 1 && column > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      const swapped = isSwap ? at(twoAbove, column - 2) + 1 : Infinity;
      current.push(Math.min(replaced, swapped, at(above, column) + 1, at(current, column - 1) + 1));
    }
    twoAbove = above;
    above = current;
  }
  return at(above, b.length);
}
