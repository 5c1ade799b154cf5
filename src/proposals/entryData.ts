/** The data of an element's entry, in the shape and order that `dr` writes. Nothing here changes its arguments. */
import { randomUUID } from 'node:crypto';
import { isRecord } from '../base/collections';
import { foldKey } from '../model/read/keys';
import { isReferenceKey } from '../model/read/sourceReference';
import { splitSourceSpelling } from '../model/sourcePath';
import type { SourceInput, UpdateOperation } from '../protocol/proposal';

export type EntryData = Readonly<Record<string, unknown>>;

const KEY_ORDER = [
  ...['id', 'path', 'spec_node_id', 'type', 'layer_id', 'name'],
  ...['description', 'attributes', 'source_reference', 'metadata'],
];

export function newEntry(id: string, layer: string, type: string, name: string, now: string): EntryData {
  return {
    id: randomUUID(),
    path: id,
    spec_node_id: `${layer}.${type}`,
    type,
    layer_id: layer,
    name,
    metadata: { created_at: now, updated_at: now, version: 1 },
  };
}

export function updatedEntry(entry: EntryData, update: Omit<UpdateOperation, 'op' | 'id'>): EntryData {
  const { name, description, attributes, sources } = update;
  let result = entry;
  if (name !== undefined) result = withField(result, keyLike(entry, 'name'), name);
  if (description !== undefined)
    result = withField(result, keyLike(entry, 'description'), description || undefined);
  if (attributes) result = withField(result, 'attributes', mergedAttributes(entry.attributes, attributes));
  return sources ? withSources(result, sources) : result;
}

/** Returns the key as the entry spells it, such as `Description`. `key` is a folded one. */
export function keyLike(entry: EntryData, key: string): string {
  return key in entry ? key : (Object.keys(entry).findLast((each) => foldKey(each) === key) ?? key);
}

/** The reference goes under the key that `dr` reads. Any under another key would be left saying something else. */
function withSources(entry: EntryData, sources: readonly SourceInput[]): EntryData {
  const otherKeys = Object.keys(entry).filter((key) => key !== 'source_reference' && isReferenceKey(key));
  const current = entry.sourceReference ?? entry.source_reference ?? entry[otherKeys[0] ?? ''];
  let result = withField(entry, 'source_reference', sourceReference(current, sources));
  for (const key of otherKeys) result = withField(result, key, undefined);
  for (const holder of ['attributes', 'properties']) {
    const fields = entry[holder];
    if (!isRecord(fields) || !Object.keys(fields).some(isReferenceKey)) continue;
    const kept = Object.entries(fields).filter(([key]) => !isReferenceKey(key));
    result = withField(result, holder, kept.length > 0 ? Object.fromEntries(kept) : undefined);
  }
  return result;
}

/** Returns the entry with a field set where `dr` would put it, or removed if `value` is undefined. */
export function withField(entry: EntryData, key: string, value: unknown): EntryData {
  const fields = Object.entries(entry);
  const index = fields.findIndex(([name]) => name === key);
  if (value === undefined) return Object.fromEntries(fields.filter(([name]) => name !== key));
  if (index >= 0) return Object.fromEntries(fields.with(index, [key, value]));
  const later = KEY_ORDER.slice(KEY_ORDER.indexOf(key) + 1);
  const next = fields.findIndex(([name]) => later.includes(name));
  return Object.fromEntries(fields.toSpliced(next < 0 ? fields.length : next, 0, [key, value]));
}

function mergedAttributes(current: unknown, given: Record<string, unknown>): EntryData | undefined {
  const merged = Object.entries({ ...(isRecord(current) ? current : {}), ...given });
  const kept = merged.filter(([name]) => given[name] !== null);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

/** A location that stays keeps whatever else is written in it, and the reference keeps its provenance. */
function sourceReference(current: unknown, sources: readonly SourceInput[]): EntryData | undefined {
  if (sources.length === 0) return undefined;
  const reference = isRecord(current) ? current : {};
  const written: unknown[] = [reference.locations].flat();
  const locations = sources.map((source) => written.find((each) => isLocationOf(each, source)) ?? source);
  if (!('locations' in reference)) {
    const { provenance = 'extracted', repository } = reference;
    return { provenance, locations, ...(repository !== undefined && { repository }) };
  }
  // A symbol beside the locations stands for all of them, and would pass to the new ones.
  const details = Object.entries(reference).filter(([key]) => !/^symbols?$/.test(foldKey(key)));
  return { ...Object.fromEntries(details), locations };
}

/** A location may be written in short, as `src/cart.ts:Cart`. */
function isLocationOf(written: unknown, source: SourceInput): boolean {
  const location = typeof written === 'string' ? { file: written, symbol: undefined } : written;
  if (!isRecord(location) || typeof location.file !== 'string') return false;
  const spelt = splitSourceSpelling(location.file);
  const hasOtherSymbolKey = Object.keys(location).some((key) =>
    /^(symbols|class|function|method)$/.test(key),
  );
  return (
    spelt.file === source.file && (location.symbol ?? spelt.symbol) === source.symbol && !hasOtherSymbolKey
  );
}
