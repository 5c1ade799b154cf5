/** Shortens, counts and cleans text for display. The text may be untrusted and of any length. */

/* eslint-disable no-control-regex -- Matching control characters is the point. */
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
/* eslint-enable no-control-regex */
/** Control characters that part two words. */
const SEPARATOR = /[\v\f\x85\u2028\u2029]/g;

/** Without terminal escapes, control characters or direction overrides. Tabs and line feeds stay, and other separators become spaces. */
export function printable(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, '').replace(SEPARATOR, ' ').replace(CONTROL, '');
}

/** One line of at most `length` characters, ending in an ellipsis if it was cut. */
export function clip(text: string, length = 300): string {
  const line = printable(text.slice(0, length * 4))
    .replace(/\s+/g, ' ')
    .trim();
  const isWhole = line.length <= length && text.length <= length * 4;
  return isWhole ? line : `${line.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function valueText(value: unknown, length = 300): string {
  return clip(typeof value === 'string' ? value : JSON.stringify(value ?? null), length);
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${number} ${number === 1 ? noun : plural}`;
}

/** The first few of a list, and how many more there are. */
export function some(texts: readonly string[], maxItems: number, separator = ', '): string {
  const shown = texts.slice(0, maxItems).map((text) => clip(text));
  return [...shown, ...(texts.length > maxItems ? [`and ${texts.length - maxItems} more`] : [])].join(
    separator,
  );
}

/** Such as `application 12, api 3`. */
export function tally(counts: Record<string, number>, maxItems = 20): string {
  return some(
    Object.entries(counts).map(([name, number]) => `${clip(name, 40)} ${number}`),
    maxItems,
  );
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
