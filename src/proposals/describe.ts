/** Puts operations in plain words. */
import { isRecord } from '../base/collections';
import { clip, count, valueText } from '../base/text';
import type { Model } from '../model/model';
import type { Link } from '../model/types';
import type { AddOperation, ProposedChange, SourceInput, UpdateOperation } from '../protocol/proposal';
import type { DraftElement } from './draft';
import { keyLike } from './entryData';
import { isSameAsWritten } from './text/sameValue';

export type Description = Pick<ProposedChange, 'summary' | 'details' | 'layer' | 'elements'>;

type Named = Pick<DraftElement, 'id' | 'name' | 'layer'>;

const MAX_LINKS_LISTED = 8;

export function describeAdd(
  element: DraftElement,
  { description, attributes = {}, sources = [] }: AddOperation,
): Description {
  const given = Object.entries(attributes).filter(([, value]) => value !== null);
  return about(element, `Add ${nameOf(element)} (${clip(element.type, 60)})`, [
    ...(description ? [clip(description, 600)] : []),
    ...given.map(([name, value]) => `${clip(name, 60)}: ${valueText(value, 200)}`),
    ...sources.map((source) => `Source: ${sourceText(source)}`),
  ]);
}

/** `before` is the element as the operations before this one leave it. */
export function describeUpdate(before: DraftElement, operation: UpdateOperation): Description {
  const { data } = before;
  const attributes = isRecord(data.attributes) ? data.attributes : {};
  const oldSources = before.sources ?? before.original?.sources ?? [];
  return about(before, `Update ${nameOf(before)}`, [
    ...fieldChange('Name', before.name, operation.name),
    ...fieldChange('Description', data[keyLike(data, 'description')], operation.description),
    ...Object.entries(operation.attributes ?? {}).flatMap(([name, value]) =>
      fieldChange(name, attributes[name], value),
    ),
    ...(operation.sources ? sourceChanges(oldSources, operation.sources) : []),
  ]);
}

export function describeDelete(element: DraftElement, links: readonly Link[], model: Model): Description {
  const name = (id: string) => clip(model.resolve(id)?.name ?? id, 120);
  const details = links
    .slice(0, MAX_LINKS_LISTED)
    .map((link) => `${name(link.source)} ${clip(link.predicate, 60)} ${name(link.target)}`);
  if (links.length > details.length) details.push(`and ${links.length - details.length} more`);
  const withLinks = links.length > 0 ? `, with its ${count(links.length, 'link')}` : '';
  return about(element, `Delete ${nameOf(element)}${withLinks}`, details);
}

export function describeLink(
  verb: 'Link' | 'Unlink',
  source: Named,
  predicate: string,
  target: Named,
): Description {
  return {
    summary: `${verb}: ${nameOf(source)} ${clip(predicate, 60)} ${nameOf(target)}`,
    details: [],
    layer: source.layer || target.layer,
    elements: [source.id, target.id],
  };
}

function about({ id, layer }: Named, summary: string, details: string[]): Description {
  return { summary, details, layer, elements: [id] };
}

function nameOf({ name }: Named): string {
  return clip(name, 120);
}

function fieldChange(field: string, before: unknown, after: unknown): string[] {
  const label = clip(field, 60);
  if (after === undefined || isSameAsWritten(before, after)) return [];
  if (after === null || after === '') return [`${label}: removed`];
  if (before === undefined) return [`${label}: ${valueText(after, 600)}`];
  return [`${label}: ${valueText(before, 200)} → ${valueText(after, 600)}`];
}

function sourceChanges(before: readonly SourceInput[], after: readonly SourceInput[]): string[] {
  const oldTexts = before.map(sourceText);
  const newTexts = after.map(sourceText);
  const removed = oldTexts.filter((text) => !newTexts.includes(text));
  const added = newTexts.filter((text) => !oldTexts.includes(text));
  if (removed.length === added.length)
    return removed.map((text, index) => `Source: ${text} → ${added[index] ?? ''}`);
  return [
    ...removed.map((text) => `Source removed: ${text}`),
    ...added.map((text) => `Source added: ${text}`),
  ];
}

function sourceText({ file, symbol }: SourceInput): string {
  return clip(symbol === undefined ? file : `${file} (${symbol})`);
}
