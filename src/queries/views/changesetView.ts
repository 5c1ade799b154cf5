/** The changesets, or what one of them alters. */
import { groupBy } from '../../base/collections';
import { clip, count, valueText } from '../../base/text';
import type { GroupsView, ViewItem, ViewLine, ViewNote } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import type { ChangeItem, ChangesetSummary } from '../definitions/changeset';
import { code, fieldChanges, file, firstLines, groupsView, listOf, warnings } from './parts';
import type { ViewContext } from './viewContext';

const TITLES: Record<ChangeItem['change'], string> = {
  add: 'Elements added',
  update: 'Elements updated',
  delete: 'Elements deleted',
  'relationship-add': 'Links added',
  'relationship-delete': 'Links deleted',
};
const MAX_ATTRIBUTES_SHOWN = 12;
const MAX_FILES_SHOWN = 5;

export function changesetView(data: QueryData<'changeset'>, view: ViewContext): GroupsView {
  if (data.changeset === null) {
    const marker =
      data.staleMarker === null
        ? undefined
        : `The active marker names ${data.staleMarker}, which is not a staged changeset, so it is ignored.`;
    return groupsView({
      title: 'Changesets',
      summary: [data.total === 0 ? 'This model has no changesets.' : `${count(data.total, 'changeset')}.`],
      groups: view.group('Changesets', data.items, summaryItem),
      notes: warnings(marker),
    });
  }
  const { changeset } = data;
  const { model } = view.context;
  const chosen = model.changesets.find(({ id }) => id === changeset.id);
  if (chosen) view.addNamesOf(model.replay(chosen));
  return groupsView({
    title: changeset.name,
    summary: [`${count(data.total, 'change')}, ${statusText(changeset)}.`],
    facts: changeset.description ? [[clip(changeset.description)]] : [],
    groups: [...groupBy(data.items, ({ change }) => change)].flatMap(([change, items]) =>
      view.group(TITLES[change], items, (item) => changeItem(view, item), {
        isWarning: items.some((item) => item.warning ?? item.differsFromModel),
      }),
    ),
    notes: changesetWarnings(changeset, data.notInModel),
  });
}

function statusText({ active, status }: ChangesetSummary): string {
  return clip(status, 40) + (active ? ' and active' : '');
}

function summaryItem(summary: ChangesetSummary): ViewItem {
  const changes = Object.values(summary.changes).reduce((sum, number) => sum + number, 0);
  return {
    title: [clip(summary.name, 120)],
    marks: [{ text: statusText(summary) }],
    action: { label: 'Show its changes', changes: { id: summary.id } },
    details: [
      [`${count(changes, 'change')}. ${clip(summary.description)}`.trim()],
      ...changesetWarnings(summary, 0).map(({ text }) => [text]),
    ],
  };
}

function changesetWarnings({ sourceChangesAtRisk }: ChangesetSummary, notInModel: number): ViewNote[] {
  return warnings(
    sourceChangesAtRisk
      ? `dr 0.1.13 would drop ${count(sourceChangesAtRisk, 'source change')} on commit.`
      : undefined,
    notInModel > 0
      ? `Today’s model differs from ${notInModel} of its changes: they were lost on commit, or changed since.`
      : undefined,
  );
}

function changeItem(view: ViewContext, item: ChangeItem): ViewItem {
  const faults = [item.warning, item.differsFromModel && `Today ${clip(item.differsFromModel)}.`];
  const faultLines = faults.flatMap((text) => (text ? [[text]] : []));
  return {
    title: item.link
      ? view.link(item.link)
      : [
          view.element({
            type: '',
            ...view.context.model.resolve(item.id),
            id: item.id,
            name: item.name,
            layer: item.layer,
          }),
        ],
    marks:
      faultLines.length > 0 ? [{ text: item.warning ? 'warning' : 'not in the model', isWarning: true }] : [],
    details: [...(item.fields ? fieldChanges(item.fields) : aboutLines(item)), ...faultLines],
  };
}

function aboutLines({ description, sourceFiles = [], attributes = {} }: ChangeItem): ViewLine[] {
  const attributeLines = Object.entries(attributes).map(([name, value]) => [
    code(name),
    ` ${valueText(value, 200)}`,
  ]);
  return [
    ...(description ? [[clip(description)]] : []),
    ...(sourceFiles.length > 0
      ? [
          listOf(
            sourceFiles.map((path) => file(path)),
            MAX_FILES_SHOWN,
          ),
        ]
      : []),
    ...firstLines(attributeLines, MAX_ATTRIBUTES_SHOWN, 'attribute'),
  ];
}
