/** The definitions in a file that belong to a symbol without lying inside its lines. */
import path from 'node:path';
import { lazy } from '../base/collections';
import type { CodeIndex } from '../code/codeIndex';
import type { Definition } from '../code/parsedFile';
import { readSource } from './symbolCache';
import { sourceTextOf } from './symbols/locateSymbol';
import { escapePattern, type SourceText } from './symbols/sourceText';
import type { LineRange } from './symbols/symbolLocation';

const FACTORY_NAME = /^_?(get|create|make|build|new)/i;
const MAX_FACTORY_LINES = 30;

const rangesByIndex = new WeakMap<CodeIndex, Map<string, LineRange[]>>();

/**
 * As `withRelatedDefinitions`, and with what hands out a class under another name, such as `store = OrderStore()`
 * or `get_store()`. Other files import those, and not the class.
 */
export function withInstances(index: CodeIndex, file: string, range: LineRange): LineRange[] {
  const known = rangesByIndex.get(index) ?? new Map<string, LineRange[]>();
  rangesByIndex.set(index, known);
  const key = `${file}:${range.line}-${range.endLine}`;
  const ranges = known.get(key) ?? findInstances(index, file, range);
  known.set(key, ranges);
  return ranges;
}

/** For a member, what other files import to reach it: the outermost definition around it, and its instances. */
export function holdersOf(index: CodeIndex, file: string, range: LineRange): LineRange[] {
  const definitions = index.file(file)?.definitions ?? [];
  const [ownerName, memberName] = definitionAt(definitions, range)?.name.split('.') ?? [];
  const owner = memberName === undefined ? undefined : definitions.find(({ name }) => name === ownerName);
  return owner ? withInstances(index, file, owner) : [];
}

/** Returns undefined if the file cannot be read. */
export function indexedText({ root }: CodeIndex, file: string): SourceText | undefined {
  const text = readSource(path.join(root, file), [root]);
  return typeof text === 'string' ? sourceTextOf(file, text) : undefined;
}

export function definitionAt(definitions: readonly Definition[], range: LineRange): Definition | undefined {
  return definitions.find(({ line, endLine }) => line === range.line && endLine === range.endLine);
}

function findInstances(index: CodeIndex, file: string, range: LineRange): LineRange[] {
  const definitions = index.file(file)?.definitions ?? [];
  const own = definitionAt(definitions, range);
  const text = lazy(() => indexedText(index, file));
  const handsOut = (holder: Definition, type: Definition) => {
    const isFactory =
      holder.kind === 'function' &&
      FACTORY_NAME.test(holder.name) &&
      holder.endLine - holder.line < MAX_FACTORY_LINES;
    if (
      !['class', 'struct'].includes(type.kind) ||
      holder.name.includes('.') ||
      !(isFactory || holder.kind === 'variable')
    )
      return false;
    const construction = new RegExp(`(=|\\breturn|=>)\\s*(new |&)?${escapePattern(type.name)}\\s*[({<]`);
    return (
      text()?.findInCode(construction, isFactory ? holder : { line: holder.line, endLine: holder.line }) !==
      undefined
    );
  };
  // A factory that is the element's own symbol is no more than itself.
  const related = own
    ? definitions.filter((other) => handsOut(other, own) || (own.kind === 'variable' && handsOut(own, other)))
    : [];
  const ranges = [range, ...related].flatMap((each) => withRelatedDefinitions(definitions, each));
  return [...new Map(ranges.map((each) => [each.line, each])).values()].sort((a, b) => a.line - b.line);
}

/** `export const chatService = new ChatService()` is one line, and the element is the class as well. */
export function withRelatedDefinitions(definitions: readonly Definition[], range: LineRange): LineRange[] {
  const own = definitionAt(definitions, range);
  if (!own) return [{ line: range.line, endLine: range.endLine }];
  const fold = (name: string) => name.toLowerCase().replaceAll('_', '');
  const isPair = (a: string, b: string) => a === 'variable' && b === 'class';
  const related = definitions.filter(
    (other) =>
      other === own ||
      (fold(other.name) === fold(own.name) &&
        (isPair(own.kind, other.kind) || isPair(other.kind, own.kind))) ||
      // In Go and Rust a type's methods lie outside its own lines.
      (other.name.startsWith(`${own.name}.`) && (other.line > own.endLine || other.line < own.line)),
  );
  return related.map(({ startLine, line, endLine }) => ({ line: startLine ?? line, endLine }));
}
