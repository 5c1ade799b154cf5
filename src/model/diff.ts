/** What differs between two versions of an element, field by field. */
import { isRecord } from '../base/collections';
import type { Element } from './types';

export interface FieldChange {
  /** A dotted path, such as `attributes.priority`. */
  field: string;
  /** Absent where the field is. */
  before?: unknown;
  after?: unknown;
}

/** Timestamps change on every write, and source references are compared in their resolved form. */
const IGNORED = /^(metadata|elementId|source_reference|sourceReference|(properties|attributes)\.source)$/;

export function changedFields(before: Element, after: Element): FieldChange[] {
  const [old, next] = [fieldsOf(before), fieldsOf(after)];
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((field) => JSON.stringify(old.get(field)) !== JSON.stringify(next.get(field)))
    .map((field) => ({ field, before: old.get(field), after: next.get(field) }));
}

/** An element's data as dotted paths to scalars and lists. */
export function fieldsOf(element: Element): Map<string, unknown> {
  const fields = new Map<string, unknown>();
  const visit = (record: Readonly<Record<string, unknown>>, prefix: string): void => {
    for (const [key, value] of Object.entries(record)) {
      const field = prefix + key;
      if (IGNORED.test(field) && (prefix === '' || (isRecord(value) && 'reference' in value))) continue;
      if (isRecord(value)) visit(value, `${field}.`);
      else fields.set(field, value);
    }
  };
  visit(element.data, '');
  if (element.sources.length > 0) {
    fields.set(
      'source files',
      element.sources.map(({ file, symbol }) => (symbol ? `${file} (${symbol})` : file)).join(', '),
    );
  }
  return fields;
}
