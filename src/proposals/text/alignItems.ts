/** Pairs the members of a mapping or list before an edit with those after it. */
import { diffArrays } from 'diff';
import { valueKey } from './sameValue';

/** `index` is the member's place before the edit. A member with no index is new, and one with no `after` is removed. */
export interface Aligned {
  index?: number;
  key?: string;
  before?: unknown;
  after?: { value: unknown };
}

/** `written` are the keys in the text, which lack those that a merge key brings in. */
export function alignMembers(
  written: readonly string[],
  before: Readonly<Record<string, unknown>>,
  after: Readonly<Record<string, unknown>>,
): Aligned[] {
  const members = written.map((key, index): Aligned => {
    const isRemoved = Object.hasOwn(before, key) && !Object.hasOwn(after, key);
    return { index, key, before: before[key], ...(!isRemoved && { after: { value: after[key] } }) };
  });
  let position = members.length;
  for (const [key, value] of Object.entries(after).toReversed()) {
    const found = members.findIndex((member) => member.key === key);
    const isInherited = Object.hasOwn(before, key) && valueKey(before[key]) === valueKey(value);
    // A new key goes before the next one that is written, unless it would then be the first.
    if (found >= 0) position = Math.max(found, 1);
    else if (!isInherited) members.splice(position, 0, { key, after: { value } });
  }
  return members;
}

/** An item that is replaced by another at the same place counts as changed, so that its comments stay. */
export function alignItems(before: readonly unknown[], after: readonly unknown[]): Aligned[] {
  const items: Aligned[] = [];
  let index = 0;
  let next = 0;
  let replaceable: Aligned[] = [];
  for (const run of diffArrays(before.map(valueKey), after.map(valueKey))) {
    if (!run.added) replaceable = [];
    for (let step = 0; step < run.count; step++) {
      const replaced = run.added ? replaceable.shift() : undefined;
      const item: Aligned = replaced ?? (run.added ? {} : { index, before: before[index] });
      if (!replaced) items.push(item);
      if (!run.added) index += 1;
      if (run.removed) {
        replaceable.push(item);
      } else {
        item.after = { value: after[next] };
        next += 1;
      }
    }
  }
  return items;
}
