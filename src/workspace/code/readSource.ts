/** Reads and parses one file for the index. It runs in the parser threads, and in the caller's for a few files. */
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { encodingOf } from '../../base/decodeText';
import { errorMessage } from '../../base/errors';
import type { CodeFile, SkipReason } from '../../code/codeIndex';
import { MAX_SOURCE_BYTES, skipReasonOfText } from '../../code/fileKinds';
import { parseFile } from '../../code/parseFile';

export type SourceOutcome = CodeFile | SkipReason;

export async function parseSourceFiles(root: string, files: readonly string[]): Promise<SourceOutcome[]> {
  const outcomes: SourceOutcome[] = [];
  for (const file of files) outcomes.push(await readSource(root, file));
  return outcomes;
}

async function readSource(root: string, file: string): Promise<SourceOutcome> {
  const text = readSourceText(root, file);
  if (text === undefined) return 'unreadable';
  const reason = skipReasonOfText(file, text);
  if (reason) return reason;
  try {
    const parsed = await parseFile(file, text);
    return parsed ? { path: file, ...parsed } : 'unreadable';
  } catch (error) {
    throw new Error(`Parsing ${file} failed (${errorMessage(error)}).`, { cause: error });
  }
}

/** Bytes in a legacy encoding become U+FFFD. They lie in comments and strings, so the structure is unharmed. */
export function readSourceText(root: string, file: string): string | undefined {
  const absolute = path.join(root, file);
  try {
    if (statSync(absolute).size > MAX_SOURCE_BYTES) return undefined;
    const bytes = readFileSync(absolute);
    return new TextDecoder(encodingOf(bytes)).decode(bytes);
  } catch {
    return undefined;
  }
}
