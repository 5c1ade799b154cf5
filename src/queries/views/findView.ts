/** One element in full. */
import type { SourceStatus } from '../../analysis/sourceStates';
import { clip, valueText } from '../../base/text';
import type { Annotation, AnnotationReply } from '../../model/types';
import type { GroupsView, ViewItem, ViewLine, ViewMark } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import { acceptedGapText } from '../render/modelText';
import { code, file, goneFile, groupsView, predicate, subjectFacts } from './parts';
import { NO_LINKS_NOTE } from './reachViews';
import type { ViewContext } from './viewContext';

type Neighbour = QueryData<'find'>['outgoing'][number];

const SOURCE_MARKS: Record<SourceStatus['state'], ViewMark[]> = {
  ok: [],
  'file-gone': [{ text: 'file gone', isWarning: true }],
  'symbol-gone': [{ text: 'symbol gone', isWarning: true }],
  unverified: [{ text: 'unverified' }],
};

export function findView(data: QueryData<'find'>, view: ViewContext): GroupsView {
  const isLost = ({ state }: SourceStatus) => state === 'file-gone' || state === 'symbol-gone';
  const linkItem = (end: Neighbour, title: ViewLine) => ({ title, marks: linkMarks(end) });
  return groupsView({
    title: data.name,
    summary: [view.element(data), ` · ${view.layerTitle(data.layer)} · ${clip(data.type, 80)}`],
    facts: [
      [data.description ? clip(data.description, 3000) : 'It has no description.'],
      ...subjectFacts(data),
      ['Defined in ', file(data.file, data.line)],
      ...(data.stagedAt ? [['Staged in ', file(data.stagedAt.file, data.stagedAt.line)]] : []),
    ],
    groups: [
      ...view.group('Sources', data.sources, sourceItem, {
        isOpen: true,
        isWarning: data.sources.some(isLost),
      }),
      ...view.group('Links from it', data.outgoing, (end) =>
        linkItem(end, [predicate(end.predicate), ' ', view.name(end.id)]),
      ),
      ...view.group('Links to it', data.incoming, (end) =>
        linkItem(end, [view.name(end.id), ' ', predicate(end.predicate), ' it']),
      ),
      ...view.group('Attributes', Object.entries(data.attributes), ([name, value]) => ({
        title: [code(name), ' ', ...view.withNames(valueText(value, 500))],
      })),
      ...view.group('Accepted gaps', data.acceptedGaps, (gap) => ({ title: [acceptedGapText(gap)] })),
      ...view.group('Annotations', data.annotations, annotationItem),
    ],
    notes: [
      ...(data.sources.length === 0 ? [{ text: 'It names no source.' }] : []),
      ...(data.outgoing.length + data.incoming.length === 0 ? [NO_LINKS_NOTE] : []),
    ],
  });
}

export function sourceItem({ state, file: path, line, symbol, reason, nearest }: SourceStatus): ViewItem {
  const place = state === 'file-gone' ? goneFile(path) : file(path, line);
  return {
    title: symbol === undefined ? [place] : [code(symbol), ' in ', place],
    marks: SOURCE_MARKS[state],
    details: [
      ...(reason ? [[clip(reason)]] : []),
      ...(nearest ? [['The nearest is ', code(nearest.name), ' in ', file(path, nearest.line)]] : []),
    ],
  };
}

export function commentLine({ author, content }: AnnotationReply): ViewLine {
  return [`${author ? `${clip(author, 60)}: ` : ''}${clip(content, 600)}`];
}

function annotationItem(annotation: Annotation): ViewItem {
  return {
    title: commentLine(annotation),
    marks: annotation.resolved ? [{ text: 'resolved' }] : [],
    details: annotation.replies.map(commentLine),
  };
}

function linkMarks({ linkStaged, dangling, external }: Neighbour): ViewMark[] {
  return [
    ...(linkStaged ? [{ text: `staged: ${linkStaged}` }] : []),
    ...(dangling ? [{ text: 'no such element', isWarning: true }] : []),
    ...(external ? [{ text: 'in another model' }] : []),
  ];
}
