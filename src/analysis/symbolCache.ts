/** Looks symbols up in files on disk, and keeps the answers for as long as a file's stamp stays the same. */
import path from 'node:path';
import { decodeText, NOT_UTF8 } from '../base/decodeText';
import type { CodeIndex } from '../code/codeIndex';
import { MAX_SOURCE_BYTES } from '../code/fileKinds';
import { parseFile } from '../code/parseFile';
import { diskFiles, isRecent, type FileInfo } from '../workspace/loading/fileSource';
import { isInside, realPath, relativePath } from '../workspace/location';
import { isPlainlyDeclared, locatorOf, sourceTextOf } from './symbols/locateSymbol';
import type { SymbolLocation } from './symbols/symbolLocation';

/** `declared`: the symbol is there, and the file was not parsed to find its range. */
export type SymbolAnswer = SymbolLocation | 'declared';

export interface LookUpOptions {
  /** A file is read only if it really lies inside one of these. */
  bases: readonly string[];
  /** When false, the parser, which takes longer to load than most queries take to run, is used only for a symbol in doubt. */
  needsRanges: boolean;
  index?: CodeIndex;
}

interface CachedFile {
  stamp: string;
  answers: Map<string, SymbolAnswer>;
}

const MAX_CACHED_FILES = 50_000;
/** A file that changed this recently may have changed since the request got its index. */
const MAX_REQUEST_MS = 60_000;
const cachedFiles = new Map<string, CachedFile>();

/** `file` is absolute. */
export async function lookUpSymbols(
  file: string,
  symbols: readonly string[],
  { bases, needsRanges, index }: LookUpOptions,
): Promise<ReadonlyMap<string, SymbolAnswer>> {
  const info = diskFiles.stat(file);
  const answers = cachedAnswers(file, info);
  const isOpen = (symbol: string) =>
    !answers.has(symbol) || (needsRanges && answers.get(symbol) === 'declared');
  if (!symbols.some(isOpen)) return answers;

  const content = readSource(file, bases, info);
  if (typeof content !== 'string') {
    return new Map(symbols.map((symbol) => [symbol, { outcome: 'unverified', reason: content.failure }]));
  }
  const source = sourceTextOf(file, content);
  for (const symbol of needsRanges ? [] : symbols.filter(isOpen)) {
    if (isPlainlyDeclared(source, symbol)) answers.set(symbol, 'declared');
  }
  if (!symbols.some(isOpen)) return answers;
  const isSettled = info !== undefined && Date.now() - info.changedAt > MAX_REQUEST_MS;
  const indexed = index && isSettled ? index.file(relativePath(index.root, file)) : undefined;
  const locate = locatorOf(source, indexed ?? (await parseFile(file, source.text)));
  for (const symbol of symbols) answers.set(symbol, locate(symbol));
  return answers;
}

/** The text of a source file, or a sentence that says why it was not read. */
export function readSource(
  file: string,
  bases: readonly string[],
  info = diskFiles.stat(file),
): string | { failure: string } {
  if (info?.isFolder) return { failure: 'The path is a folder, so the symbol was not looked for.' };
  if (info && info.size > MAX_SOURCE_BYTES)
    return { failure: 'The file is larger than 2 MB, which is the limit.' };
  const real = realPath(file);
  if (!bases.some((base) => real.startsWith(base + path.sep) || isInside(realPath(base), real)))
    return { failure: 'The path is a link to outside the repository, which is not followed.' };
  const content = diskFiles.read(file);
  if ('failure' in content) return content;
  return decodeText(content) ?? { failure: `The file ${NOT_UTF8}.` };
}

/** Nothing is kept of a file so new that another write could leave its stamp unchanged. */
function cachedAnswers(file: string, info: FileInfo | undefined): Map<string, SymbolAnswer> {
  const cached = cachedFiles.get(file);
  if (cached && cached.stamp === info?.stamp) return cached.answers;
  const answers = new Map<string, SymbolAnswer>();
  if (cachedFiles.size >= MAX_CACHED_FILES) cachedFiles.clear();
  if (info && !isRecent(info)) cachedFiles.set(file, { stamp: info.stamp, answers });
  return answers;
}
