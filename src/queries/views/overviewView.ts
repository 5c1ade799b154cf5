/** What a model is. The vocabulary that the text has for writers of SQL is left to `spec`. */
import { driftSummaryText } from '../../analysis/driftSummary';
import { clip, count, some, tally } from '../../base/text';
import type { GroupsView } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import { groupsView, thinModelNotes, warnings } from './parts';
import type { ViewContext } from './viewContext';

export function overviewView(data: QueryData<'overview'>, view: ViewContext): GroupsView {
  const filled = data.layers.filter((layer) => layer.elements > 0);
  const empty = data.layers.filter((layer) => layer.elements === 0).map(({ id }) => view.layerTitle(id));
  const links = count(data.links.declared + data.links.inline, 'link');
  const facts = [
    clip(data.description, 1000),
    data.drift ? driftSummaryText(data.drift) : '',
    data.specVersion === null ? '' : `Written to spec ${clip(data.specVersion, 40)}.`,
    Object.keys(data.changesets).length === 0 ? '' : `Changesets: ${tally(data.changesets)}.`,
  ];
  const faults = [
    ...(data.problems > 0 ? [`${count(data.problems, 'problem')} in reading the files`] : []),
    ...(data.danglingLinks > 0 ? [count(data.danglingLinks, 'dangling link')] : []),
  ];
  return groupsView({
    title: `Overview of ${data.name}`,
    summary: [`${count(data.elements, 'element')} and ${links} in ${count(filled.length, 'layer')}.`],
    facts: facts.filter(Boolean).map((text) => [text]),
    groups: [
      ...view.group(
        'Layers',
        filled,
        (layer) => ({
          title: [view.layerTitle(layer.id)],
          marks: [{ text: String(layer.elements) }],
          details: [[tally(layer.types)]],
        }),
        { facts: empty.length > 0 ? [[`Empty: ${some(empty, 20)}.`]] : [] },
      ),
      ...view.group('Most linked', data.mostLinked, (item) => view.item(item, [count(item.links, 'link')]), {
        isOpen: true,
      }),
      ...view.group('Most recently changed', data.recentlyChanged, (item) =>
        view.item(item, [clip(item.updatedAt.replace(/T.*/, ''), 40)]),
      ),
    ],
    notes: [
      ...warnings(
        faults.length > 0 ? `It has ${faults.join(' and ')}. Check Model lists them.` : undefined,
        data.disabledLayers.length > 0
          ? `Disabled in the manifest, so not read: ${some(data.disabledLayers, 20)}.`
          : undefined,
      ),
      ...thinModelNotes(data),
    ],
  });
}
