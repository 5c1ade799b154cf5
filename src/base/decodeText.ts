/** Turns bytes into text. */

/** What to tell the user when `decodeText` returns undefined. It follows a subject, such as a file's name. */
export const NOT_UTF8 = 'is not valid UTF-8; it may be binary, or in a legacy encoding such as Windows-1252';

/**
 * Decodes UTF-8, or UTF-16 where a byte-order mark says so, and drops the mark.
 * Returns undefined if the bytes are not valid in that encoding, which the caller must report.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}

/** The encoding that the byte-order mark names; UTF-8 if there is none. */
export function encodingOf(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  return 'utf-8';
}
