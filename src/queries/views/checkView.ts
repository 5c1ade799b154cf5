/** What is broken in a model. */
import { groupBy } from '../../base/collections';
import { clip, count } from '../../base/text';
import type { GroupsView, ViewItem, ViewLine } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import type { Finding, FindingKind } from '../kit/findings';
import {
  LOST_SOURCE_TITLES,
  lostSourceLines,
  removingCommitLines,
  unverifiedGroups,
} from './lostSourceParts';
import { codeNotes, file, groupsView, predicate, warnings } from './parts';
import type { ViewContext } from './viewContext';

const TITLES: Record<FindingKind, string> = {
  unreadable: 'Files that cannot be read',
  invalid: 'Invalid entries',
  'duplicate-key': 'Repeated keys',
  'duplicate-id': 'Repeated ids',
  'dangling-link': 'Links that lead to no element',
  ...LOST_SOURCE_TITLES,
  rule: 'Broken rules',
};

export function checkView(
  data: QueryData<'check'>,
  view: ViewContext<{ kind?: string; layer?: string }>,
): GroupsView {
  const { kind, layer } = view.input;
  const scope = (kind ? ` of kind ${kind}` : '') + (layer ? ` in ${clip(layer, 80)}` : '');
  const groups = [...groupBy(data.items, (finding) => finding.kind)].flatMap(([groupKind, findings]) =>
    view.group(TITLES[groupKind], findings, (finding) => findingItem(view, finding), {
      isWarning: true,
      facts: groupKind === 'missing-source' ? removingCommitLines(data.removingCommits) : [],
    }),
  );
  return groupsView({
    title: 'Check',
    summary: [`${data.total === 0 ? 'No findings' : count(data.total, 'finding')}${scope}.`],
    facts: [[[pathsText(data), rulesText(data.rules)].filter(Boolean).join(' ')]],
    groups: [...groups, ...unverifiedGroups(view, data.unverified)],
    notes: [...warnings(data.sourceFiles.note, ...data.rules.notes), ...codeNotes(data.codeNote)],
    actions: scope ? [{ label: 'Check everything', changes: { kind: null, layer: null } }] : [],
  });
}

function findingItem(view: ViewContext, finding: Finding): ViewItem {
  const { id, source, message } = finding;
  const place = file(finding.file, finding.line);
  if (id !== undefined && source)
    return { title: [view.name(id)], details: lostSourceLines(finding, source) };
  return { title: messageLine(view, message), details: [[place]] };
}

/** A message writes a link as `a --uses--> b`. */
function messageLine(view: ViewContext, message: string): ViewLine {
  const pieces = message.split(/ --(\S+)--> /);
  return pieces.flatMap((piece, index) =>
    index % 2 === 1 ? [' ', predicate(piece), ' '] : view.withNames(piece),
  );
}

function pathsText({ sourceFiles: { total, missing, moved }, unverified }: QueryData<'check'>): string {
  if (total === 0) return 'The model names no sources, so drift from the code cannot be seen.';
  const paths = count(total, 'source path');
  if (missing === 0)
    return unverified.total === 0 ? `None of ${paths} is gone.` : `None of ${paths} is known to be gone.`;
  const advice = missing === total && moved === 0 ? ' The code may not be in this workspace.' : '';
  return `${missing} of ${paths} ${missing === 1 ? 'is' : 'are'} gone.${advice}`;
}

function rulesText({ total, passed }: QueryData<'check'>['rules']): string {
  return total === 0 ? '' : `${passed} of ${count(total, 'rule')} ${passed === 1 ? 'passes' : 'pass'}.`;
}
