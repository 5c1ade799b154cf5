/** A model file's text, and the replacements that are to be made in it. All other bytes stay as they are. */

import { encodingOf } from '../../base/decodeText';

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Returns the text with the splices made. They must not overlap; those at one offset keep their order. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  const ordered = splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
  let result = '';
  let copied = 0;
  for (const splice of ordered) {
    result += text.slice(copied, splice.start) + splice.text;
    copied = Math.max(copied, splice.end);
  }
  return result + text.slice(copied);
}

const BYTE_ORDER_MARK = '\uFEFF';

export class TextFile {
  /** Without the byte-order mark, and with the file's own line endings, except that a lone carriage return is a line feed. */
  readonly text: string;
  /** As `text`, with every line ending as it is. The two have the same offsets. */
  private readonly written: string;
  private readonly encoding: string;
  private readonly mark: string;
  private readonly lineEnding: string;
  private readonly splices: Splice[] = [];
  private starts: number[] | undefined;

  /** `before` is undefined for a file that does not exist yet, which gets `newLineEnding`. */
  constructor(
    readonly before: Uint8Array | undefined,
    newLineEnding = '\n',
  ) {
    const bytes = before ?? new Uint8Array();
    this.encoding = encodingOf(bytes);
    const marked = new TextDecoder(this.encoding, { ignoreBOM: true }).decode(bytes);
    this.mark = marked.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
    this.written = marked.slice(this.mark.length);
    this.text = this.written.replace(/\r+\n?/g, (run) =>
      run.endsWith('\n') ? run : '\n'.repeat(run.length),
    );
    this.lineEnding = (/\r?\n/.exec(this.written) ?? /\r/.exec(this.written))?.[0] ?? newLineEnding;
  }

  get isEdited(): boolean {
    return this.splices.length > 0;
  }

  get lineCount(): number {
    return this.lineStarts().length;
  }

  get newLine(): string {
    return this.lineEnding;
  }

  /** Lines count from 1. Past the last line it returns the end of the text. */
  offsetOf(line: number): number {
    return this.lineStarts()[line - 1] ?? this.text.length;
  }

  /** With its line ending. */
  line(line: number): string {
    return this.text.slice(this.offsetOf(line), this.offsetOf(line + 1));
  }

  /** Bare line feeds in the new text become the file's line ending. */
  replace({ start, end, text }: Splice): void {
    this.splices.push({ start, end, text: text.replace(/(?<!\r)\n/g, this.lineEnding) });
  }

  /** Inserts whole lines at the start of a line, or at the end of a file whose last line may be unended. */
  insertLines(offset: number, lines: string): void {
    const isUnended = offset > 0 && this.text[offset - 1] !== '\n';
    const text = isUnended ? `\n${lines.replace(/\n$/, '')}` : lines;
    this.replace({ start: offset, end: offset, text });
  }

  editedText(): string {
    return applySplices(this.written, this.splices);
  }

  editedBytes(): Uint8Array {
    const text = this.mark + this.editedText();
    if (this.encoding === 'utf-8') return Buffer.from(text);
    const bytes = Buffer.from(text, 'utf16le');
    return this.encoding === 'utf-16be' ? bytes.swap16() : bytes;
  }

  private lineStarts(): number[] {
    this.starts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    return this.starts;
  }
}
