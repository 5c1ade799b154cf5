/** Definitions and imports in Go. */
import { WHOLE_MODULE, type DefinitionKind } from '../parsedFile';
import { callable, declare, isCallable, named } from '../syntax/languageRules';
import type { DefinitionRule, ImportStatement, LanguageRules } from '../syntax/languageRules';
import { childrenOf, descendantsOf, field, fields, lineOf, unquoted, type SyntaxNode } from '../syntax/nodes';
import { namesWithUses } from '../syntax/uses';

const TYPE_KINDS: Record<string, DefinitionKind> = { struct_type: 'struct', interface_type: 'interface' };

/** The field that holds the new names, for each node that declares some. */
const DECLARING_FIELDS: Record<string, string> = {
  parameter_declaration: 'name',
  variadic_parameter_declaration: 'name',
  type_parameter_declaration: 'name',
  var_spec: 'name',
  const_spec: 'name',
  type_spec: 'name',
  function_declaration: 'name',
  short_var_declaration: 'left',
  range_clause: 'left',
  receive_statement: 'left',
  type_switch_statement: 'alias',
};
const IDENTIFIERS = ['identifier', 'type_identifier'];
const PREDECLARED = /^(_|any|append|bool|byte|error|float\d+|u?int\d*|len|make|new|panic|rune|string)$/;

const method: DefinitionRule = (node) => {
  const name = field(node, 'name');
  const receiver = field(node, 'receiver');
  const owner = receiver && descendantsOf(receiver, ['type_identifier'])[0];
  return declare(name, 'method', owner && name ? { name: `${owner.text}.${name.text}` } : {});
};

const variable: DefinitionRule = (node, enclosing) =>
  enclosing === undefined
    ? fields(node, 'name')
        .filter((name) => name.text !== '_')
        .flatMap((name) => declare(name, 'variable'))
    : [];

const structField: DefinitionRule = (node, enclosing) =>
  isCallable(enclosing) ? [] : fields(node, 'name').flatMap((name) => declare(name, 'property'));

function readImport(node: SyntaxNode): ImportStatement[] {
  const path = field(node, 'path');
  if (!path) return [];
  const specifier = unquoted(path);
  const alias = field(node, 'name')?.text ?? usualPackageName(specifier);
  const bindings = alias === '_' ? [] : [{ name: WHOLE_MODULE, local: alias === '.' ? WHOLE_MODULE : alias }];
  return [{ specifier, line: lineOf(node), node, bindings }];
}

/** The name that a package has by convention: `yaml` for `gopkg.in/yaml.v3` and for `…/go-yaml/v2`. */
function usualPackageName(specifier: string): string {
  const last = specifier.replace(/[/.]v\d+$/, '').replace(/^.*\//, '');
  return last.replace(/^go-|[-.]go$/, '').replaceAll('-', '');
}

/** The identifiers of a top-level declaration that nothing within it declares. */
function freeIdentifiers(declaration: SyntaxNode, text: string): SyntaxNode[] {
  const declared = new Set(
    descendantsOf(declaration, Object.keys(DECLARING_FIELDS))
      .flatMap((node) => fields(node, DECLARING_FIELDS[node.type] ?? ''))
      .flatMap((names) => descendantsOf(names, IDENTIFIERS))
      .map((identifier) => identifier.text),
  );
  return descendantsOf(declaration, IDENTIFIERS).filter((identifier) => {
    const name = identifier.text;
    const isQualified = text[identifier.startIndex - 1] === '.' && text[identifier.startIndex - 2] !== '.';
    const isKey = text[identifier.endIndex] === ':' && identifier.parent?.type === 'literal_element';
    return !declared.has(name) && !PREDECLARED.test(name) && !isQualified && !isKey;
  });
}

export const go: LanguageRules = {
  name: 'go',
  grammar: 'go',
  definitions: {
    function_declaration: callable('function'),
    method_declaration: method,
    method_elem: callable('method'),
    type_spec: (node) => declare(field(node, 'name'), TYPE_KINDS[field(node, 'type')?.type ?? ''] ?? 'type'),
    type_alias: named('type'),
    field_declaration: structField,
    const_spec: variable,
    var_spec: variable,
  },
  statementTypes: ['package_clause', 'import_spec'],
  referenceTypes: new Set(['identifier', 'package_identifier']),
  readModule: ({ root, text, statements }) => ({
    packageName: statements.find((node) => node.type === 'package_clause')?.firstNamedChild?.text ?? '',
    imports: statements.flatMap(readImport),
    freeNames: namesWithUses(childrenOf(root).flatMap((declaration) => freeIdentifiers(declaration, text))),
  }),
};
