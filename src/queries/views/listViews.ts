/** The views of the queries whose result is a list of elements: `list`, `search`, `source` and `gaps`. */
import { clip, count } from '../../base/text';
import type { ElementRef } from '../../protocol/element';
import type { GroupsView, ViewLine } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import { acceptedGapText } from '../render/modelText';
import type { Page } from '../render/page';
import { commentLine } from './findView';
import { code, codeNotes, file, firstLines, goneFile, groupsView, thinModelNotes, warnings } from './parts';
import type { ViewContext } from './viewContext';

interface Selection {
  layer?: string;
  type?: string;
}

const MAX_DETAILS = 3;
const RELATION_NOTES = { exact: '', inside: '', around: ', a folder around it', name: ', matched by name' };

export function listView(data: Page<ElementRef>, view: ViewContext<Selection>): GroupsView {
  return groupsView({
    title: withSelection('Elements', view.input),
    summary: [data.total === 0 ? 'No such elements are modelled.' : `${count(data.total, 'element')}.`],
    groups: view.groupsByLayer(data.items, (element) => {
      const item = view.item(element);
      return { ...item, marks: [{ text: clip(element.type, 80) }, ...(item.marks ?? [])] };
    }),
  });
}

export function searchView(
  data: QueryData<'search'>,
  view: ViewContext<{ query: string | string[] }>,
): GroupsView {
  return groupsView({
    title: `Search for “${clip([view.input.query].flat().join(' | '), 150)}”`,
    summary: [
      data.total === 0
        ? 'No element matches. Try other words.'
        : `${count(data.total, 'match', 'matches')}, best first.`,
    ],
    groups: view.group('Best matches', data.items, (hit) =>
      view.item(
        hit,
        hit.description === '' ? [] : [{ excerpt: hit.description }],
        ...firstLines((hit.annotations ?? []).map(commentLine), MAX_DETAILS, 'annotation'),
      ),
    ),
  });
}

export function sourceView(data: QueryData<'source'>, view: ViewContext): GroupsView {
  const title = `What ${data.file} implements`;
  const subject = data.exists ? file(data.file) : goneFile(data.file);
  if (data.total === 0) {
    return groupsView({
      title,
      summary: ['No element points at ', subject, '.'],
      notes: [
        ...warnings(
          data.exists ? undefined : 'There is no such path under the model’s root or the git root.',
        ),
        { text: `${data.elementsWithSource} of ${count(data.elements, 'element')} name source files.` },
      ],
    });
  }
  return groupsView({
    title,
    summary: [subject, ` implements ${count(data.total, 'element')}.`],
    groups: view.groupsByLayer(data.items, (item) => {
      const lines = item.sources.map(({ file: path, symbol }): ViewLine => [
        ...(symbol === undefined ? [] : [code(symbol), ' in ']),
        file(path),
        RELATION_NOTES[item.relation],
      ]);
      return view.item(item, ...firstLines(lines, MAX_DETAILS, 'source'));
    }),
  });
}

export function gapsView(data: QueryData<'gaps'>, view: ViewContext<Selection>): GroupsView {
  const title = withSelection('Gaps', view.input);
  if (data.examined === 0)
    return groupsView({
      title,
      summary: ['No such elements are modelled, so there is nothing to examine.'],
    });
  const layer = data.to === null ? undefined : view.layerTitle(data.to);
  const isLayerEmpty = data.candidates === 0 && !data.testedInCode;
  return groupsView({
    title,
    summary: [gapsSummary(data, layer)],
    facts: data.accepted > 0 ? [[`Accepted as gaps on purpose: ${data.accepted}.`]] : [],
    groups: [
      ...view.groupsByLayer(data.items, (item) =>
        view.item(
          item,
          item.links === 0 && layer !== undefined ? ['It has no links at all.'] : [],
          item.through ? ['Linked only through ', view.name(item.through)] : [],
          ...(item.accepted ?? []).slice(0, MAX_DETAILS).map((gap) => [acceptedGapText(gap)]),
        ),
      ),
      ...view.group('Not counted, as a test imports their code', data.testedInCode ?? [], (item) =>
        view.item(item, [file(item.file, item.line)]),
      ),
    ],
    notes: [
      ...warnings(
        isLayerEmpty ? `The ${layer ?? ''} layer is empty, so this says nothing about the code.` : undefined,
      ),
      ...codeNotes(data.codeNote),
      ...(layer === undefined ? [] : thinModelNotes(data.coverage)),
    ],
  });
}

function gapsSummary({ total, examined }: QueryData<'gaps'>, layer: string | undefined): string {
  const link = layer === undefined ? 'link' : `direct link to the ${layer} layer`;
  if (total > 0)
    return `${total} of ${count(examined, 'element')} ${total === 1 ? 'has' : 'have'} no ${link}.`;
  return examined === 1 ? `The one element has a ${link}.` : `All ${examined} elements have a ${link}.`;
}

function withSelection(title: string, { layer, type }: Selection): string {
  const selection = [layer, type].filter(Boolean).join(' ');
  return selection === '' ? title : `${title}: ${selection}`;
}
