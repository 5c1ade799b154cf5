/** Shortens and wraps text, which SVG does not do by itself. */

export type TextStyle = 'title' | 'name' | 'label' | 'badge';
export type Measure = (text: string, style: TextStyle) => number;

const graphemes = new Intl.Segmenter();
/** More characters than any box has room for. */
const MAX_TEXT_LENGTH = 240;

/** On one line, and without the characters that an XML file may not hold. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, ' ').trim();
}

/** The text, cut with an ellipsis where it is wider than `width`. */
export function shorten(text: string, width: number, widthOf: (text: string) => number): string {
  const line = oneLine(text.slice(0, MAX_TEXT_LENGTH));
  return widthOf(line) <= width ? line : `${fittingStart(line, width - widthOf('…'), widthOf).trimEnd()}…`;
}

/** Breaks between words where it can. */
export function wrap(
  text: string,
  width: number,
  maxLines: number,
  widthOf: (text: string) => number,
): string[] {
  const rest = oneLine(text.slice(0, MAX_TEXT_LENGTH));
  if (maxLines === 1 || widthOf(rest) <= width) return [shorten(rest, width, widthOf)];
  const start = fittingStart(rest, width, widthOf);
  const line =
    rest[start.length] === ' ' ? start : (/^.+[ /._-]|^.+\p{Ll}(?=\p{Lu})/u.exec(start)?.[0] ?? start);
  return [line.trimEnd(), ...wrap(rest.slice(line.length), width, maxLines - 1, widthOf)];
}

function fittingStart(text: string, width: number, widthOf: (text: string) => number): string {
  let start = '';
  for (const { segment } of graphemes.segment(text)) {
    if (widthOf(start + segment) > width) break;
    start += segment;
  }
  return start;
}
