/** Reads an attached file as the user sees it. */
import { readFile, stat } from 'node:fs/promises';
import { decodeText, NOT_UTF8 } from '../../base/decodeText';
import type { ChatHost } from '../chatHost';

const MAX_FILE_BYTES = 16 * 1024 * 1024;

/**
 * Returns the text with its unsaved edits, or undefined for a binary or very large file.
 * Throws if the text does not decode. `name` is the file's name in that error.
 */
export async function readAttachedText(
  host: ChatHost,
  file: string,
  name: string,
): Promise<string | undefined> {
  const unsaved = host.unsavedText?.(file);
  const stats = await stat(file);
  if (!stats.isFile() || stats.size > MAX_FILE_BYTES) return unsaved;

  const bytes = await readFile(file);
  const text = unsaved ?? (host.decode ? await host.decode(bytes, file) : decodeText(bytes));
  if (text === undefined ? bytes.includes(0) : text.includes('\0')) return undefined;
  // The editor puts U+FFFD in place of bytes that it cannot decode. A valid file may hold that character too.
  const isGarbled = text === undefined || (text.includes('\uFFFD') && decodeText(bytes) === undefined);
  if (isGarbled) {
    throw new Error(
      `${name} ${NOT_UTF8}. Reopen it in the editor with its own encoding, or save it as UTF-8.`,
    );
  }
  return text.replaceAll('\r\n', '\n');
}
