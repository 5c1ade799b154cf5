/** The `drift` query: where the model and the code disagree. */
import * as z from 'zod/mini';
import { codeRank } from '../../analysis/codeElements';
import { driftSummaryText, summarizeDrift, type DriftSummary } from '../../analysis/driftSummary';
import {
  countSources,
  removingCommits,
  surveySources,
  type LostSource,
  type RemovingCommit,
} from '../../analysis/lostSources';
import { isOnlyMisnamed } from '../../analysis/sourceStates';
import { unreadSources } from '../../analysis/unreadCode';
import { countBy, groupBy } from '../../base/collections';
import { clip, count, indent, some, tally } from '../../base/text';
import type { CodeIndex } from '../../code/codeIndex';
import { driftMarkdown } from '../formats/driftMarkdown';
import { absentCodeNote, codeNoteLines, indexOrNote } from '../kit/codeFlag';
import { DRIFT_KINDS, itemsFromIndex, lostSourceItem, type DriftItem } from '../kit/driftItems';
import type { SourceLeads } from '../kit/findings';
import { commonInputs, defineQuery, described } from '../kit/query';
import { pageOf, pageText } from '../render/page';
import { byRemovingCommit, unverifiedLines } from '../render/sourceText';

type DriftKind = DriftItem['kind'];

/** How many of each kind come before the rest of any, so that one large kind does not fill the first page. */
const LEADING_OF_A_KIND = 10;

const HEADINGS: Record<DriftKind, string> = {
  'missing-source': 'Sources that are gone',
  'missing-symbol': 'Symbols that are not in their files',
  uncovered: 'Code that no element covers, the most used and largest first',
  'unmodelled-link': 'Dependencies in the code that the model lacks',
  'unsupported-link': 'Modelled links that no import supports; only hints, as they may hold at run time',
};

export const drift = defineQuery({
  name: 'drift',
  summary: 'Where the model and the code disagree',
  description:
    'Where the model and the code disagree: a summary, then lost source files and symbols, the most important code that no element covers, dependencies in the code that the model lacks, and modelled links that no import supports.',
  schema: z.strictObject({
    kind: described(z.optional(z.enum(DRIFT_KINDS)), 'Only items of this kind'),
    ...commonInputs(LEADING_OF_A_KIND * DRIFT_KINDS.length),
  }),
  positional: [],
  examples: ['', '--kind uncovered'],

  async run(context, input) {
    const { index, codeNote } = await indexOrNote(context, 'Uncovered code and links are not shown.');
    const survey = await surveySources(context, context.model.elements, index);
    const { summary: elements } = await summarizeDrift(context);
    const fromIndex = index && (await itemsFromIndex(context, index));
    const lost = survey.lost.toSorted((a, b) => lossRank(a) - lossRank(b));
    const all = [...lost.map(lostSourceItem), ...(fromIndex?.items ?? [])];
    const items =
      input.kind === undefined ? leadingFirst(all) : all.filter(({ kind }) => kind === input.kind);
    return {
      summary: {
        ...elements,
        ...countSources(survey),
        /** Null without the code index. */
        sourceFiles: fromIndex?.sourceFiles ?? null,
        inexpressibleLinks: fromIndex?.inexpressibleLinks ?? 0,
        byKind: countBy(all, ({ kind }) => kind),
        removingCommits: removingCommits(survey.lost),
      },
      ...pageOf(items, input, (item) => item),
      notes: [...(survey.note === undefined ? [] : [survey.note]), ...(index ? indexNotes(index) : [])],
      ...(codeNote !== undefined && { codeNote }),
    };
  },

  render: (data, input) =>
    pageText(data, (items) => [
      ...summaryLines(data),
      ...itemLines(items, data.summary),
      ...(input.kind === undefined && items.length < data.total ? ['Give a kind to see all of it.'] : []),
    ]),

  traits: {
    repair: ({ total }) => (total > 0 ? 'sync' : undefined),
    needsCodeIndex: () => 'optional',
    formats: { markdown: (data) => driftMarkdown(data, summaryLines(data), HEADINGS) },
  },
});

interface DriftOverview {
  summary: DriftSummary &
    ReturnType<typeof countSources> & {
      sourceFiles: number | null;
      byKind: Record<string, number>;
      inexpressibleLinks: number;
    };
  notes: string[];
  codeNote?: string;
}

/** How much drift there is, and what could not be checked. */
function summaryLines(data: DriftOverview): string[] {
  const { summary } = data;
  const kinds = tally(summary.byKind);
  const none = data.codeNote === undefined ? 'No drift was found.' : 'No source is lost.';
  return [
    kinds === '' ? none : `Drift: ${kinds}.`,
    driftSummaryText(summary),
    ...(summary.withSource === 0
      ? ['No element names a source, so the model cannot be held against the code.']
      : []),
    ...(summary.missingPaths + summary.missingSymbols > 0
      ? [
          `${summary.missingPaths} of ${count(summary.paths, 'source path')} gone; in the files that exist, ${summary.missingSymbols} of ${count(summary.symbols, 'symbol')} not there.`,
        ]
      : []),
    ...coverageLines(summary.byKind.uncovered ?? 0, summary.sourceFiles),
    ...(summary.inexpressibleLinks > 0
      ? [
          `Not listed: ${count(summary.inexpressibleLinks, 'dependency', 'dependencies')} between types that the spec lets no link join. The code flag of trace and impact follows them.`,
        ]
      : []),
    ...unverifiedLines(summary.unverified),
    ...data.notes.map((note) => clip(note, 600)),
    ...codeNoteLines(data),
  ].filter(Boolean);
}

/** Lost files before lost symbols; then code that is gone before code that is misnamed; then code before evidence. */
function lossRank({ element, status }: LostSource): number {
  const severity = status.state === 'file-gone' ? 0 : isOnlyMisnamed(status) ? 2 : 1;
  return severity * 100 + codeRank(element);
}

function coverageLines(uncovered: number, sourceFiles: number | null): string[] {
  if (!sourceFiles) return [];
  const files = count(sourceFiles, 'source file');
  return [
    uncovered === 0 ? `Elements cover all of ${files}.` : `No element covers ${uncovered} of ${files}.`,
  ];
}

function leadingFirst(all: readonly DriftItem[]): DriftItem[] {
  const groups = [...groupBy(all, ({ kind }) => kind).values()];
  return [
    ...groups.flatMap((group) => group.slice(0, LEADING_OF_A_KIND)),
    ...groups.flatMap((group) => group.slice(LEADING_OF_A_KIND)),
  ];
}

/** What the index could not see, where that limits the result. */
function indexNotes(index: CodeIndex): string[] {
  const unread = index.skipped.filter(({ reason }) => reason === 'too-large' || reason === 'unreadable');
  const unresolved = new Set(
    index.files.filter(({ path }) => !index.resolvesImports(path)).map(({ language }) => language),
  );
  const unparsed = unreadSources(index);
  return [
    index.files.length === 0 &&
      'There is no code here in a language that DrBot parses, so only sources were checked.',
    index.files.length > 0 &&
      unparsed !== undefined &&
      `DrBot has no parser for ${unparsed}, so coverage and links there are not checked.`,
    unread.length > 0 &&
      `Too large or unreadable, so not indexed: ${some(
        unread.map(({ path }) => path),
        3,
      )}.`,
    absentCodeNote(index),
    unresolved.size > 0 &&
      `Imports are not resolved for ${[...unresolved].join(' and ')}, so links there are not checked.`,
  ].filter((note) => typeof note === 'string');
}

function itemLines(
  items: readonly DriftItem[],
  summary: { byKind: Record<string, number>; removingCommits: RemovingCommit[] },
): string[] {
  const byKind = groupBy(items, ({ kind }) => kind);
  return DRIFT_KINDS.flatMap((kind) => {
    const group = byKind.get(kind);
    if (!group) return [];
    const total = summary.byKind[kind] ?? 0;
    const lines = byRemovingCommit<Pick<DriftItem, 'message'> & Pick<SourceLeads, 'removedBy'>>(
      group,
      summary.removingCommits,
      ({ message }) => clip(message, 1000),
    );
    return [
      `${HEADINGS[kind]} (${kind}, ${group.length < total ? `${group.length} of ` : ''}${total}):`,
      ...indent(lines),
    ];
  });
}
