/** Puts operations in plain words. */
import { isRecord } from '../base/collections';
import { clip, count, valueText } from '../base/text';
import type { Model } from '../model/model';
import type { Link } from '../model/types';
import type { AddOperation, OpenQuestion, ProposedChange, UpdateOperation } from '../protocol/proposal';
import { sourceChanges, sourceText } from './describeSources';
import type { DraftElement } from './draft';
import { keyLike } from './entryData';
import { isSameAsWritten } from './text/sameValue';

export type Description = Pick<
  ProposedChange,
  'summary' | 'summaryParts' | 'details' | 'shortDetails' | 'layer' | 'elements'
>;

type Named = Pick<DraftElement, 'id' | 'name' | 'layer'> & { type?: string };

const MAX_LINKS_LISTED = 8;
const DOTTED_WORD = /(?<=^|\s)([\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+){2,})/u;

export function describeAdd(
  element: DraftElement,
  { description, attributes = {}, sources = [] }: AddOperation,
): Description {
  const given = Object.entries(attributes).filter(([, value]) => value !== null);
  return about(
    element,
    ['Add ', element, ` (${clip(element.type, 60)})`],
    [
      ...(description ? [clip(description, 600)] : []),
      ...given.map(([name, value]) => `${clip(name, 60)}: ${valueText(value, 200)}`),
      ...sources.map((source) => `Source: ${sourceText(source)}`),
    ],
  );
}

/** `before` is the element as the operations before this one leave it. */
export function describeUpdate(before: DraftElement, operation: UpdateOperation): Description {
  const { data } = before;
  const attributes = isRecord(data.attributes) ? data.attributes : {};
  const oldSources = before.sources ?? before.original?.sources ?? [];
  const fields = [
    ...fieldChange('Name', before.name, operation.name),
    ...fieldChange('Description', data[keyLike(data, 'description')], operation.description),
    ...Object.entries(operation.attributes ?? {}).flatMap(([name, value]) =>
      fieldChange(name, attributes[name], value),
    ),
  ];
  const { full, short } = sourceChanges(oldSources, operation.sources ?? oldSources);
  return {
    ...about(before, ['Update ', before], [...fields, ...full]),
    ...(short && { shortDetails: [...fields, ...short] }),
  };
}

export function describeDelete(element: DraftElement, links: readonly Link[], model: Model): Description {
  const name = (id: string) => clip(model.resolve(id)?.name ?? id, 120);
  const details = links
    .slice(0, MAX_LINKS_LISTED)
    .map((link) => `${name(link.source)} ${clip(link.predicate, 60)} ${name(link.target)}`);
  if (links.length > details.length) details.push(`and ${links.length - details.length} more`);
  const withLinks = links.length > 0 ? `, with its ${count(links.length, 'link')}` : '';
  return about(element, ['Delete ', element, withLinks], details);
}

export function describeLink(
  verb: 'Link' | 'Unlink',
  source: Named,
  predicate: string,
  target: Named,
): Description {
  return {
    ...summaryOf([`${verb}: `, source, ` ${clip(predicate, 60)} `, target]),
    details: [],
    layer: source.layer || target.layer,
    elements: [source.id, target.id],
  };
}

export function withElements(question: OpenQuestion, model: Model): OpenQuestion {
  const summaryParts = question.summary
    .split(DOTTED_WORD)
    .filter((piece) => piece !== '')
    .map((piece) => {
      const element = DOTTED_WORD.test(piece) ? model.resolve(piece) : undefined;
      if (!element) return piece;
      const { id, name, layer, type } = element;
      return { id, name: clip(name, 120), layer, type };
    });
  return summaryParts.some((part) => typeof part !== 'string') ? { ...question, summaryParts } : question;
}

function about({ id, layer }: Named, summary: (string | Named)[], details: string[]): Description {
  return { ...summaryOf(summary), details, layer, elements: [id] };
}

function summaryOf(pieces: (string | Named)[]): Pick<Description, 'summary' | 'summaryParts'> {
  const summaryParts = pieces
    .filter((piece) => piece !== '')
    .map((piece) => {
      if (typeof piece === 'string') return piece;
      const { id, layer, type } = piece;
      const name = clip(piece.name, 120);
      // The missing end of a dangling link is no element.
      return layer && type ? { id, name, layer, type } : name;
    });
  const summary = summaryParts.map((part) => (typeof part === 'string' ? part : part.name)).join('');
  return { summary, summaryParts };
}

function fieldChange(field: string, before: unknown, after: unknown): string[] {
  const label = clip(field, 60);
  if (after === undefined || isSameAsWritten(before, after)) return [];
  if (after === null || after === '') return [`${label}: removed`];
  if (before === undefined) return [`${label}: ${valueText(after, 600)}`];
  return [`${label}: ${valueText(before, 200)} → ${valueText(after, 600)}`];
}
