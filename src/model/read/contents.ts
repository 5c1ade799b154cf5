/** Reads the files that hold elements and relationships. */
import { isRecord } from '../../base/collections';
import { isDottedId } from '../layers';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { Element, Problem, Row } from '../types';
import { ID_KEYS, readElement, type ElementOrigin } from './element';
import { foldKey, memberLike, textLike } from './keys';
import { isApiDocument, readApiDocument } from './openApi';
import { hasBothEnds, hasRowKey, readRows } from './rows';

export interface Contents {
  readonly elements: readonly Element[];
  readonly rows: readonly Row[];
  readonly problems: readonly Problem[];
}

/** The patterns below are for folded keys. These describe a file, beside its entries. */
const HEADER_KEY =
  /^(\$?schema|(spec|schema|cli)?version|layer(id)?|name|title|description|type|author|tags|notes?|metadata|(created|updated|modified|generated)(at|by)?|last(updated|modified))$/;
/** These hold part of one element, and never other elements. */
const ELEMENT_PART_KEY =
  /^(attributes|properties|metadata|relationships|references|links|source(references?)?|acceptedgaps)$/;
const ROWS_KEY = /^(relationships|relations|links)$/;

/** Reads a YAML element file or a JSON layer. */
export function readElementFile(parsed: Parsed, layer: string): Contents {
  const reader = new ElementFileReader(parsed, layer);
  for (const root of parsed.roots) reader.readRoot(root);
  return { elements: reader.elements, rows: reader.rows, problems: parsed.problems };
}

/** Besides DR's one list, people write it under a key, or write several lists under several keys. */
export function readRelationshipFile(parsed: Parsed): Contents {
  const rows: Row[] = [];
  const visit = (node: Node): void => {
    if (node.value === null) return;
    const isGroup =
      Array.isArray(node.value) ||
      (isRecord(node.value) &&
        !('source' in node.value) &&
        !hasRowKey(node) &&
        node.children.every((child) => isHeader(child) || !isScalar(child)));
    if (!isGroup) for (const row of readRows(node, parsed)) rows.push(row);
    else for (const child of node.children) if (!isHeader(child) && !isTemplate(child)) visit(child);
  };
  parsed.roots.forEach(visit);
  return { elements: [], rows, problems: parsed.problems };
}

/** Besides DR's mapping of entries, people write a list, lists or mappings under keys, or one element alone. */
class ElementFileReader {
  readonly elements: Element[] = [];
  readonly rows: Row[] = [];
  private readonly origin: ElementOrigin;

  constructor(
    private readonly parsed: Parsed,
    layer: string,
  ) {
    const report = (line: number, message: string) => parsed.report('invalid', line, message);
    this.origin = { file: parsed.file, layer, report, holdsRows: /\.json$/i.test(parsed.file) };
  }

  readRoot(root: Node): void {
    if (isApiDocument(root)) {
      for (const operation of readApiDocument(root, this.origin)) this.elements.push(operation);
    } else if (!isRecord(root.value) || isLoneElement(root) || isLoneRow(root)) {
      this.readEntry(root);
    } else {
      const isJson = this.origin.holdsRows === true;
      for (const child of root.children) {
        if (isHeader(child) || (isJson && child.key === 'metadata')) continue;
        this.readEntry(child);
      }
    }
  }

  /** `group` is the key of the list or mapping that holds the entry. */
  private readEntry(node: Node, group = ''): void {
    const { key, value } = node;
    if (isTemplate(node)) return;
    if (isRecord(value) && 'spec_node_id' in value) {
      this.readOneElement(node, value, group);
    } else if (Array.isArray(value) || this.isGroup(node)) {
      for (const child of node.children) this.readEntry(child, key || group);
    } else if (!isRecord(value)) {
      const isEmptyGroup =
        value === null && (key === '' || key === 'elements' || ROWS_KEY.test(foldKey(key)));
      if (!isEmptyGroup) this.reportStray(node);
    } else if (this.isRow(node, group)) {
      for (const row of readRows(node, this.parsed)) this.rows.push(row);
    } else {
      this.readOneElement(node, value, group);
    }
  }

  private readOneElement(node: Node, data: Record<string, unknown>, group: string): void {
    const origin =
      group === '' || group === 'elements' ? this.origin : { ...this.origin, type: singular(group) };
    const element = readElement(node, data, origin);
    this.elements.push(element);
    if (!origin.holdsRows) return;
    for (const item of ['references', 'relationships'].flatMap((key) => itemsOf(member(node, key)))) {
      for (const row of readRows(item, this.parsed, element.id)) this.rows.push(row);
    }
  }

  /** A mapping that holds elements, and is not one. */
  private isGroup(node: Node): boolean {
    if (!isRecord(node.value) || hasIdentity(node) || isDottedId(node.key, this.origin.layer)) return false;
    if (node.key === 'elements') return true;
    return (
      node.children.length > 0 && node.children.every((child) => holdsElements(child) || isRowList(child))
    );
  }

  private isRow(node: Node, group: string): boolean {
    if (ROWS_KEY.test(foldKey(group)) && node.key === '' && hasBothEnds(node)) return true;
    if (hasIdentity(node) || isDottedId(node.key, this.origin.layer)) return false;
    return hasBothEnds(node) || (node.key === '' && hasRowKey(node));
  }

  private reportStray({ key, line }: Node): void {
    const what = key === '' ? 'This' : `"${key}"`;
    this.origin.report(
      line,
      `${what} is not an element. Give it fields such as id and name, indented under it, or remove it.`,
    );
  }
}

function singular(noun: string): string {
  return noun.replace(/ies$/, 'y').replace(/(?<=ss)es$|(?<!s)s$/, '');
}

function isScalar({ value }: Node): boolean {
  return textOf(value) !== undefined;
}

function hasIdentity(node: Node): boolean {
  return textLike(node, 'name', 'path', ...ID_KEYS) !== undefined;
}

/** Whether a member is an element, or a list or mapping of them. */
function holdsElements(node: Node): boolean {
  if (ELEMENT_PART_KEY.test(foldKey(node.key)) || node.children.length === 0) return false;
  if (hasIdentity(node) || (isRecord(node.value) && isDottedId(node.key, ''))) return true;
  return node.children.every(holdsElements);
}

function isRowList(node: Node): boolean {
  return Array.isArray(node.value) && node.children.length > 0 && node.children.every(hasBothEnds);
}

function isHeader(node: Node): boolean {
  if (!HEADER_KEY.test(foldKey(node.key))) return false;
  if (Array.isArray(node.value)) return node.children.every(isScalar);
  return (
    !isRecord(node.value) ||
    (node.key === 'metadata' && textLike(node, 'path', 'type', ...ID_KEYS) === undefined)
  );
}

/** A file's heading can have a name too, but then the file also holds elements. */
function isLoneElement(root: Node): boolean {
  const listed = member(root, 'elements');
  if (listed && !isScalar(listed)) return false;
  const hasId = textLike(root, 'path', ...ID_KEYS) !== undefined;
  const hasName = textLike(root, 'name') !== undefined;
  if (hasId && hasName) return true;
  const isSchema = textLike(root, 'title') !== undefined && memberLike(root, 'properties') !== undefined;
  const holdsOthers = root.children.some((child) => holdsElements(child) || isRowList(child));
  if (isSchema) return true;
  if (holdsOthers) return false;
  const body = root.children.filter((child) => !isHeader(child));
  const hasOnlyEmptyLists =
    body.length > 0 && body.every(({ value }) => Array.isArray(value) && value.length === 0);
  return hasId || (hasName && !hasOnlyEmptyLists);
}

function isLoneRow(root: Node): boolean {
  return root.children.some(isScalar) && hasBothEnds(root);
}

/** An entry such as `.defaults` that is there only to carry an anchor. */
function isTemplate({ key, value }: Node): boolean {
  return /^([._]|x-)/.test(key) && !(isRecord(value) && ('id' in value || 'path' in value));
}
