/** A comparison of two revisions, as a pull-request comment. */
import { groupBy } from '../../base/collections';
import type { FieldChange } from '../../model/diff';
import type { DiffData, ElementDiffItem, LinkDiffItem } from '../definitions/diff';
import { headingOf, rangeText, summaryText } from '../render/diffText';
import { fromDifference } from '../render/fields';
import {
  code,
  elementMarkdown,
  linkMarkdown,
  listSection,
  notesMarkdown,
  pageNote,
  prose,
} from './markdownParts';

const MAX_FIELDS = 12;

export function diffMarkdown(data: DiffData): string[] {
  return [
    '### Changes to the model',
    prose(`From ${rangeText(data)}: ${summaryText(data)}`),
    ...notesMarkdown(data.notes),
    ...[...groupBy(data.items, headingOf)].flatMap(([heading, items]) =>
      listSection(heading, items.map(itemMarkdown)),
    ),
    ...pageNote(data),
  ];
}

function itemMarkdown(item: ElementDiffItem | LinkDiffItem): string {
  if (item.kind === 'link') return linkMarkdown(item);
  const former = item.formerId === undefined ? '' : `, was ${code(item.formerId)}`;
  const fields = item.fields.slice(0, MAX_FIELDS).map(fieldMarkdown);
  if (item.fields.length > MAX_FIELDS) fields.push(`and ${item.fields.length - MAX_FIELDS} more fields`);
  return [elementMarkdown(item) + former, ...fields].join('\n  - ');
}

function fieldMarkdown({ field, before, after }: FieldChange): string {
  const [old, next] = fromDifference(before ?? null, after ?? null).map((text) => code(text) || '_empty_');
  if (before === undefined) return `${prose(field, 120)}: added ${next ?? ''}`;
  if (after === undefined) return `${prose(field, 120)}: removed, was ${old ?? ''}`;
  return `${prose(field, 120)}: ${old ?? ''} → ${next ?? ''}`;
}
