/** Where the model and the code disagree. */
import { driftSummaryText } from '../../analysis/driftSummary';
import { groupBy } from '../../base/collections';
import { count } from '../../base/text';
import type { GroupsView, ViewItem, ViewLine } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import { DRIFT_KINDS, type DriftItem } from '../kit/driftItems';
import {
  LOST_SOURCE_TITLES,
  lostSourceLines,
  removingCommitLines,
  unverifiedGroups,
} from './lostSourceParts';
import { code, codeNotes, file, groupsView, listOf, warnings } from './parts';
import type { ViewContext } from './viewContext';

const TITLES: Record<DriftItem['kind'], string> = {
  ...LOST_SOURCE_TITLES,
  uncovered: 'Code that no element covers',
  'unmodelled-link': 'Imports that the model lacks',
  'unsupported-link': 'Links that no import supports',
};
const MAX_SYMBOLS_SHOWN = 3;

export function driftView(data: QueryData<'drift'>, view: ViewContext<{ kind?: string }>): GroupsView {
  const { summary } = data;
  const byKind = groupBy(data.items, ({ kind }) => kind);
  const groups = DRIFT_KINDS.flatMap((kind) =>
    view.group(TITLES[kind], byKind.get(kind) ?? [], (item) => driftItem(view, item), {
      isWarning: kind in LOST_SOURCE_TITLES,
      facts: groupFacts(kind, summary),
    }),
  );
  const inexpressible = count(summary.inexpressibleLinks, 'dependency', 'dependencies');
  return groupsView({
    title: 'Drift',
    summary: [summaryText(data, view.input.kind)],
    facts: [driftSummaryText(summary)].filter(Boolean).map((text) => [text]),
    groups: [...groups, ...unverifiedGroups(view, summary.unverified)],
    notes: [
      ...warnings(
        summary.withSource === 0
          ? 'No element names a source, so the model cannot be held against the code.'
          : undefined,
        ...data.notes,
      ),
      ...codeNotes(data.codeNote),
      ...(summary.inexpressibleLinks > 0
        ? [{ text: `Not listed: ${inexpressible} between types that the spec lets no link join.` }]
        : []),
    ],
    actions: view.input.kind === undefined ? [] : [{ label: 'Show all drift', changes: { kind: null } }],
  });
}

function summaryText({ total, codeNote }: QueryData<'drift'>, kind: string | undefined): string {
  const scope = kind === undefined ? '' : ` of kind ${kind}`;
  if (total > 0) return `${count(total, 'difference')}${scope} between the model and the code.`;
  return codeNote === undefined
    ? `No drift${scope} was found.`
    : `No drift${scope} was found in the sources.`;
}

function groupFacts(kind: DriftItem['kind'], summary: QueryData<'drift'>['summary']): ViewLine[] {
  if (kind === 'missing-source') return removingCommitLines(summary.removingCommits);
  if (kind === 'uncovered')
    return [[`Of ${count(summary.sourceFiles ?? 0, 'source file')}; the most used and largest first.`]];
  if (kind === 'unsupported-link') return [['Only hints: these may hold at run time.']];
  return [];
}

function driftItem(view: ViewContext, item: DriftItem): ViewItem {
  switch (item.kind) {
    case 'missing-source':
    case 'missing-symbol':
      return { title: [view.element(item)], details: lostSourceLines(item, item) };
    case 'uncovered': {
      const importers = item.importers > 0 ? `, imported by ${count(item.importers, 'file')}` : '';
      const symbols = listOf(item.symbols.map(code), MAX_SYMBOLS_SHOWN);
      return {
        title: [file(item.file)],
        details: [[count(item.lines, 'line') + importers, ...(symbols.length > 0 ? [': ', ...symbols] : [])]],
      };
    }
    case 'unmodelled-link':
      return { title: view.link({ ...item, predicate: 'imports' }), details: [[file(item.file, item.line)]] };
    case 'unsupported-link':
      return {
        title: view.link(item),
        details: [
          item.isReversed ? ['The import runs the other way.'] : ['No such import in ', file(item.file)],
        ],
      };
  }
}
