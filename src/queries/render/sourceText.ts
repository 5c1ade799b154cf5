/** The wording for source references, and for those that are lost. */
import type { RemovingCommit } from '../../analysis/lostSources';
import { removalText, shortSha } from '../../analysis/lostSourceText';
import type { SourceReference, SourceStatus } from '../../analysis/sourceStates';
import { groupBy } from '../../base/collections';
import { clip, count, indent } from '../../base/text';
import type { Commit } from '../../workspace/git/git';

const MAX_UNVERIFIED_SHOWN = 5;

export function referenceText({ file, symbol }: Pick<SourceReference, 'file' | 'symbol'>): string {
  return symbol === undefined ? clip(file) : `${clip(file)} (${clip(symbol, 120)})`;
}

/** Such as `src/cart.ts (Cart), lines 3-40`, with a mark where the state is not `ok`. */
export function statusText(status: SourceStatus): string {
  const { state, line, endLine, reason, nearest } = status;
  const lines = line === undefined ? '' : line === endLine ? `, line ${line}` : `, lines ${line}-${endLine}`;
  if (state === 'ok') return referenceText(status) + lines;
  if (state === 'file-gone') return `${referenceText(status)} [file gone]`;
  const advice = nearest ? ` The nearest is ${clip(nearest.name, 120)}, at line ${nearest.line}.` : '';
  return `${referenceText(status)}${lines} [${state === 'unverified' ? state : 'symbol gone'}] ${clip(reason ?? '')}${advice}`;
}

function commitText(commit: Commit): string {
  return `${shortSha(commit)} "${clip(commit.subject, 100)}" (${commit.date.slice(0, 10)})`;
}

/** Puts the lines of lost files under the commit that removed them. The others come last. */
export function byRemovingCommit<Item extends { removedBy?: Commit }>(
  items: readonly Item[],
  commits: readonly RemovingCommit[],
  lineOf: (item: Item) => string,
): string[] {
  const groups = groupBy(items, ({ removedBy }) => removedBy?.sha);
  const explained = commits.flatMap((commit) => {
    const lines = groups.get(commit.sha)?.map((item) => lineOf(item).replace(` ${removalText(commit)}`, ''));
    return lines
      ? [`Commit ${commitText(commit)} removed ${count(commit.paths, 'path')}:`, ...indent(lines)]
      : [];
  });
  const others = groups.get(undefined)?.map(lineOf) ?? [];
  const needsHeading = explained.length > 0 && others.length > 0;
  return [...explained, ...(needsHeading ? ['Removed by no known commit:', ...indent(others)] : others)];
}

export function unverifiedLines({
  total,
  items,
}: {
  total: number;
  items: readonly SourceStatus[];
}): string[] {
  if (total === 0) return [];
  const shown = items
    .slice(0, MAX_UNVERIFIED_SHOWN)
    .map((status) => `${referenceText(status)}: ${clip(status.reason ?? '')}`);
  return [
    `${count(total, 'source reference')} could not be verified:`,
    ...indent([...shown, ...(total > shown.length ? [`and ${total - shown.length} more`] : [])]),
  ];
}
