/** Definitions and `using` directives in C#. A namespace is the file's package, and qualifies no name. */
import { WHOLE_MODULE } from '../parsedFile';
import { callable, declare, named } from '../syntax/languageRules';
import type { DefinitionRule, ImportStatement, LanguageRules } from '../syntax/languageRules';
import { childrenOf, field, lineOf, type SyntaxNode } from '../syntax/nodes';

const fieldDeclaration: DefinitionRule = (node) =>
  childrenOf(childrenOf(node).find((child) => child.type === 'variable_declaration'))
    .filter((child) => child.type === 'variable_declarator')
    .flatMap((declarator) => declare(field(declarator, 'name'), 'property'));

function readUsing(node: SyntaxNode): ImportStatement {
  const local = field(node, 'name')?.text ?? WHOLE_MODULE;
  const specifier = node.lastNamedChild?.text ?? '';
  return { specifier, line: lineOf(node), node, bindings: [{ name: WHOLE_MODULE, local }] };
}

export const csharp: LanguageRules = {
  name: 'csharp',
  grammar: 'c-sharp',
  definitions: {
    class_declaration: named('class'),
    record_declaration: named('class'),
    struct_declaration: named('struct'),
    interface_declaration: named('interface'),
    enum_declaration: named('enum'),
    enum_member_declaration: named('property'),
    delegate_declaration: named('type'),
    method_declaration: callable('method'),
    constructor_declaration: named('method'),
    local_function_statement: named('function'),
    property_declaration: named('property'),
    event_declaration: named('property'),
    field_declaration: fieldDeclaration,
    event_field_declaration: fieldDeclaration,
  },
  statementTypes: ['using_directive', 'namespace_declaration', 'file_scoped_namespace_declaration'],
  referenceTypes: new Set(['identifier']),
  readModule({ statements }) {
    const namespace = statements.find((node) => node.type !== 'using_directive');
    return {
      packageName: field(namespace, 'name')?.text ?? '',
      imports: statements.filter((node) => node.type === 'using_directive').map(readUsing),
    };
  },
};
