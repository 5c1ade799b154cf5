/** What changed in the model between two revisions. */
import { groupBy } from '../../base/collections';
import type { GroupsView, ViewItem } from '../../protocol/resultView';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import { BASE_ADVICE, headingOf, rangeText, summaryText } from '../render/diffText';
import type { DiffData } from '../definitions/diff';
import { code, fieldChanges, groupsView } from './parts';
import type { ViewContext } from './viewContext';

export async function diffView(data: DiffData, view: ViewContext): Promise<GroupsView> {
  // A link's ends need not be among the changed elements, nor in today's model.
  for (const revision of [data.to, data.from]) {
    if (revision) view.addNamesOf(await loadModelAt(view.context.location, revision.commit));
  }
  const summary = summaryText(data);
  const withoutChangeset = { label: 'Leave it out', changes: { base: true } };
  return groupsView({
    title: `Model since ${data.from.revision}`,
    summary: [summary.charAt(0).toUpperCase() + summary.slice(1)],
    facts: [[`From ${rangeText(data)}.`]],
    groups: [...groupBy(data.items, headingOf)].flatMap(([heading, items]) =>
      view.group(heading, items, (item) => diffItem(view, item)),
    ),
    notes: data.notes.map((text) =>
      text.endsWith(BASE_ADVICE)
        ? { text: text.replace(BASE_ADVICE, '.'), action: withoutChangeset }
        : { text },
    ),
  });
}

function diffItem(view: ViewContext, item: DiffData['items'][number]): ViewItem {
  if (item.kind === 'link') return { title: view.link(item) };
  return view.item(
    item,
    item.formerId === undefined ? [] : ['Was ', code(item.formerId)],
    ...fieldChanges(item.fields),
  );
}
