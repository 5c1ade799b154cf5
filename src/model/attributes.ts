/** An element's attributes, whichever of DR's shapes it has. */
import { isRecord } from '../base/collections';
import { IDENTITY_KEYS } from './read/element';
import type { Element } from './types';

/** Top-level keys that hold the attributes, or links and bookkeeping. */
const STRUCTURAL_KEYS: ReadonlySet<string> = new Set([
  ...['attributes', 'properties', 'relationships', 'references'],
  ...['created_at', 'updated_at'],
]);

/** Joins `attributes`, the `properties` of older layouts, and the top-level keys of flat models. */
export function attributesOf({ id, data }: Element): Record<string, unknown> {
  const isCurrent = isRecord(data.attributes) || 'spec_node_id' in data;
  // In a flat model `path` is often a URL path, and `properties` the fields of a schema.
  const flat = Object.entries(data).filter(([key, value]) =>
    key === 'path' ? !isCurrent && value !== id : !IDENTITY_KEYS.has(key) && !STRUCTURAL_KEYS.has(key),
  );
  const nested = ['properties', 'attributes']
    .flatMap((key) => entriesOf(key, data[key]))
    .filter(([key, value]) => key !== '__elementId__' && !isSourceReference(key, value));
  return Object.fromEntries([...flat, ...nested]);
}

/** A list of one-key mappings counts as one mapping. Anything else that is no mapping stays whole, under `key`. */
function entriesOf(key: string, group: unknown): [string, unknown][] {
  if (isRecord(group)) return Object.entries(group);
  if (group === undefined || group === null) return [];
  if (!Array.isArray(group) || !group.every(isRecord)) return [[key, group]];
  const entries = group.flatMap((item) => Object.entries(item));
  const names = new Set(entries.map(([name]) => name));
  return entries.length === group.length && names.size === group.length ? entries : [[key, group]];
}

function isSourceReference(key: string, value: unknown): boolean {
  return key === 'source' && isRecord(value) && 'reference' in value;
}
