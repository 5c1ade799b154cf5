/** The wording that all queries share. Model text is untrusted, and may be of any length. */
import { groupBy } from '../../model/collections';
import { layerRank } from '../../model/layers';
import type { Link, Place } from '../../model/types';
import type { ElementRef } from '../../protocol/element';

/* eslint-disable no-control-regex -- Matching control characters is the point. */
const ESCAPE_SEQUENCE = /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/g;
const CONTROL = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;
/* eslint-enable no-control-regex */

/** Without terminal escapes, control characters or direction overrides. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(ESCAPE_SEQUENCE, '').replace(CONTROL, '');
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
export function some(texts: readonly string[], most: number, separator = ', '): string {
  const shown = texts.slice(0, most).map((text) => clip(text));
  return [...shown, ...(texts.length > most ? [`and ${texts.length - most} more`] : [])].join(separator);
}

/** Such as `application 12, api 3`. */
export function tally(counts: Record<string, number>, most = 20): string {
  return some(
    Object.entries(counts).map(([name, number]) => `${clip(name, 40)} ${number}`),
    most,
  );
}

export function stagedMark({ staged }: Pick<ElementRef, 'staged'>): string {
  return staged ? ` [staged: ${staged}]` : '';
}

export function elementText(element: ElementRef): string {
  return `${clip(element.id)} "${clip(element.name, 120)}"${stagedMark(element)}`;
}

export function linkText(
  link: Pick<Link, 'source' | 'predicate' | 'target' | 'staged' | 'dangling'>,
): string {
  const marks = (link.staged ? ` [staged link: ${link.staged}]` : '') + (link.dangling ? ' [dangling]' : '');
  return `${clip(link.source)} --${clip(link.predicate, 80)}--> ${clip(link.target)}${marks}`;
}

export function placeText({ file, line }: Place): string {
  return `${clip(file)}:${line}`;
}

/** A heading for each layer, top to bottom, with its items' lines indented under it. */
export function byLayer<Item extends { layer: string }>(
  items: readonly Item[],
  linesOf: (item: Item) => string | string[],
): string[] {
  return [...groupBy(items, (item) => item.layer)]
    .sort(([a], [b]) => layerRank(a) - layerRank(b))
    .flatMap(([layer, group]) => [`${clip(layer, 80)}:`, ...indent(group.flatMap(linesOf))]);
}

export function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
