/** Finds a key path in a JSON or YAML file. */
import { isRecord } from '../../base/collections';
import { textOf, type Node } from '../../model/syntax/node';
import { parseFile } from '../../model/syntax/parse';
import { locatePhrase, locateRoute, ROUTE_METHODS, routePattern } from './locateInText';
import { nearestName } from './nearestName';
import { wholeWord, type SourceText } from './sourceText';
import {
  foundAsText,
  unverifiedAt,
  type FoundSymbol,
  type NearestSymbol,
  type SymbolLocation,
} from './symbolLocation';
import { shapeOf } from './symbolShape';

interface KeyedNode {
  node: Node;
  /** The keys from the top of the file down to the node. */
  keys: readonly string[];
}

/** How far a key path could be followed. `rest` is empty if it was followed to its end. */
interface Descent {
  node: Node;
  rest: string;
}

export interface DataFile {
  roots: readonly Node[];
  /** The shallowest first. */
  nodes: readonly KeyedNode[];
  isDamaged: boolean;
}

const MAX_NODES = 200_000;
/** The keys by which an item of a list is known. */
const NAMING_KEYS = new Set(['name', 'id', 'key']);

export function isDataFile(file: string): boolean {
  return /\.(jsonc?|ya?ml)$/i.test(file);
}

export function parseData({ file, text }: SourceText): DataFile {
  const { roots, problems } = parseFile(file.replace(/\.jsonc$/i, '.json'), Buffer.from(text));
  const nodes: KeyedNode[] = roots.map((node) => ({ node, keys: [] }));
  // The list grows as it is read.
  for (const { node, keys } of nodes) {
    if (nodes.length > MAX_NODES) break;
    for (const [index, child] of node.children.entries())
      nodes.push({ node: child, keys: [...keys, child.key || String(index)] });
  }
  const isDamaged = nodes.length > MAX_NODES || problems.some(({ kind }) => kind === 'unreadable');
  return { roots, nodes, isDamaged };
}

export function locateInData(source: SourceText, data: DataFile, symbol: string): SymbolLocation {
  const keyPath = normalizeKeyPath(symbol);
  // A path need not start at the top, but one that does is not sought elsewhere.
  const descent =
    furthestDescent(data.roots, keyPath) ??
    furthestDescent(
      data.nodes.map(({ node }) => node),
      keyPath,
    );
  if (descent?.rest === '') return foundAsKey(descent.node);
  const value = data.nodes.find(({ node }) => textOf(node.value) === symbol);
  if (value) return foundAsText(value.node.line, value.node.endLine);

  const shape = shapeOf(symbol);
  if (shape.kind === 'route') {
    const pattern = routePattern(shape.route);
    const item = data.nodes.find(({ node }) => pattern.exec(node.key)?.[0] === node.key)?.node;
    if (!item) return locateRoute(source, shape.route, shape.method);
    return locateOperation(item, shape.method);
  }
  if (shape.kind === 'phrase' && !descent) return locatePhrase(source, symbol);
  if (data.isDamaged) return locateInDamagedFile(source, keyPath);
  if (descent) return partialKeyPath(data, keyPath, descent);

  const line = source.findInCode(wholeWord(symbol));
  if (line !== undefined) return unverifiedAt(line, `It is no key, though line ${line} mentions it.`);
  const nearest = movedKey(data, keyPath.split('.').slice(1).join('.')) ?? similarKey(data.nodes, keyPath);
  return { outcome: 'gone', reason: 'The file has no such key.', ...(nearest && { nearest }) };
}

/** `$.a.b`, `a["b"]`, `a[0]` and the JSON pointer `#/a/b` become keys parted by dots. */
function normalizeKeyPath(symbol: string): string {
  if (symbol.startsWith('#/'))
    return symbol.slice(2).replaceAll('/', '.').replaceAll('~1', '/').replaceAll('~0', '~');
  return symbol.replace(/^\$\./, '').replace(/\[(?:(\d+)|["']([^"']+)["'])\]/g, '.$1$2');
}

/** Returns undefined if not even the first key is found under any of `starts`. */
function furthestDescent(starts: readonly Node[], keyPath: string): Descent | undefined {
  let best: Descent | undefined;
  for (const start of starts) {
    const descent = descend(start, keyPath);
    if (descent.rest.length < (best?.rest ?? keyPath).length) best = descent;
  }
  return best;
}

/** A key may itself hold dots, so each key that begins the path is tried. */
function descend(node: Node, keyPath: string): Descent {
  let best: Descent = { node, rest: keyPath };
  for (const [index, child] of node.children.entries()) {
    for (const name of namesOf(child, index)) {
      if (keyPath === name) return { node: child, rest: '' };
      if (!keyPath.startsWith(`${name}.`)) continue;
      const descent = descend(child, keyPath.slice(name.length + 1));
      if (descent.rest.length < best.rest.length) best = descent;
    }
  }
  return best;
}

/** An item of a list goes by its position, its text, its first value or its name. `KEY=value` goes by `KEY` too. */
function namesOf(node: Node, index: number): string[] {
  if (node.key !== '') return [node.key];
  const naming = node.children.filter(({ key }, position) => position === 0 || NAMING_KEYS.has(key));
  const texts = [node, ...naming].flatMap(({ value }) => textOf(value) ?? []);
  return [String(index), ...texts, ...texts.flatMap((text) => /^\w+(?==)/.exec(text) ?? [])];
}

function locateOperation(route: Node, method: string | undefined): SymbolLocation {
  const keys = route.children.map(({ key }) => key.toLowerCase());
  const operation = method === undefined ? undefined : route.children[keys.indexOf(method)];
  if (operation) return foundAsKey(operation);
  const listsMethods = keys.some((key) => ROUTE_METHODS.includes(key)) && !keys.includes('<<');
  if (method === undefined || !ROUTE_METHODS.includes(method) || !listsMethods) return foundAsKey(route);
  const { key, line, endLine } = route;
  const reason = `Only ${key} is there, without ${method.toUpperCase()}.`;
  return { outcome: 'partial', line, endLine, found: key, isGone: true, reason };
}

function foundAsKey({ line, endLine }: Node): FoundSymbol {
  return { outcome: 'found', match: 'key', line, endLine };
}

function partialKeyPath(data: DataFile, keyPath: string, { node, rest }: Descent): SymbolLocation {
  const found = keyPath.slice(0, -rest.length - 1);
  const siblings = node.children.map((child) => ({ node: child, keys: [found, child.key] }));
  const nearest = movedKey(data, rest, found) ?? similarKey(siblings, rest);
  const takesKeysFromElsewhere = isRecord(node.value) && ('<<' in node.value || '$ref' in node.value);
  const isListed = node.children.some(({ value }) => wholeWord(rest).test(textOf(value) ?? ''));
  const isScalar = textOf(node.value) !== undefined;
  return {
    outcome: 'partial',
    line: node.line,
    endLine: node.endLine,
    found,
    isGone: !takesKeysFromElsewhere && !isScalar && !(Array.isArray(node.value) && isListed),
    reason: `Only ${found} is there, without ${rest}.`,
    ...(nearest && { nearest }),
  };
}

/** The one other place that has the key. It is the same thing only under a parent of a like name. */
function movedKey({ nodes }: DataFile, key: string, oldParent = ''): NearestSymbol | undefined {
  const [only, another] = nodes.filter(({ node }) => key !== '' && node.key === key);
  if (!only || another) return undefined;
  const parents = [oldParent, only.keys.slice(0, -1).join('.')];
  const isSame = parents.every((parent) => /^\w*dependencies$/i.test(parent));
  const { line, endLine } = only.node;
  return { name: only.keys.join('.'), line, endLine, likeness: isSame ? 'same' : 'similar' };
}

/** Keys a letter apart, such as the packages `react` and `preact`, are no typos of each other. */
function similarKey(candidates: readonly KeyedNode[], key: string): NearestSymbol | undefined {
  const nearest = nearestName(
    key,
    candidates.map(({ node }) => node.key),
  );
  const match = nearest && candidates.find(({ node }) => node.key === nearest.name);
  if (!match) return undefined;
  const { line, endLine } = match.node;
  return {
    name: match.keys.join('.'),
    line,
    endLine,
    likeness: nearest.likeness === 'same' ? 'same' : 'similar',
  };
}

function locateInDamagedFile(source: SourceText, keyPath: string): SymbolLocation {
  const reason = 'The file could not be parsed in full.';
  const line = source.find(wholeWord(keyPath.split('.').at(-1) ?? keyPath));
  return line === undefined ? { outcome: 'unverified', reason } : unverifiedAt(line, reason);
}
