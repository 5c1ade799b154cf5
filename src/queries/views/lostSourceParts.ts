/** What the views of `check` and `drift` both say of sources that are lost. */
import type { RemovingCommit } from '../../analysis/lostSources';
import { shortSha } from '../../analysis/lostSourceText';
import type { SourceStatus } from '../../analysis/sourceStates';
import { clip, count } from '../../base/text';
import type { ViewGroup, ViewLine } from '../../protocol/resultView';
import type { SourceLeads } from '../kit/findings';
import { sourceItem } from './findView';
import { code, file, firstLines, goneFile } from './parts';
import type { ViewContext } from './viewContext';

export const LOST_SOURCE_TITLES = {
  'missing-source': 'Source files that are gone',
  'missing-symbol': 'Symbols that are gone',
};

const MAX_COMMITS_SHOWN = 3;

export function lostSourceLines(
  { kind, movedTo, nearest, definedIn }: SourceLeads & { kind: string },
  { file: path, symbol }: { file: string; symbol?: string },
): ViewLine[] {
  const isFileGone = kind === 'missing-source';
  const lines: ViewLine[] = [
    isFileGone ? [goneFile(path)] : [code(symbol ?? ''), ' is not defined in ', file(path)],
  ];
  if (movedTo !== undefined) lines.push(['Moved to ', file(movedTo)]);
  if (definedIn !== undefined && definedIn !== movedTo)
    lines.push([code(symbol ?? ''), ' is now in ', file(definedIn)]);
  if (nearest !== undefined) lines.push(['The nearest is ', isFileGone ? file(nearest) : code(nearest)]);
  return lines;
}

export function removingCommitLines(commits: readonly RemovingCommit[]): ViewLine[] {
  const lines = commits.map((commit) => [
    code(shortSha(commit)),
    ` “${clip(commit.subject, 40)}” removed ${count(commit.paths, 'path')} on ${commit.date.slice(0, 10)}.`,
  ]);
  return firstLines(lines, MAX_COMMITS_SHOWN, 'commit');
}

export function unverifiedGroups(
  view: ViewContext,
  { total, items }: { total: number; items: readonly SourceStatus[] },
): ViewGroup[] {
  const facts = total > items.length ? [[`These are the first ${items.length} of ${total}.`]] : [];
  return view.group(
    'Sources that could not be verified',
    items,
    (status) => ({ ...sourceItem(status), marks: [] }),
    { facts },
  );
}
