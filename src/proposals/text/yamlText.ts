/** Writes values as YAML that is valid at any indentation, since no scalar spans lines. */
import { Document, visit, type ToStringOptions } from 'yaml';

/** Whole lines, each indented by `column` spaces. */
export function blockText(value: unknown, column: number): string {
  const lines = stringify(value).split('\n').slice(0, -1);
  return lines.map((line) => `${' '.repeat(column)}${line}\n`).join('');
}

/** One line, which is valid inside braces or brackets too. */
export function flowText(value: unknown): string {
  const list = stringify([value], { collectionStyle: 'flow' }).trim();
  return list.slice(1, -1).trim();
}

/** One line, for a place outside braces and brackets. */
export function scalarText(value: unknown): string {
  return stringify({ key: value }).slice('key: '.length, -1);
}

function stringify(value: unknown, options?: ToStringOptions): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === 'string' && node.value.includes('\n')) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, singleQuote: false, doubleQuotedAsJSON: true, ...options });
}
