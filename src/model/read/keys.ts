/** Finds the members of a mapping however a person spelt their keys. */
import { isRecord } from '../../base/collections';
import { member, textOf, type Node } from '../syntax/node';

/** Reports something that is not understood, at a line of the file being read. */
export type ReportInvalid = (line: number, message: string) => void;

const MAX_FOLDED_KEYS = 5000;
const foldedKeys = new Map<string, string>();

/** `Source-Reference`, `source_reference` and `sourceReference` are all `sourcereference`. */
export function foldKey(key: string): string {
  // Most keys of a file are ids, which no known key resembles.
  if (key.includes('.')) return key;
  let folded = foldedKeys.get(key);
  if (folded === undefined) {
    folded = key.toLowerCase().replace(/[\s_-]/g, '');
    if (foldedKeys.size < MAX_FOLDED_KEYS) foldedKeys.set(key, folded);
  }
  return folded;
}

/** The member with the first of these folded keys that the mapping has. An exact spelling wins. */
export function memberLike(node: Node | undefined, ...keys: string[]): Node | undefined {
  if (!isRecord(node?.value)) return undefined;
  for (const key of keys) {
    const found = member(node, key) ?? node.children.findLast((child) => foldKey(child.key) === key);
    if (found) return found;
  }
  return undefined;
}

/** The text of the first of these folded keys that holds a scalar. */
export function textLike(node: Node | undefined, ...keys: string[]): string | undefined {
  for (const key of keys) {
    const text = textOf(memberLike(node, key)?.value);
    if (text !== undefined) return text;
  }
  return undefined;
}

/** Text that may have been typed as a list, or with a colon that made it a mapping. */
export function proseOf(node: Node | undefined): string | undefined {
  if (!node || node.children.length === 0) return textOf(node?.value);
  const lines = node.children.flatMap((child) => {
    const text = proseOf(child);
    return child.key === '' ? (text ?? []) : `${child.key}: ${text ?? ''}`.trimEnd();
  });
  return lines.join('\n') || undefined;
}
