/** The part of a file that goes with a question asked at the cursor. */
import { clip } from '../../base/text';
import { clipped } from './blocks';

/** Returns the whole text if it fits in `maxLength`, and else as many lines as fit on both sides of the cursor. */
export function describeAroundCursor(
  name: string,
  content: string,
  cursorLine: number,
  maxLength: number,
): string {
  const lines = content.split('\n');
  const cursor = Math.min(cursorLine, lines.length) - 1;
  const lengthOf = (index: number) => (lines[index]?.length ?? Infinity) + 1;
  let first = cursor;
  let last = cursor;
  let room = maxLength + 1 - lengthOf(cursor);
  for (;;) {
    const fitsAbove = lengthOf(first - 1) <= room;
    const fitsBelow = lengthOf(last + 1) <= room;
    if (!fitsAbove && !fitsBelow) break;
    const growsUp = fitsAbove && (!fitsBelow || cursor - first < last - cursor);
    if (growsUp) first -= 1;
    else last += 1;
    room -= lengthOf(growsUp ? first : last);
  }
  const isWhole = first === 0 && last === lines.length - 1;
  const part = isWhole
    ? 'The attached file'
    : `Lines ${first + 1} to ${last + 1}, of ${lines.length}, of the attached file`;
  const quoted = JSON.stringify(clip(lines[cursor] ?? '', 120));
  const text = clipped(lines.slice(first, last + 1).join('\n'), maxLength);
  return `${part} ${name}. The cursor is on line ${cursor + 1}, which reads ${quoted}:\n${text}`;
}
