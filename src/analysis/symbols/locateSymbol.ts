/** Finds a symbol, written as models write it, in the text of one file. It reads nothing from the disk. */
import { lazy } from '../../base/collections';
import { languageOf } from '../../code/languages';
import { parseFile } from '../../code/parseFile';
import type { ParsedFile } from '../../code/parsedFile';
import { locateInCode } from './locateInCode';
import { isDataFile, locateInData, parseData } from './locateInData';
import { locateDottedName, locatePhrase, locateRoute, locateWord } from './locateInText';
import { SourceText } from './sourceText';
import type { LineRange, SymbolLocation } from './symbolLocation';
import { shapeOf } from './symbolShape';

export type { LineRange, SymbolLocation } from './symbolLocation';

export type SymbolLocator = (symbol: string) => SymbolLocation;

const MAX_SYMBOL_LENGTH = 500;

/** Parses the text once, for any number of symbols. `file` chooses the language. */
export async function symbolLocator(file: string, text: string): Promise<SymbolLocator> {
  const source = sourceTextOf(file, text);
  return locatorOf(source, await parseFile(file, source.text));
}

export async function locateSymbol(file: string, text: string, symbol: string): Promise<SymbolLocation> {
  const locate = await symbolLocator(file, text);
  return locate(symbol);
}

/** Where to point for a symbol: at itself, at its first parts, or at a mention that may be it. */
export function rangeOf(location: SymbolLocation): LineRange | undefined {
  if (location.outcome === 'gone') return undefined;
  const { line, endLine } = location;
  return line === undefined || endLine === undefined ? undefined : { line, endLine };
}

/** Lines are counted as an editor counts them, whatever ends them. */
export function sourceTextOf(file: string, text: string): SourceText {
  return new SourceText(
    file,
    text
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n')
      .normalize(),
  );
}

/** `parsed` is undefined for a file in no language that DrBot parses. */
export function locatorOf(source: SourceText, parsed: ParsedFile | undefined): SymbolLocator {
  const data = lazy(() => parseData(source));
  return (written) => {
    const symbol = written.trim().normalize();
    if (symbol === '' || symbol.length > MAX_SYMBOL_LENGTH)
      return { outcome: 'unverified', reason: 'It is empty, or too long to be a symbol.' };
    if (isDataFile(source.file)) return locateInData(source, data(), symbol);
    const shape = shapeOf(symbol);
    if (shape.kind === 'route') return locateRoute(source, shape.route, shape.method);
    if (shape.kind === 'phrase') return locatePhrase(source, symbol);
    if (shape.kind === 'word') return locateWord(source, symbol);
    if (parsed) return locateInCode(source, parsed, shape.parts);
    const asWritten = locateWord(source, symbol);
    return asWritten.outcome === 'found' ? asWritten : locateDottedName(source, shape.parts);
  };
}

/** Whether a line plainly declares the symbol. It then would be found, so its existence needs no parser. */
export function isPlainlyDeclared(source: SourceText, symbol: string): boolean {
  return languageOf(source.file) !== undefined && source.declares(symbol);
}
