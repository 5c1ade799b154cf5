/** Edits, removes and adds the entries of a model file: its elements, links or changes. Only an edited entry is parsed. */
import { isMap, isSeq, parseDocument } from 'yaml';
import type { Splice, TextFile } from './textFile';
import { collectionSplices } from './yamlSplices';
import { blockText } from './yamlText';

/** Where the reader found an entry. */
export interface EntryPlace {
  line: number;
  endLine?: number;
}

interface EntryRange {
  start: number;
  end: number;
  column: number;
  isListItem: boolean;
}

const BLANK = /^\s*$/;
const COMMENT = /^\s*#/;
const DASH = /^\s*-(\s|$)/;
const LONE_DASH = /^\s*-\s*(#.*)?\s*$/;
/** What a file or key holds in place of entries when it has none. */
const EMPTY_COLLECTION = /^(?:\[\s*\]|\{\s*\}|null|~)[ \t]*(?:\r?\n|$)/m;

/** Changes an entry's value from `before` to `after`. */
export function editEntry(file: TextFile, place: EntryPlace, before: unknown, after: unknown): void {
  const { start, end } = entryAt(file, place);
  const text = file.text.slice(start, end);
  const root = parseYaml(text);
  let node: unknown = root;
  if (isSeq(root)) node = root.items[0];
  else if (isMap(root) && root.items.length === 1) node = root.items[0]?.value;
  replaceAll(file, start, collectionSplices(text, node, before, after));
}

/** Changes the value of a file that is one mapping, such as a manifest. */
export function editDocument(file: TextFile, edit: (value: unknown) => unknown): void {
  const root = parseYaml(file.text);
  const before: unknown = parseDocument(file.text, { uniqueKeys: false }).toJS();
  replaceAll(file, 0, collectionSplices(file.text, root, before, edit(before)));
}

/** Comments above the entry stay. */
export function removeEntry(file: TextFile, place: EntryPlace): void {
  const { start, end } = entryAt(file, place);
  file.replace({ start, end, text: '' });
}

/** Adds an entry after `last`, in the same shape and at the same indentation. Without a `key` it is an item of a list. */
export function appendEntry(
  file: TextFile,
  last: EntryPlace | undefined,
  value: unknown,
  key?: string,
): void {
  const entry = last && entryAt(file, last);
  const isListItem = key === undefined || entry?.isListItem === true;
  const lines = blockText(isListItem ? [value] : { [key]: value }, entry?.column ?? 0);
  file.insertLines(entry?.end ?? file.text.length, lines);
}

/** Makes room for the first entries of a file that has none. */
export function removeEmptyCollection(file: TextFile): void {
  const match = EMPTY_COLLECTION.exec(file.text);
  if (match) file.replace({ start: match.index, end: match.index + match[0].length, text: '' });
}

/** True if the element at this place is the whole file, and not an entry of it. */
export function isWholeFile(file: TextFile, place: EntryPlace): boolean {
  const { start, end } = entryAt(file, place);
  const root = parseYaml(file.text.slice(start, end));
  return isMap(root) && root.items.length > 1;
}

function parseYaml(text: string): unknown {
  return parseDocument(text, { keepSourceTokens: true, uniqueKeys: false }).contents;
}

function replaceAll(file: TextFile, offset: number, splices: readonly Splice[] | undefined): void {
  for (const { start, end, text } of splices ?? [])
    file.replace({ start: offset + start, end: offset + end, text });
}

/** An entry is its first line, and the lines after it that are indented further or that the reader counted in. */
function entryAt(file: TextFile, { line, endLine = line }: EntryPlace): EntryRange {
  const isAfterDash = line > 1 && !DASH.test(file.line(line)) && LONE_DASH.test(file.line(line - 1));
  const first = isAfterDash ? line - 1 : line;
  const column = file.line(first).search(/\S/);
  let last = line;
  for (let next = line + 1; next <= file.lineCount; next++) {
    const text = file.line(next);
    const isIndented = text.search(/\S/) > column;
    if (BLANK.test(text) || (COMMENT.test(text) && !isIndented)) continue;
    if (!isIndented && next > endLine) break;
    last = next;
  }
  const isListItem = DASH.test(file.line(first));
  return { start: file.offsetOf(first), end: file.offsetOf(last + 1), column, isListItem };
}
