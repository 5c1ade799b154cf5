/** Reads one element, whichever of DR's shapes it has. */
import { isUuid } from '../../base/uuid';
import { isRecord } from '../../base/collections';
import { canonicalLayer, isDottedId, layerPrefix } from '../layers';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { AcceptedGap, Element } from '../types';
import { readInlineValues } from './inlineValues';
import { foldKey, memberLike, proseOf, textLike, type ReportInvalid } from './keys';
import { readSourceHints, readSources, reportSpareReferences } from './sourceReference';

export interface ElementOrigin {
  file: string;
  layer: string;
  report: ReportInvalid;
  /** What a changeset or an OpenAPI document calls the element. */
  id?: string;
  /** The type that the element's place in its file implies. */
  type?: string;
  /** The JSON layout, where `references` and `relationships` are declared links. */
  holdsRows?: boolean;
}

/** Top-level keys that say what an element is, and so never link to another. */
export const IDENTITY_KEYS: ReadonlySet<string> = new Set([
  ...['id', 'path', 'name', 'type', 'layer', 'layer_id', 'spec_node_id'],
  ...['description', 'documentation', 'metadata', 'source_reference', 'sourceReference'],
]);
/** The folded keys that hold an element's id. */
export const ID_KEYS = ['id', 'elementid', 'identifier'];
const FOLDED_IDENTITY_KEYS: ReadonlySet<string> = new Set([...IDENTITY_KEYS].map(foldKey));
const DESCRIPTION_KEYS = ['description', 'documentation', 'desc', 'summary'];
const NONE: readonly never[] = [];

export function readElement(node: Node, data: Record<string, unknown>, origin: ElementOrigin): Element {
  const writtenId = textOf(data.id) ?? scalarMember(node, ID_KEYS, origin.report);
  const uuid = [writtenId, textOf(data.uuid)].find((text) => text !== undefined && isUuid(text));
  const name = textOf(data.name) ?? scalarMember(node, ['name'], origin.report);
  const id =
    dottedPath(node, data, origin.layer) ??
    field(data.properties, '__elementId__') ??
    (writtenId === uuid ? undefined : writtenId) ??
    origin.id ??
    (isDottedId(node.key, origin.layer) ? node.key : undefined) ??
    uuid ??
    `${origin.layer}.${node.key || (name ?? `line-${node.line}`)}`;
  const rest = node.children.filter(
    ({ key }) => !IDENTITY_KEYS.has(key) && !FOLDED_IDENTITY_KEYS.has(foldKey(key)),
  );
  const element: Element = {
    id,
    uuid,
    name: name ?? (node.key || (textLike(node, 'title', 'summary') ?? id)),
    layer: origin.layer,
    type: textOf(data.type) ?? textLike(node, 'type') ?? impliedType(id, origin),
    file: origin.file,
    line: origin.holdsRows ? (member(node, 'id') ?? node).line : node.line,
    endLine: node.endLine,
    description: textOf(data.description) ?? descriptionOf(node),
    updatedAt:
      field(data.metadata, 'updated_at') ?? field(data.metadata, 'created_at') ?? textOf(data.updated_at),
    sources: readSources(node, origin.report),
    sourceHints: rest.length > 0 ? readSourceHints(rest) : NONE,
    inlineValues: rest.length > 0 ? readInlineValues(rest, [id, uuid, name, node.key], origin) : NONE,
    data,
  };
  if (rest.length === 0) return element;
  reportSpareReferences(rest, element.sources, origin.report);
  const gaps = rest.find(({ key }) => foldKey(key) === 'acceptedgaps');
  return gaps ? { ...element, acceptedGaps: readAcceptedGaps(gaps, origin.report) } : element;
}

function field(value: unknown, key: string): string | undefined {
  return isRecord(value) ? textOf(value[key]) : undefined;
}

/** A list of one counts as its item, and any other list or mapping is reported. */
function scalarMember(node: Node, keys: readonly string[], report: ReportInvalid): string | undefined {
  const found = memberLike(node, ...keys);
  const items = itemsOf(found);
  const text = items.length === 1 ? textOf(items[0]?.value) : undefined;
  if (found && text === undefined && found.children.length > 0) {
    report(
      found.line,
      `"${found.key}" must be one piece of text, so it is left out. Put it on one line, in quotes.`,
    );
  }
  return text;
}

function descriptionOf(node: Node): string {
  for (const key of DESCRIPTION_KEYS) {
    const text = proseOf(memberLike(node, key));
    if (text !== undefined) return text;
  }
  return '';
}

/** In flat models `path` is often a URL path or a file's name, and is no id. */
function dottedPath(node: Node, data: Record<string, unknown>, layer: string): string | undefined {
  const path = textOf(data.path) ?? textLike(node, 'path');
  if (path === undefined) return undefined;
  return isDottedId(path, layer) || ('spec_node_id' in data && layerPrefix(path) !== undefined)
    ? path
    : undefined;
}

/** The Python CLI named each file after its type, plus an `s`. */
function impliedType(id: string, { file, type }: ElementOrigin): string {
  const fromId = layerPrefix(id.toLowerCase()) === undefined ? undefined : id.split('.')[1];
  return fromId ?? type ?? file.slice(file.lastIndexOf('/') + 1).replace(/s?\.\w+$/, '');
}

function readAcceptedGaps(list: Node, report: ReportInvalid): AcceptedGap[] {
  return itemsOf(list).flatMap((item) => {
    const otherType = textLike(item, 'otherspecnodeid', 'othertype');
    const predicate = textLike(item, 'predicate');
    if (otherType === undefined || predicate === undefined) {
      report(
        item.line,
        'This accepted gap has no predicate or no other_spec_node_id, so it is left out. Complete it.',
      );
      return [];
    }
    const direction = textLike(item, 'direction') ?? 'incoming';
    if (!/^(in|out)/i.test(direction)) {
      report(
        item.line,
        `"${direction}" is no direction, so this accepted gap is left out. Use incoming or outgoing.`,
      );
      return [];
    }
    return {
      direction: /^out/i.test(direction) ? 'outgoing' : 'incoming',
      predicate,
      otherType,
      otherLayer: canonicalLayer(otherType.split('.')[0] ?? ''),
      reason: proseOf(memberLike(item, 'reason')) ?? '',
    };
  });
}
