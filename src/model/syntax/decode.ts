/** Turns a model file's bytes into text with plain line feeds. */
import { NOT_UTF8, decodeText, encodingOf } from '../../base/decodeText';
import { SyntaxFault } from './limits';

const RESAVE = 'It is left out until it is saved as UTF-8.';
const LINE_FEED = 0x0a;

/** With a `fault`, `text` is empty. */
export function decode(bytes: Uint8Array): { text: string; fault?: SyntaxFault } {
  const decoded = decodeText(bytes);
  if (decoded === undefined) return { text: '', fault: encodingFault(bytes) };
  const text = normalizeLines(decoded);
  const nul = text.indexOf('\0');
  if (nul < 0) return { text };
  const cause = 'The file has NUL characters; it may be binary, UTF-32, or UTF-16 without a byte-order mark.';
  return { text: '', fault: new SyntaxFault(`${cause} ${RESAVE}`, lineAt(text, nul)) };
}

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let end = text.indexOf('\n'); end !== -1 && end < offset; end = text.indexOf('\n', end + 1)) line++;
  return line;
}

function encodingFault(bytes: Uint8Array): SyntaxFault {
  if (encodingOf(bytes) !== 'utf-8') return new SyntaxFault(`The file is not valid UTF-16. ${RESAVE}`, 1);
  return new SyntaxFault(`The file ${NOT_UTF8}. ${RESAVE}`, firstInvalidLine(bytes));
}

function firstInvalidLine(bytes: Uint8Array): number {
  let line = 1;
  let start = 0;
  let end = bytes.indexOf(LINE_FEED);
  while (end !== -1 && (end === start || decodeText(bytes.subarray(start, end)) !== undefined)) {
    line++;
    start = end + 1;
    end = bytes.indexOf(LINE_FEED, start);
  }
  return line;
}

/** Joining files leaves byte-order marks at the starts of lines, and DOS tools end a file with Ctrl+Z. */
function normalizeLines(decoded: string): string {
  let text = decoded.includes('\r')
    ? decoded.replace(/\r+\n?/g, (run) => (run.endsWith('\n') ? '\n' : '\n'.repeat(run.length)))
    : decoded;
  if (text.includes('\uFEFF')) text = text.replace(/^\uFEFF+/gm, '');
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}
