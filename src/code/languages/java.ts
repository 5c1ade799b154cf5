/** Definitions and imports in Java. */
import { WHOLE_MODULE } from '../parsedFile';
import { callable, declare, named } from '../syntax/languageRules';
import type { DefinitionRule, FileSyntax, ImportStatement, LanguageRules } from '../syntax/languageRules';
import { childrenOf, descendantsOf, field, fields, lineOf, type SyntaxNode } from '../syntax/nodes';
import { namesWithUses } from '../syntax/uses';

const fieldDeclaration: DefinitionRule = (node) =>
  fields(node, 'declarator').flatMap((declarator) => declare(field(declarator, 'name'), 'property'));

function dottedName(statement: SyntaxNode | undefined): string {
  return childrenOf(statement).find((child) => child.type.endsWith('identifier'))?.text ?? '';
}

function readImport(node: SyntaxNode): ImportStatement {
  const path = dottedName(node);
  const isWildcard = childrenOf(node).some((child) => child.type === 'asterisk');
  const name = isWildcard ? WHOLE_MODULE : path.slice(path.lastIndexOf('.') + 1);
  const specifier = isWildcard ? `${path}.*` : path;
  return { specifier, line: lineOf(node), node, bindings: [{ name, local: name }] };
}

/** The capitalised names that are neither imported nor qualified, which by convention are types. */
function freeTypeNames({ root, text }: FileSyntax, imports: ImportStatement[]): SyntaxNode[] {
  const imported = new Set(imports.flatMap(({ bindings }) => bindings.map(({ local }) => local)));
  return descendantsOf(root, ['identifier', 'type_identifier']).filter(
    (node) =>
      /[A-Z]/.test(text[node.startIndex] ?? '') &&
      text[node.startIndex - 1] !== '.' &&
      !imported.has(node.text),
  );
}

export const java: LanguageRules = {
  name: 'java',
  grammar: 'java',
  definitions: {
    class_declaration: named('class'),
    record_declaration: named('class'),
    interface_declaration: named('interface'),
    annotation_type_declaration: named('interface'),
    enum_declaration: named('enum'),
    enum_constant: named('property'),
    method_declaration: callable('method'),
    annotation_type_element_declaration: callable('method'),
    constructor_declaration: named('method'),
    compact_constructor_declaration: named('method'),
    field_declaration: fieldDeclaration,
    constant_declaration: fieldDeclaration,
  },
  statementTypes: ['package_declaration', 'import_declaration'],
  referenceTypes: new Set(['identifier', 'type_identifier']),
  readModule(syntax) {
    const imports = syntax.statements.filter((node) => node.type === 'import_declaration').map(readImport);
    return {
      packageName: dottedName(syntax.statements.find((node) => node.type === 'package_declaration')),
      imports,
      freeNames: namesWithUses(freeTypeNames(syntax, imports)),
    };
  },
};
