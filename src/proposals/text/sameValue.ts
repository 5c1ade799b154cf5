import { compareText, isRecord } from '../../base/collections';

/**
 * Returns text that is equal for equal values, whatever the order of their keys. A number equals its own digits,
 * because the reader keeps some numbers as they were written.
 */
export function valueKey(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(valueKey).join(',')}]`;
  if (!isRecord(value)) return JSON.stringify(typeof value === 'number' ? String(value) : (value ?? null));
  const keys = Object.keys(value).sort(compareText);
  return `{${keys.map((key) => `${JSON.stringify(key)}:${valueKey(value[key])}`).join(',')}}`;
}

export function isSameAsWritten(a: unknown, b: unknown): boolean {
  return a === b || valueKey(a) === valueKey(b);
}
