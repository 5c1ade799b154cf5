/** Removes links that are written inside an element's entry, in the forms that `readInlineValues` reads. */
import { isRecord } from '../base/collections';
import { IDENTITY_KEYS } from '../model/read/element';
import { ID_SEPARATOR, predicateOf, splitIds } from '../model/read/inlineValues';
import type { EntryData } from './entryData';

/** Says whether a string in an entry is a link to remove. `key` is the link's predicate. */
export type InlineLinkTest = (key: string, value: string) => boolean;

/** Returns the entry without some inline links, and without the lists and mappings that held nothing else. */
export function withoutInlineLinks(entry: EntryData, isRemoved: InlineLinkTest): EntryData {
  const fields = Object.entries(entry).map(([key, value]): [string, unknown] => [
    key,
    IDENTITY_KEYS.has(key) ? value : pruned(value, key, isRemoved),
  ]);
  return Object.fromEntries(fields.filter(([, value]) => value !== undefined));
}

/** Returns undefined if the whole value goes. */
function pruned(value: unknown, key: string, isRemoved: InlineLinkTest): unknown {
  if (typeof value === 'string') return prunedText(value, key, isRemoved);
  if (Array.isArray(value)) {
    const items = value.map((item) => pruned(item, key, isRemoved)).filter((item) => item !== undefined);
    return items.length === 0 && value.length > 0 ? undefined : items;
  }
  if (!isRecord(value)) return value;
  const endKeys = new Map([
    ['id', key],
    ['target', predicateOf(value, key) ?? 'target'],
  ]);
  const fields = Object.entries(value).map(([name, inner]): [string, unknown] => [
    name,
    pruned(inner, endKeys.get(name) ?? name, isRemoved),
  ]);
  // A record such as `{ target, type }` describes one link, and means nothing without its end.
  const lostItsEnd = fields.some(([name, inner]) => inner === undefined && endKeys.has(name));
  const kept = fields.filter(([, inner]) => inner !== undefined);
  return lostItsEnd || (kept.length === 0 && fields.length > 0) ? undefined : Object.fromEntries(kept);
}

function prunedText(text: string, key: string, isRemoved: InlineLinkTest): string | undefined {
  const ids = splitIds(text.trim());
  const kept = ids.filter((id) => !isRemoved(key, id));
  if (kept.length === ids.length) return text;
  const separator = ID_SEPARATOR.exec(text.trim())?.[0];
  return kept.length > 0 ? kept.join(separator) : undefined;
}
