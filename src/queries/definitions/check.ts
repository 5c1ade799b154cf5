/** The `check` query: what is broken in the model, and which of its sources are lost. */
import * as z from 'zod/mini';
import { countSources, removingCommits, type RemovingCommit } from '../../analysis/lostSources';
import { countBy, groupBy } from '../../base/collections';
import { clip, count, indent, tally } from '../../base/text';
import { checkMarkdown } from '../formats/checkMarkdown';
import { findingsSarif } from '../formats/sarif';
import { codeNoteLines } from '../kit/codeFlag';
import { allFindings, type Finding } from '../kit/findings';
import { commonInputs, defineQuery, described, layerInput } from '../kit/query';
import { requireLayer } from '../kit/select';
import { placeText, stagedMark } from '../render/modelText';
import { pageOf, pageText } from '../render/page';
import { byRemovingCommit, unverifiedLines } from '../render/sourceText';
import { damageFindings, type RuleResults } from '../rules/ruleFindings';

const KINDS = [
  'unreadable',
  'invalid',
  'duplicate-key',
  'duplicate-id',
  'dangling-link',
  'missing-source',
  'missing-symbol',
  'rule',
] as const;

const MAX_RULE_NOTES = 10;

export const check = defineQuery({
  name: 'check',
  summary: 'What is broken, or has drifted from the code',
  description:
    'What is broken in the model or has drifted from the code: unreadable files, repeated keys and ids, dangling links, source files and symbols that are gone, with where they went, and breaches of the rules in .drbot/rules.',
  schema: z.strictObject({
    kind: described(z.optional(z.enum(KINDS)), 'Only findings of this kind'),
    layer: layerInput,
    ...commonInputs(100),
  }),
  positional: [],
  examples: ['', '--kind missing-source'],

  async run(context, input) {
    const layer = input.layer === undefined ? undefined : requireLayer(context.model, input.layer);
    const { all, survey, rules } = await allFindings(context, layer);
    if (input.kind === 'rule' && rules.total > 0) all.push(...damageFindings(context.model));
    const findings = all.filter(({ kind }) => input.kind === undefined || kind === input.kind);
    const counts = countSources(survey);
    return {
      ...pageOf(findings, input, (finding) => finding),
      byKind: countBy(all, ({ kind }) => kind),
      sourceFiles: {
        total: counts.paths,
        missing: counts.missingPaths,
        moved: counts.movedPaths,
        note: survey.note,
      },
      symbols: { total: counts.symbols, missing: counts.missingSymbols },
      unverified: counts.unverified,
      rules,
      removingCommits: removingCommits(survey.lost),
      ...(survey.codeNote !== undefined && { codeNote: survey.codeNote }),
    };
  },

  render(data, input) {
    const kinds = tally(data.byKind);
    const scope =
      (input.kind ? ` of kind ${input.kind}` : '') + (input.layer ? ` in ${clip(input.layer, 80)}` : '');
    return pageText(data, (items) => [
      `${data.total === 0 ? 'No findings' : count(data.total, 'finding')}${scope}.${kinds ? ` In all: ${kinds}.` : ''}`,
      ...summaryLines(data),
      ...findingLines(items, data.removingCommits),
    ]);
  },

  traits: {
    omitsNotes: ['damage'],
    needsCodeIndex: () => 'optional',
    isFailure: ({ total }) => total > 0,
    formats: {
      markdown: (data) => checkMarkdown(data, summaryLines(data)),
      sarif: (data, context) =>
        findingsSarif(data, { ...context, notes: [...context.notes, ...summaryLines(data)] }),
    },
  },
});

interface CheckSummary {
  sourceFiles: { total: number; missing: number; moved: number; note: string | undefined };
  symbols: { total: number; missing: number };
  unverified: Parameters<typeof unverifiedLines>[0];
  rules: Omit<RuleResults, 'findings'>;
  codeNote?: string;
}

/** What was checked, and what could not be. */
function summaryLines(data: CheckSummary): string[] {
  const { note } = data.sourceFiles;
  const { total: symbols, missing: missingSymbols } = data.symbols;
  return [
    pathSummary(data.sourceFiles, data.unverified.total),
    ...(missingSymbols > 0
      ? [`Symbols in files that exist: ${missingSymbols} of ${symbols} not there.`]
      : []),
    ...unverifiedLines(data.unverified),
    ...(note ? [clip(note, 600)] : []),
    ...codeNoteLines(data),
    ...ruleLines(data.rules),
  ];
}

function ruleLines({ total, passed, notes }: CheckSummary['rules']): string[] {
  if (total === 0) return [];
  const share = passed === total && total > 1 ? `all ${total}` : `${passed} of ${total}`;
  return [
    `Rules: ${share} pass.`,
    ...notes.slice(0, MAX_RULE_NOTES).map((note) => clip(note, 400)),
    ...(notes.length > MAX_RULE_NOTES
      ? [`${notes.length - MAX_RULE_NOTES} more notes on rules are in the JSON result.`]
      : []),
  ];
}

function pathSummary(
  { total, missing, moved }: { total: number; missing: number; moved: number },
  unverified: number,
): string {
  if (total === 0) return 'Source paths: the model names none, so drift from the code cannot be seen.';
  if (missing === 0)
    return `Source paths: ${unverified === 0 ? `all ${total} exist` : `none of ${total} is known to be gone`}.`;
  const advice = missing === total && moved === 0 ? ' The code may not be in this workspace.' : '';
  return `Source paths: ${missing} of ${total} gone (${Math.round((100 * missing) / total)}%), ${moved} of them found elsewhere.${advice}`;
}

function findingLines(findings: readonly Finding[], commits: readonly RemovingCommit[]): string[] {
  const lineOf = (finding: Finding) =>
    `${placeText(finding)}: ${clip(finding.message, 1000)}${stagedMark(finding)}`;
  return [...groupBy(findings, ({ kind }) => kind)].flatMap(([kind, group]) => [
    `${kind}:`,
    ...indent(byRemovingCommit(group, commits, lineOf)),
  ]);
}
