/** Reads tree-sitter's nodes. */
import type { Node } from '@vscode/tree-sitter-wasm';

export type SyntaxNode = Node;

export function field(node: SyntaxNode | null | undefined, name: string): SyntaxNode | undefined {
  return node?.childForFieldName(name) ?? undefined;
}

export function fields(node: SyntaxNode, name: string): SyntaxNode[] {
  return node.childrenForFieldName(name).filter((child): child is SyntaxNode => child?.isNamed === true);
}

/** The named children. */
export function childrenOf(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.namedChildren.filter((child) => child !== null) ?? [];
}

/** In the order of the text, the node itself included. */
export function descendantsOf(node: SyntaxNode, types: string[]): SyntaxNode[] {
  return node.descendantsOfType(types).filter((descendant) => descendant !== null);
}

export function ancestorOf(node: SyntaxNode, type: string): SyntaxNode | undefined {
  let ancestor = node.parent;
  while (ancestor && ancestor.type !== type) ancestor = ancestor.parent;
  return ancestor ?? undefined;
}

export function lineOf(node: SyntaxNode): number {
  return node.startPosition.row + 1;
}

/** A node that ends with its line break ends on that line, and not on the next. */
export function endLineOf(node: SyntaxNode): number {
  const { row, column } = node.endPosition;
  return column === 0 ? row : row + 1;
}

/** The text of a string literal, or of a name that may be one. */
export function unquoted(node: SyntaxNode): string {
  const { text } = node;
  return /^['"`]/.test(text) ? text.slice(1, -1) : text;
}
