/** Reads the strings inside an element, any of which may be a link to another. */
import { isRecord } from '../../base/collections';
import { canonicalId, isDottedId } from '../layers';
import { textOf, type Node } from '../syntax/node';
import type { InlineValue } from '../types';
import type { ReportInvalid } from './keys';

export const ID_SEPARATOR = /[,;\s]+/;
const MAX_ID_LENGTH = 1000;
const FOREIGN_ROW =
  'This relationship starts at another element, so it is left out. Move it to relationships.yaml, with its source, predicate and target.';

/** `ownNames` are what the element itself may be called. With `holdsRows`, its lists of links are read elsewhere. */
export function readInlineValues(
  members: readonly Node[],
  ownNames: readonly (string | undefined)[],
  { holdsRows, report }: { holdsRows?: boolean; report: ReportInvalid },
): InlineValue[] {
  const values: InlineValue[] = [];
  const visit = (node: Node, enclosingKey: string, predicate?: string, isLink = false): void => {
    if (node.key === '__elementId__' || node.key === 'locations' || node.key === 'accepted_gaps') return;
    let key = node.key === '' || node.key === 'id' ? enclosingKey : node.key;
    if (key === 'target' && predicate !== undefined) key = predicate;
    if (typeof node.value !== 'string') {
      const ownPredicate = predicateOf(node.value, key);
      for (const child of node.children) visit(child, key, ownPredicate, isLink && child.key === '');
    } else if (node.value.length <= MAX_ID_LENGTH) {
      for (const value of splitIds(node.value.trim()))
        values.push({ key, value, line: node.line, ...(isLink && { isLink }) });
    }
  };
  const visitRow = (row: Node): void => {
    const predicate = predicateOf(row.value, 'relationships');
    if (startsElsewhere(row, ownNames)) report(row.line, FOREIGN_ROW);
    else if (predicate === undefined) visit(row, 'relationships');
    else for (const part of row.children) visit(part, 'relationships', predicate, part.key === 'target');
  };
  for (const node of members) {
    if (holdsRows && (node.key === 'references' || node.key === 'relationships')) continue;
    if (node.key === 'relationships' && Array.isArray(node.value)) node.children.forEach(visitRow);
    else visit(node, '');
  }
  return values;
}

/** Beside a target, a `source` that is no id may say where the fact came from. */
function startsElsewhere({ value }: Node, ownNames: readonly (string | undefined)[]): boolean {
  if (!isRecord(value)) return false;
  const source = textOf(value.source);
  if (source === undefined || ('target' in value && !isDottedId(source, ''))) return false;
  const fold = (name: string) => canonicalId(name.toLowerCase());
  return !ownNames.some((name) => name !== undefined && fold(name) === fold(source));
}

/** Several ids in one text, parted by commas, semicolons or spaces. Any other text stays whole. */
export function splitIds(text: string): string[] {
  if (!/^[\w-]+\.\S+[,;\s]/.test(text)) return [text];
  const parts = text.split(ID_SEPARATOR).filter(Boolean);
  return parts.every((part) => isDottedId(part, '')) ? parts : [text];
}

/** A mapping such as `{ predicate: serves, target: … }` names its link better than the key `target` does. */
export function predicateOf(value: unknown, key: string): string | undefined {
  if (!isRecord(value) || !('target' in value)) return undefined;
  const isLinkList = key === 'relationships' || key === 'references' || key === 'links';
  return textOf(value.predicate) ?? (isLinkList ? textOf(value.type) : undefined);
}
