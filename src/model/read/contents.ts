/** Reads the files that hold elements and relationships. */
import { isRecord } from '../../base/collections';
import { itemsOf, member, textOf, type Node } from '../syntax/node';
import type { Parsed } from '../syntax/parse';
import type { Element, Problem, Row } from '../types';
import { readElement } from './element';

export interface Contents {
  readonly elements: readonly Element[];
  readonly rows: readonly Row[];
  readonly problems: readonly Problem[];
}

/** Reads a YAML element file or a JSON layer. */
export function readElementFile(parsed: Parsed, layer: string): Contents {
  const origin = { file: parsed.file, layer, holdsRows: /\.json$/i.test(parsed.file) };
  const elements: Element[] = [];
  const rows: Row[] = [];
  for (const node of parsed.roots.flatMap((root) => entriesOf(root, origin.holdsRows))) {
    if (!isRecord(node.value)) {
      const what = node.key === '' ? 'This' : `"${node.key}"`;
      parsed.report(
        'invalid',
        node.line,
        `${what} is not an element. Give it fields such as id and name, indented under it, or remove it.`,
      );
      continue;
    }
    if (isTemplate(node.key, node.value)) continue;
    const element = readElement(node, node.value, origin);
    elements.push(element);
    if (!origin.holdsRows) continue;
    for (const item of ['references', 'relationships'].flatMap((key) => itemsOf(member(node, key)))) {
      const row = readRow(item, parsed, element.id);
      if (row) rows.push(row);
    }
  }
  return { elements, rows, problems: parsed.problems };
}

export function readRelationshipFile(parsed: Parsed): Contents {
  const rows: Row[] = [];
  for (const root of parsed.roots) {
    if (isRecord(root.value) && root.children.length === 0) continue;
    for (const item of itemsOf(member(root, 'relationships') ?? root)) {
      const row = item.value === null ? undefined : readRow(item, parsed);
      if (row) rows.push(row);
    }
  }
  return { elements: [], rows, problems: parsed.problems };
}

function readRow(node: Node, parsed: Parsed, owner?: string): Row | undefined {
  const data = isRecord(node.value) ? node.value : {};
  const source = textOf(data.source) ?? owner;
  const predicate = textOf(data.predicate) ?? textOf(data.type);
  const target = textOf(data.target);
  if (source && predicate && target) return { source, predicate, target, file: parsed.file, line: node.line };
  const missing = Object.entries({ source, predicate, target }).flatMap(([key, value]) =>
    value ? [] : [key],
  );
  parsed.report(
    'invalid',
    node.line,
    `This relationship has no ${missing.join(' or ')}, so it is left out. Complete or remove it.`,
  );
  return undefined;
}

/** Besides DR's mapping of entries, people write a list, a list under `elements`, or one element alone. */
function entriesOf(root: Node, isJson: boolean): readonly Node[] {
  if (!isRecord(root.value)) return itemsOf(root).filter((item) => item.value !== null);
  const listed = member(root, 'elements');
  if (listed && (isJson || !isRecord(listed.value)))
    return isRecord(listed.value) ? listed.children : itemsOf(listed);
  if (textOf(root.value.id) && textOf(root.value.name)) return [root];
  return isJson ? root.children.filter(({ key }) => key !== 'metadata') : root.children;
}

/** An entry such as `.defaults` that is there only to carry an anchor. */
function isTemplate(key: string, data: Record<string, unknown>): boolean {
  return /^([._]|x-)/.test(key) && !('id' in data || 'path' in data);
}
