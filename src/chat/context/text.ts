/** Fits text that DrBot did not write into what it sends. */

/** Cuts text to a length, and says so. */
export function clipped(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${whole(text.slice(0, length))}\n[${text.length - length} more characters are left out]`;
}

/** One line of at most `bytes` in UTF-8, with no control characters. */
export function oneLine(text: string, bytes: number): string {
  const line = text
    .slice(0, bytes * 4)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  if (Buffer.byteLength(line) <= bytes) return line;
  const { read } = new TextEncoder().encodeInto(line, new Uint8Array(bytes - 3));
  return `${line.slice(0, read).trimEnd()}…`;
}

/** Marks text as data, in such a way that the text cannot end the marking. */
export function asData(kind: string, text: string): string {
  return `<drbot-context kind="${kind}">\n${text.replace(/<(?=\s*\/?\s*drbot-context)/gi, '&lt;')}\n</drbot-context>`;
}

/** Half a surrogate pair makes an API refuse the whole request. */
function whole(text: string): string {
  return text.replace(/[\ud800-\udbff]$/, '');
}

/** UTF-8, unless a byte-order mark says UTF-16. */
export function decodeByMark(bytes: Uint8Array): string {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  return new TextDecoder(mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8').decode(bytes);
}
