/** The views of `trace` and `impact`. */
import { count } from '../../base/text';
import type { Link } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import type { GroupsView, ViewGroup, ViewItem, ViewLine, ViewNote } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import type { Reach } from '../kit/reach';
import {
  codeNotes,
  depthNotes,
  file,
  firstLines,
  groupsView,
  listOf,
  predicate,
  subjectFacts,
  thinModelNotes,
} from './parts';
import type { ViewContext } from './viewContext';

interface ReachInput {
  code?: boolean;
  at?: string;
}

const MAX_LINKS_SHOWN = 5;
const MAX_OWNERS_SHOWN = 3;

export const NO_LINKS_NOTE: ViewNote = {
  text: 'No links are modelled for it. That is missing data, and no evidence that nothing depends on it.',
  isWarning: true,
};

export function traceView(
  data: Reach & { direction: string; codeNote?: string },
  view: ViewContext<ReachInput>,
): GroupsView {
  const start = view.element(data.element);
  const way = { up: 'leading to', down: 'leading from' }[data.direction] ?? 'to or from';
  const summary =
    data.total === 0
      ? [`No element is on a link ${way} `, start, '.']
      : [`${count(data.total, 'element')} on links ${way} `, start, `, ${distanceText(data)}.`];
  return groupsView({
    title: `Trace of ${data.element.name}`,
    summary,
    facts: subjectFacts(data.element),
    groups: reachGroups(data, view),
    notes: reachNotes(data, view.input),
  });
}

export function impactView(data: QueryData<'impact'>, view: ViewContext<ReachInput>): GroupsView {
  const start = view.element(data.element);
  const dependents = data.total === 1 ? '1 element depends' : `${data.total} elements depend`;
  const inModel =
    data.total === 0
      ? ['Nothing in the model depends on ', start, '.']
      : [`${dependents} on `, start, `, ${distanceText(data)}.`];
  return groupsView({
    title: `Impact of ${data.element.name}`,
    summary: data.importsAreKnown ? [...inModel, ` ${importersText(data.inCode.length)}`] : inModel,
    facts: subjectFacts(data.element),
    groups: [
      ...reachGroups(data, view),
      ...view.group('Implemented by', data.implementedBy, (item) => linkedItem(view, item)),
      ...view.group('Imported in the code by', data.inCode, ({ file: path, line, elements, isTest }) => ({
        title: [file(path, line)],
        marks: isTest ? [{ text: 'test' }] : [],
        details:
          elements.length > 0
            ? [
                listOf(
                  elements.map((id) => view.name(id)),
                  MAX_OWNERS_SHOWN,
                ),
              ]
            : [],
      })),
    ],
    notes: reachNotes(data, view.input),
  });
}

/** An element, above the links by which it was reached. */
export function linkedItem(
  view: ViewContext,
  item: ElementRef & { link: Link; otherLinks?: Link[] },
): ViewItem {
  const lines = [item.link, ...(item.otherLinks ?? [])].map((link) => linkFrom(view, item.id, link));
  return view.item(item, ...firstLines(lines, MAX_LINKS_SHOWN, 'link'));
}

/** A link as it reads under the name of one of its ends: "uses Pump", or "Pump uses it". */
function linkFrom(view: ViewContext, id: string, link: Link): ViewLine {
  const verb = predicate(link.predicate);
  const words =
    link.source === id ? [verb, ' ', view.name(link.target)] : [view.name(link.source), ' ', verb, ' it'];
  const evidence = link.via === 'code' ? [', seen in ', file(link.file, link.line)] : [];
  return [...words, ...evidence, ...(link.staged ? [` (staged: ${link.staged})`] : [])];
}

function reachGroups(data: Reach, view: ViewContext): ViewGroup[] {
  const linkItem = (link: Link) => ({ title: view.link(link) });
  return [
    ...view.groupsByLayer(data.items, (item) => linkedItem(view, item)),
    ...view.group('Links that lead to no element', data.dangling, linkItem, { isWarning: true }),
    ...view.group('Links to other models, not followed', data.external, linkItem),
  ];
}

function reachNotes(data: Reach & { codeNote?: string }, { code: followsCode, at }: ReachInput): ViewNote[] {
  return [
    ...(data.ownLinks === 0 ? [NO_LINKS_NOTE] : []),
    ...(data.links === 'declared' ? [{ text: 'Links written inside elements were not followed.' }] : []),
    ...depthNotes(data.beyond),
    ...(followsCode && data.codeNote === undefined
      ? [{ text: 'Links seen in the code were followed too.' }]
      : []),
    // A result of the past is not expected to show today's code, unless that was asked for.
    ...(at === undefined || followsCode ? codeNotes(data.codeNote) : []),
    ...thinModelNotes(data.coverage),
  ];
}

function distanceText({ depth }: Reach): string {
  return depth === 'all' ? 'at any distance' : `within ${count(depth, 'link')}`;
}

function importersText(files: number): string {
  return files === 0
    ? 'No other file imports its code.'
    : `${count(files, 'file imports', 'files import')} its code.`;
}
