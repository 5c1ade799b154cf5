/** Writes values as YAML that is valid at any indentation, since no scalar spans lines. */
import { stringify } from 'yaml';

const OPTIONS = {
  lineWidth: 0,
  blockQuote: false,
  singleQuote: false,
  doubleQuotedAsJSON: true,
  aliasDuplicateObjects: false,
} as const;

/** Whole lines, each indented by `column` spaces. */
export function blockText(value: unknown, column: number): string {
  const lines = stringify(value, OPTIONS).split('\n').slice(0, -1);
  return lines.map((line) => `${' '.repeat(column)}${line}\n`).join('');
}

/** One line, which is valid inside braces or brackets too. */
export function flowText(value: unknown): string {
  const list = stringify([value], { ...OPTIONS, collectionStyle: 'flow' }).trim();
  return list.slice(1, -1).trim();
}

/** One line, for a place outside braces and brackets. */
export function scalarText(value: unknown): string {
  return stringify({ key: value }, OPTIONS).slice('key: '.length, -1);
}
