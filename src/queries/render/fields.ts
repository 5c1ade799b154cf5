/** An element's changed fields, as a before and after. */
import type { FieldChange } from '../../model/diff';
import { clip, valueText } from '../../base/text';

const MAX_FIELDS = 12;
const MAX_SHARED_CHARACTERS = 60;

export function fieldLines(fields: readonly FieldChange[]): string[] {
  if (fields.length === 0) return ['no field changes'];
  const lines = fields.slice(0, MAX_FIELDS).flatMap(({ field, before, after }) => {
    const name = clip(field, 120);
    if (before === undefined) return [`${name}: added ${valueText(after)}`];
    if (after === undefined) return [`${name}: removed, was ${valueText(before)}`];
    const [old, next] = fromDifference(before, after);
    return [`${name}:`, `  before: ${clip(old)}`, `  after:  ${clip(next)}`];
  });
  return fields.length > MAX_FIELDS ? [...lines, `and ${fields.length - MAX_FIELDS} more fields`] : lines;
}

/** Drops a long shared start, so that clipping does not leave two texts that look the same. */
export function fromDifference(before: unknown, after: unknown): [string, string] {
  const asText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value));
  const old = asText(before);
  const next = asText(after);
  let shared = 0;
  while (shared < old.length && old[shared] === next[shared]) shared++;
  return shared > 3 * MAX_SHARED_CHARACTERS
    ? [`…${old.slice(shared - MAX_SHARED_CHARACTERS)}`, `…${next.slice(shared - MAX_SHARED_CHARACTERS)}`]
    : [old, next];
}
