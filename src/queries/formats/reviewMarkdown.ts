/** The review of a git diff, as a pull-request comment. What to act on comes first, and long lists are folded. */
import { CONCERNS, type DependentItem } from '../../analysis/review/dependents';
import type { TouchedItem } from '../../analysis/review/touchedItems';
import { count } from '../../base/text';
import {
  CONCERN_HEADINGS,
  limitLines,
  reviewSummary,
  touchCauses,
  type ReviewData,
} from '../render/reviewText';
import { todoText } from '../render/todoText';
import { bullets, code, elementMarkdown, listSection, notesMarkdown, pageNote, prose } from './markdownParts';

const MAX_LISTED = 25;

export function reviewMarkdown(data: ReviewData): string[] {
  const concernIds = new Set(CONCERNS.flatMap((concern) => data.concerns[concern].map(({ id }) => id)));
  const others = data.dependents.filter(({ id }) => !concernIds.has(id));
  const touched = data.items.filter(({ match }) => match !== 'nearby');
  return [
    '### Architecture review',
    prose(reviewSummary(data)),
    ...notesMarkdown(data.notes),
    ...listSection(
      'To update in the model',
      firstFew(data.todo, (todo) => `[ ] ${prose(todoText(todo), 1000)}`),
    ),
    ...listSection('Touched elements', touched.map(touchedMarkdown)),
    ...pageNote(data),
    ...CONCERNS.flatMap((concern) =>
      listSection(CONCERN_HEADINGS[concern], firstFew(data.concerns[concern], dependentMarkdown)),
    ),
    ...folded('Other dependents', others, dependentMarkdown),
    ...folded(
      'Changed files whose other elements were not touched',
      data.nearby,
      ({ path, total }) => `${code(path)}: ${count(total, 'element')}`,
    ),
    ...folded(
      'Changed files that no element covers',
      data.uncovered,
      ({ path, status }) => `${code(path)} (${status})`,
    ),
    ...notesMarkdown(limitLines(data)),
  ];
}

function touchedMarkdown(item: TouchedItem): string {
  return [elementMarkdown(item), ...touchCauses(item).map((line) => prose(line))].join('\n  - ');
}

function dependentMarkdown(item: DependentItem): string {
  const { link, depth } = item;
  const other = link.source === item.id ? link.target : link.source;
  const route = depth === 1 ? 'linked to' : `${depth} links away, through`;
  return `${elementMarkdown(item)}, ${route} ${code(other)} (${prose(link.predicate, 80)})`;
}

function firstFew<Item>(items: readonly Item[], lineOf: (item: Item) => string): string[] {
  const lines = items.slice(0, MAX_LISTED).map(lineOf);
  return items.length > MAX_LISTED ? [...lines, `and ${items.length - MAX_LISTED} more`] : lines;
}

function folded<Item>(heading: string, items: readonly Item[], lineOf: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  return [
    `<details><summary>${heading} (${items.length})</summary>`,
    bullets(firstFew(items, lineOf)),
    '</details>',
  ];
}
