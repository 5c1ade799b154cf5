/** Turns a file's bytes into text with plain line feeds. */
import { SyntaxFault } from './limits';

const RESAVE = 'Save the file as UTF-8.';

/** With a `fault`, `text` is what could be read, and has U+FFFD for each bad byte. */
export function decode(bytes: Uint8Array): { text: string; fault?: SyntaxFault } {
  const encoding = encodingOf(bytes);
  if (encoding === 'utf-32')
    return { text: '', fault: new SyntaxFault(`The file is UTF-32 or binary. ${RESAVE}`, 1) };
  try {
    return { text: tidy(new TextDecoder(encoding, { fatal: true }).decode(bytes)) };
  } catch {
    const text = tidy(new TextDecoder(encoding).decode(bytes));
    const cause = `This line is not valid ${encoding.toUpperCase()}, so some letters are lost; the file may be in a legacy encoding such as Windows-1252.`;
    return { text, fault: new SyntaxFault(`${cause} ${RESAVE}`, lineAt(text, text.indexOf('\uFFFD'))) };
  }
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return line;
}

/** Without a byte-order mark, the zero bytes of a first ASCII character give the encoding away. */
function encodingOf([a, b, c, d]: Uint8Array): string {
  if ((a === 0 && b === 0) || (c === 0 && d === 0)) return 'utf-32';
  if ((a === 0xff && b === 0xfe) || b === 0) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || a === 0) return 'utf-16be';
  return 'utf-8';
}

/** Joining files leaves byte-order marks at the starts of lines, and DOS tools end a file with Ctrl+Z. */
function tidy(decoded: string): string {
  let text = decoded.includes('\r')
    ? decoded.replace(/\r+\n?/g, (run) => (run.endsWith('\n') ? '\n' : '\n'.repeat(run.length)))
    : decoded;
  if (text.includes('\uFEFF')) text = text.replace(/^\uFEFF+/gm, '');
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}
