/** Reads one element, whichever of DR's shapes it has. */
import { isRecord } from '../../base/collections';
import { isBuiltInLayer, layerPrefix } from '../layers';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { Element, InlineValue, SourceLocation } from '../types';

export interface ElementOrigin {
  file: string;
  layer: string;
  /** What a changeset calls the element. */
  id?: string;
  /** The JSON layout, where `references` and `relationships` are declared links. */
  holdsRows?: boolean;
}

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Top-level keys that say what an element is, and so never link to another. */
export const IDENTITY_KEYS: ReadonlySet<string> = new Set([
  ...['id', 'path', 'name', 'type', 'layer', 'layer_id', 'spec_node_id'],
  ...['description', 'documentation', 'metadata', 'source_reference', 'sourceReference'],
]);
const HINT_KEY = /^(x-)?(source[-_]?files?|files?|location|file[-_]?path)$/i;
const NONE: readonly never[] = [];
const MAX_ID_LENGTH = 1000;

export function readElement(node: Node, data: Record<string, unknown>, origin: ElementOrigin): Element {
  const written = textOf(data.id);
  const uuid = written !== undefined && UUID.test(written) ? written : undefined;
  const name = textOf(data.name);
  const id =
    dottedPath(data, origin.layer) ??
    field(data.properties, '__elementId__') ??
    (uuid && origin.id) ??
    written ??
    origin.id ??
    `${origin.layer}.${node.key || (name ?? `line-${node.line}`)}`;
  const rest = node.children.filter((child) => !IDENTITY_KEYS.has(child.key));
  return {
    id,
    uuid,
    name: name ?? (node.key || id),
    layer: origin.layer,
    type: textOf(data.type) ?? impliedType(id, origin.file),
    file: origin.file,
    line: origin.holdsRows ? (member(node, 'id') ?? node).line : node.line,
    endLine: node.endLine,
    description: textOf(data.description) ?? textOf(data.documentation) ?? '',
    updatedAt:
      field(data.metadata, 'updated_at') ?? field(data.metadata, 'created_at') ?? textOf(data.updated_at),
    sources: readSources(node),
    sourceHints: rest.length > 0 ? readHints(rest) : NONE,
    inlineValues: rest.length > 0 ? readInlineValues(rest, origin) : NONE,
    data,
  };
}

function field(value: unknown, key: string): string | undefined {
  return isRecord(value) ? textOf(value[key]) : undefined;
}

/** In flat models `path` is often a URL path or a file's name, and is no id. */
function dottedPath(data: Record<string, unknown>, layer: string): string | undefined {
  const path = textOf(data.path);
  const prefix = path === undefined ? undefined : layerPrefix(path);
  return prefix !== undefined && (prefix === layer || isBuiltInLayer(prefix) || 'spec_node_id' in data)
    ? path
    : undefined;
}

/** The Python CLI named each file after its type, plus an `s`. */
function impliedType(id: string, file: string): string {
  const fromId = layerPrefix(id) === undefined ? undefined : id.split('.')[1];
  return fromId ?? file.slice(file.lastIndexOf('/') + 1).replace(/s?\.\w+$/, '');
}

function readSources(node: Node): readonly SourceLocation[] {
  const nested = (key: string) => member(member(member(node, key), 'source'), 'reference');
  // A staged update keeps the old `source_reference` and puts the new one beside it in camel case.
  const reference =
    member(node, 'sourceReference') ??
    member(node, 'source_reference') ??
    nested('properties') ??
    nested('attributes');
  const sources: SourceLocation[] = [];
  for (const item of itemsOf(member(reference, 'locations'))) {
    const named = member(item, 'file') ?? item;
    const file = textOf(named.value);
    const symbol = field(item.value, 'symbol');
    if (file !== undefined)
      sources.push(symbol === undefined ? { file, line: named.line } : { file, symbol, line: named.line });
  }
  return sources;
}

function readHints(members: readonly Node[]): SourceLocation[] {
  return members
    .filter(({ key }) => HINT_KEY.test(key))
    .flatMap(itemsOf)
    .flatMap(({ value, line }) =>
      typeof value === 'string' && /^[^\s:]+$/.test(value) && /[/.]/.test(value)
        ? [{ file: value, line }]
        : [],
    );
}

function readInlineValues(members: readonly Node[], { holdsRows }: ElementOrigin): InlineValue[] {
  const inlineValues: InlineValue[] = [];
  const visit = (node: Node, enclosing: string): void => {
    if (node.key === '__elementId__' || node.key === 'locations') return;
    const key = node.key === '' || node.key === 'id' ? enclosing : node.key;
    if (typeof node.value !== 'string') for (const child of node.children) visit(child, key);
    else if (node.value.length <= MAX_ID_LENGTH)
      inlineValues.push({ key, value: node.value.trim(), line: node.line });
  };
  for (const node of members) {
    if (!holdsRows || (node.key !== 'references' && node.key !== 'relationships')) visit(node, '');
  }
  return inlineValues;
}
