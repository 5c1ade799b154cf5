/** The chains of links between two elements. */
import { count } from '../../base/text';
import type { Link } from '../../model/types';
import type { GroupsView, ViewItem, ViewNote } from '../../protocol/resultView';
import type { QueryData } from '../catalogue';
import { codeNotes, file, groupsView, opened, thinModelNotes } from './parts';
import type { ViewContext } from './viewContext';

export function pathView(
  data: QueryData<'path'>,
  view: ViewContext<{ direction: string; links: string }>,
): GroupsView {
  const title = `Path from ${data.from.name} to ${data.to.name}`;
  if (data.from.id === data.to.id)
    return groupsView({ title, summary: ['Both ends are ', view.element(data.from), '.'] });
  const ends = [' from ', view.element(data.from), ' to ', view.element(data.to), '.'];
  const notes = [...scopeNotes(view.input), ...codeNotes(data.codeNote)];
  if (data.total === 0) {
    return groupsView({
      title,
      summary: ['No chain of links leads', ...ends],
      facts: data.unlinked.map((end) => ['No links are modelled for ', view.element(end), ' at all.']),
      notes: [...notes, ...thinModelNotes(data.coverage)],
    });
  }
  const groups = data.items.flatMap((chain, index) =>
    view.group(`Chain ${data.offset + index + 1}`, chain.links, (link) => linkItem(view, link)),
  );
  return groupsView({
    title,
    summary: [
      data.totalIsCapped ? 'Too many shortest chains to count' : count(data.total, 'shortest chain'),
      ...ends,
    ],
    groups: groups.map((group, index) => (index === 0 ? opened(group) : group)),
    notes,
  });
}

function linkItem(view: ViewContext, link: Link): ViewItem {
  return {
    title: view.link(link),
    marks: link.staged ? [{ text: `staged: ${link.staged}` }] : [],
    details: link.via === 'code' ? [['Seen in ', file(link.file, link.line)]] : [],
  };
}

function scopeNotes({ direction, links }: { direction: string; links: string }): ViewNote[] {
  const notes: ViewNote[] = [];
  if (links === 'declared') notes.push({ text: 'Links written inside elements were not followed.' });
  if (direction !== 'any') {
    const text = `Links were crossed only ${direction === 'down' ? 'forwards' : 'backwards'}.`;
    notes.push({ text, action: { label: 'Try both ways', changes: { direction: null } } });
  }
  return notes;
}
