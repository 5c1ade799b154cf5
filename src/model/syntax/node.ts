/** A parsed value with its position. YAML and JSON files both become trees of these. */

export interface Node {
  /** The key in the parent mapping; empty in a list. */
  readonly key: string;
  readonly value: unknown;
  /** The line of the key, or of the value where there is no key. */
  readonly line: number;
  readonly endLine: number;
  /** The members of a mapping, repeated keys included, or the items of a list. */
  readonly children: readonly Node[];
}

export const NO_CHILDREN: readonly Node[] = [];

const MAX_NUMBER_LENGTH = 21;

/** The last member with this key, as in the node's value. */
export function member(node: Node | undefined, key: string): Node | undefined {
  const children = node?.children ?? [];
  for (let index = children.length - 1; index >= 0; index--) {
    if (children[index]?.key === key) return children[index];
  }
  return undefined;
}

/** The items of a list. A lone value counts as a list of one. */
export function itemsOf(node: Node | undefined): readonly Node[] {
  if (node === undefined || node.value === null) return [];
  return Array.isArray(node.value) ? node.children : [node];
}

/** A scalar as text, since people leave numbers unquoted. Blank text counts as absent. */
export function textOf(value: unknown): string | undefined {
  if (typeof value === 'string') return value.trim() || undefined;
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : undefined;
}

/** The core schema, except that whatever would print differently (`1.10`, `007`, `True`) stays text. */
export function plainValue(text: string): unknown {
  if (text.length > MAX_NUMBER_LENGTH) return text;
  if (text === '' || text === '~' || text === 'null' || text === 'Null' || text === 'NULL') return null;
  if (text === 'true' || text === 'false') return text === 'true';
  // Every way to start a number sorts no later than the digit 9.
  if (text.charCodeAt(0) > 0x39) return text;
  const number = Number(text);
  return Number.isFinite(number) && String(number) === text ? number : text;
}
