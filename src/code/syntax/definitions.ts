/** Turns a language's declarations into definitions with qualified names. */
import type { Definition } from '../parsedFile';
import type { Declaration, LanguageRules } from './languageRules';
import { endLineOf, lineOf, unquoted, type SyntaxNode } from './nodes';

/** Deeper definitions are left out, since their qualified names would grow with the square of the depth. */
const MAX_DEPTH = 100;

interface Scope {
  readonly definition: Definition;
  readonly endIndex: number;
}

/** `nodes` must be in the order of the text. */
export function readDefinitions(nodes: readonly SyntaxNode[], language: LanguageRules): Definition[] {
  const definitions: Definition[] = [];
  const scopes: Scope[] = [];
  for (const node of nodes) {
    const rule = language.definitions[node.type];
    if (!rule) continue;
    while ((scopes.at(-1)?.endIndex ?? Infinity) <= node.startIndex) scopes.pop();
    if (scopes.length >= MAX_DEPTH) continue;
    const enclosing = scopes.at(-1)?.definition;
    const found = rule(node, enclosing?.kind).map((declared) => toDefinition(declared, node, enclosing));
    for (const definition of found) definitions.push(definition);
    if (found[0]) scopes.push({ definition: found[0], endIndex: node.endIndex });
  }
  return definitions;
}

function toDefinition(declared: Declaration, node: SyntaxNode, enclosing?: Definition): Definition {
  const ownName = declared.name ?? unquoted(declared.nameNode);
  const line = lineOf(declared.nameNode);
  const startLine = declared.startLine ?? lineOf(node);
  return {
    name: enclosing ? `${enclosing.name}.${ownName}` : ownName,
    kind: declared.kind,
    line,
    endLine: Math.max(line, declared.endLine ?? endLineOf(node)),
    ...(startLine < line && { startLine }),
    ...(declared.isSignature === true && { isSignature: true }),
  };
}
