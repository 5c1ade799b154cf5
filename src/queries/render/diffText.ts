/** A comparison of two revisions, as text. */
import { groupBy } from '../../base/collections';
import { clip, count, indent } from '../../base/text';
import type { DiffData, ElementDiffItem, LinkDiffItem } from '../definitions/diff';
import { revisionText } from '../kit/revision';
import { fieldLines } from './fields';
import { elementText, linkText } from './modelText';
import { pageText } from './page';

/** Ends the note that a side includes its changeset. */
export const BASE_ADVICE = '; "base" leaves it out.';

export function diffText(data: DiffData): string {
  return pageText(data, (items) => [
    `The model from ${rangeText(data)}: ${summaryText(data)}`,
    ...data.notes,
    ...[...groupBy(items, headingOf)].flatMap(([heading, group]) => [
      `${heading}:`,
      ...indent(group.flatMap(itemLines)),
    ]),
  ]);
}

export function rangeText({ from, to }: DiffData): string {
  return `${revisionText(from)} to ${to ? revisionText(to) : 'the files as they stand'}`;
}

export function summaryText({ summary, total }: DiffData): string {
  if (total === 0) return 'no changes.';
  const counted = (noun: string, counts: Record<string, number>) =>
    Object.entries(counts)
      .filter(([, number]) => number > 0)
      .map(([change, number]) => `${count(number, noun)} ${change}`);
  return `${[...counted('element', summary.elements), ...counted('link', summary.links)].join(', ')}.`;
}

export function headingOf({ kind, change }: ElementDiffItem | LinkDiffItem): string {
  return `${kind === 'element' ? 'Elements' : 'Links'} ${change}`;
}

function itemLines(item: ElementDiffItem | LinkDiffItem): string[] {
  if (item.kind === 'link') return [linkText(item)];
  const former = item.formerId === undefined ? '' : `, was ${clip(item.formerId)}`;
  return [elementText(item) + former, ...(item.change === 'changed' ? indent(fieldLines(item.fields)) : [])];
}
