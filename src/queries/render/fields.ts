/** An element's changed fields, as a before and after. */
import type { FieldChange } from '../../model/diff';
import { clip, valueText } from '../../base/text';

const MAX_FIELDS = 12;
const CONTEXT = 60;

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
  const [old, next] = [before, after].map((value) =>
    typeof value === 'string' ? value : JSON.stringify(value),
  ) as [string, string];
  let shared = 0;
  while (shared < old.length && old[shared] === next[shared]) shared++;
  return shared > 3 * CONTEXT
    ? [`…${old.slice(shared - CONTEXT)}`, `…${next.slice(shared - CONTEXT)}`]
    : [old, next];
}
