/** The lines of an edit, as the page and the terminal show them. Hidden characters are spelt out. */
import { structuredPatch } from 'diff';
import type { FileDiff } from './agent';
import { revealHidden } from './visible';

export interface DiffLine {
  kind: 'added' | 'removed' | 'context' | 'note';
  /** With its `+` or `-`. */
  text: string;
}

const CONTEXT_LINES = 2;
/** The time that a diff takes grows with the square of this. */
const MAX_CHANGED_LINES = 2000;

export function lineDiff(diff: FileDiff): DiffLine[] {
  const { before, after } = withoutSharedCrlf(diff);
  const options = { context: CONTEXT_LINES, maxEditLength: MAX_CHANGED_LINES };
  const patch = structuredPatch('', '', before, after, undefined, undefined, options);
  if (!patch) {
    return [
      note(`More than ${MAX_CHANGED_LINES} lines differ, so both texts are shown whole.`),
      ...linesOf(before).map((line) => lineOf(`-${line}`)),
      ...linesOf(after).map((line) => lineOf(`+${line}`)),
    ];
  }
  if (patch.hunks.length === 0) return [note('No change.')];
  const lines: DiffLine[] = [];
  let nextLine = 1;
  for (const hunk of patch.hunks) {
    const skipped = hunk.oldStart - nextLine;
    if (skipped > 0) lines.push(note(`⋯ ${skipped} unchanged ${skipped === 1 ? 'line' : 'lines'}`));
    lines.push(...hunk.lines.map(lineOf));
    nextLine = hunk.oldStart + hunk.oldLines;
  }
  return lines;
}

/** Where both texts end every line with CRLF, the CR is no change and no secret. */
function withoutSharedCrlf({ before, after }: FileDiff): { before: string; after: string } {
  if (!before.includes('\r\n') || /(?<!\r)\n/.test(`${before} ${after}`)) return { before, after };
  return { before: before.replaceAll('\r\n', '\n'), after: after.replaceAll('\r\n', '\n') };
}

function lineOf(patchLine: string): DiffLine {
  const mark = patchLine.charAt(0);
  if (mark === '\\') return note('(no line break at the end)');
  const kind = mark === '+' ? 'added' : mark === '-' ? 'removed' : 'context';
  return { kind, text: `${mark} ${revealHidden(patchLine.slice(1))}` };
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\n$/, '').split('\n');
}

function note(text: string): DiffLine {
  return { kind: 'note', text };
}
