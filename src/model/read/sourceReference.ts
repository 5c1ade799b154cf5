/** Reads the files that an element says implement it, in DR's form and in the shorter ones that people type. */
import { isRecord } from '../../base/collections';
import { splitSourceSpelling } from '../sourcePath';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { SourceLocation } from '../types';
import { foldKey, memberLike, textLike, type ReportInvalid } from './keys';

/** The patterns and lists of keys below are for folded keys. */
const REFERENCE_KEY = /^x?source(references?|refs?)$/;
const FILE_KEY =
  /^((source)?(file|path|location)s?|file(name|path)s?|sources?|folders?|dir|director(y|ies))$/;
const SYMBOL_KEY = /^(symbols?|class|function|method)$/;
/** Keys that say more about a reference and name no file. */
const DETAIL_KEY =
  /^(provenance|repository|repo|url|commit|branch|(start|end)?lines?|line(start|end|number|range)|column|range|description|notes?|comment|reason|role|kind|type|name|language|confidence)$/;
const HINT_KEY = /^(x?(sourcefiles?|files?|location|filepaths?|sourcepaths?|sourcecode|sourcelocations?))$/;
const LIST_OR_MARKUP = /[,;\n`]|\]\(/;
const EXAMPLE = 'Write it as "locations: [{ file: src/a.ts, symbol: A }]".';
const NONE: readonly never[] = [];

export function isReferenceKey(key: string): boolean {
  return REFERENCE_KEY.test(foldKey(key));
}

/** The member of an element that holds its source reference, even a cleared one. */
export function referenceOf(element: Node): Node | undefined {
  // A staged update keeps the old `source_reference` and puts the new one beside it in camel case.
  const usual = member(element, 'sourceReference') ?? member(element, 'source_reference');
  if (usual) return usual;
  for (const holder of [element, member(element, 'properties'), member(element, 'attributes')]) {
    const found =
      member(member(holder, 'source'), 'reference') ??
      holder?.children.find(({ key }) => key === 'source.reference' || isReferenceKey(key));
    if (found) return found;
  }
  return undefined;
}

export function readSources(element: Node, report: ReportInvalid): readonly SourceLocation[] {
  const reference = referenceOf(element);
  return reference ? readLocations(reference, NONE, report) : NONE;
}

/** Only one key holds an element's reference, so a file that only another spelling of that key names would be lost. */
export function reportSpareReferences(
  members: readonly Node[],
  sources: readonly SourceLocation[],
  report: ReportInvalid,
): void {
  for (const node of members) {
    if (!isReferenceKey(node.key)) continue;
    const locations = readLocations(node, NONE, () => undefined);
    if (locations.every(({ file }) => sources.some((source) => source.file === file))) continue;
    report(
      node.line,
      `"${node.key}" is a second source reference, so it is left out. Merge the two under one key.`,
    );
  }
}

/** `symbols` are those that an enclosing mapping gives. */
function readLocations(node: Node, symbols: readonly string[], report: ReportInvalid): SourceLocation[] {
  if (Array.isArray(node.value)) {
    const locations: SourceLocation[] = [];
    for (const item of node.children) {
      for (const location of readLocations(item, symbols, report)) locations.push(location);
    }
    return locations;
  }
  if (isRecord(node.value)) return readMapping(node, symbols, report);
  const text = textOf(node.value);
  if (text === undefined) return [];
  if (typeof node.value === 'boolean') {
    report(node.line, `"${text}" is no file, so this source reference is left out. ${EXAMPLE}`);
    return [];
  }
  if (!LIST_OR_MARKUP.test(text)) return locationsAt(text, symbols, node.line);
  return splitList(text).flatMap((written) => locationsAt(withoutMarkup(written), symbols, node.line));
}

function readMapping(
  node: Node,
  enclosingSymbols: readonly string[],
  report: ReportInvalid,
): SourceLocation[] {
  const ownSymbols: string[] = [];
  for (const child of node.children) {
    if (roleOf(child.key) === 'symbol') ownSymbols.push(...symbolsOf(child, report));
  }
  const symbols = ownSymbols.length > 0 ? ownSymbols : enclosingSymbols;
  const locations: SourceLocation[] = [];
  let isReported = false;
  for (const child of node.children) {
    const role = roleOf(child.key);
    if (role === 'file') {
      locations.push(...readLocations(child, symbols, report));
    } else if (role === 'path') {
      locations.push(...locationsAt(child.key, symbolsOf(child, report), child.line));
    } else if (role === 'unknown') {
      isReported = true;
      report(
        child.line,
        `"${child.key}" is not understood in a source reference, so it is left out. ${EXAMPLE}`,
      );
    }
  }
  if (locations.length === 0 && !isReported && (ownSymbols.length > 0 || needsFile(node))) {
    report(node.line, `This source location names no file, so it is left out. ${EXAMPLE}`);
  }
  return locations;
}

/** A reference may give only its provenance or repository, but an item of a list, a line or a URL stands for a file. */
function needsFile(node: Node): boolean {
  if (textLike(node, 'url', 'line', 'lines', 'startline') !== undefined) return true;
  return node.key === '' && !memberLike(node, 'provenance');
}

/** What a key of a reference holds. A `path` is itself a file's path, and holds its symbols. */
function roleOf(key: string): 'file' | 'symbol' | 'detail' | 'path' | 'unknown' {
  if (key === 'file' || key === 'locations') return 'file';
  if (key === 'symbol') return 'symbol';
  if (key === 'provenance') return 'detail';
  const folded = foldKey(key);
  if (FILE_KEY.test(folded)) return 'file';
  if (SYMBOL_KEY.test(folded)) return 'symbol';
  if (DETAIL_KEY.test(folded)) return 'detail';
  return looksLikePath(key) ? 'path' : 'unknown';
}

function symbolsOf(node: Node, report: ReportInvalid): string[] {
  const only = textOf(node.value);
  if (only !== undefined) return [only];
  return itemsOf(node).flatMap((item) => {
    if (item.children.length > 0) report(item.line, `This symbol is not text, so it is left out. Quote it.`);
    return textOf(item.value) ?? [];
  });
}

function locationsAt(written: string, symbols: readonly string[], line: number): SourceLocation[] {
  const { file, symbol } = splitSourceSpelling(written);
  if (symbols.length > 0) return symbols.map((given) => ({ file, symbol: given, line }));
  return [symbol === undefined ? { file, line } : { file, symbol, isSymbolImplied: true, line }];
}

/** Several paths in one text, on lines of their own or parted by commas or semicolons. */
function splitList(text: string): string[] {
  return text
    .split('\n')
    .flatMap((line) => {
      const parts = line.split(/[,;]\s*/);
      return !line.includes('{') && parts.every(looksLikePath) ? parts : [line];
    })
    .map((part) => part.trim())
    .filter(Boolean);
}

/** The path in Markdown's `` `src/a.ts` `` or `[A](src/a.ts)`. */
function withoutMarkup(written: string): string {
  const [, quoted, linked] = /^(?:`([^`]+)`|\[[^\]]*\]\(([^()\s]+)\))$/.exec(written) ?? [];
  return quoted ?? linked ?? written;
}

function looksLikePath(text: string): boolean {
  return /^\S+$/.test(text) && /[/\\]|\.[a-z]\w*$/i.test(text);
}

/** Reads the ad hoc keys of flat models. They may hold anything, so only what looks like a path counts. */
export function readSourceHints(members: readonly Node[]): readonly SourceLocation[] {
  const hints: SourceLocation[] = [];
  for (const node of members) {
    const key = foldKey(node.key);
    // A requirement's `source` is usually a person or a document, so it takes more to count.
    const isSource = key === 'source' || key === 'sources';
    if (!isSource && !HINT_KEY.test(key)) continue;
    const shape = isSource
      ? /^[^\s:]+[/\\][^\s:]*\.[a-z]\w*(:\d+(-\d+)?)?$/i
      : /^[^\s:]*[/.][^\s:]*(:\d+(-\d+)?)?$/;
    hints.push(...readLocations(node, [], () => undefined).filter(({ file }) => shape.test(file)));
  }
  return hints.length > 0 ? hints : NONE;
}
