/** Definitions in TypeScript and JavaScript, whose grammars share their node types. */
import type { DefinitionKind } from '../parsedFile';
import { callable, declare, isCallable, named } from '../syntax/languageRules';
import type { Declaration, DefinitionRule, LanguageRules } from '../syntax/languageRules';
import { childrenOf, descendantsOf, field, lineOf, type SyntaxNode } from '../syntax/nodes';
import { readScriptModule } from './typescriptImports';

const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function']);
const WRAPPERS = new Set(['parenthesized_expression', 'as_expression', 'satisfies_expression']);
/** Calls that return the function that they are given, or one that stands in for it. */
const FUNCTION_WRAPPER = /^(\w+\.)?(useCallback|memo|forwardRef|debounce|throttle)$/;
const MODULE_LOAD = /^\(?(await\s+)?(require|import)\s*\(/;
const EXPORTED_OBJECT = /^(module\.exports|export default)\b/;
const COMMONJS_EXPORT = /^(?:module\.)?exports\.([\w$]+)$/;

function kindOfValue(value: SyntaxNode | undefined): DefinitionKind | undefined {
  if (!value) return undefined;
  const { type } = value;
  if (FUNCTIONS.has(type)) return 'function';
  if (type === 'class') return 'class';
  if (WRAPPERS.has(type)) return kindOfValue(value.firstNamedChild ?? undefined);
  const isWrapped = type === 'call_expression' && FUNCTION_WRAPPER.test(field(value, 'function')?.text ?? '');
  return isWrapped ? 'function' : undefined;
}

/** A variable counts at the top of a module or namespace, and anywhere if it holds a function or class. */
const variable: DefinitionRule = (node, enclosing) => {
  const value = field(node, 'value');
  const kind = kindOfValue(value);
  if (!kind && (isCallable(enclosing) || !isModuleLevel(node))) return [];
  const name = field(node, 'name');
  if (kind) return name?.type === 'identifier' ? declare(name, kind) : [];
  if (!name || MODULE_LOAD.test(value?.text ?? '')) return [];
  const names = descendantsOf(name, ['identifier', 'shorthand_property_identifier_pattern']);
  return names.flatMap((identifier) => declare(identifier, 'variable'));
};

function isModuleLevel(declarator: SyntaxNode): boolean {
  const holder = declarator.parent?.parent;
  if (holder?.type === 'statement_block') return /module$/.test(holder.parent?.type ?? '');
  return /^(program|export_statement|ambient_declaration|ERROR)$/.test(holder?.type ?? '');
}

const method: DefinitionRule = (node) => {
  let first = node;
  while (first.previousNamedSibling?.type === 'decorator') first = first.previousNamedSibling;
  return declare(field(node, 'name'), 'method', { startLine: lineOf(first) });
};

const classField: DefinitionRule = (node) => {
  const kind = kindOfValue(field(node, 'value')) === 'function' ? 'method' : 'property';
  return declare(field(node, 'name') ?? field(node, 'property'), kind);
};

const classDeclaration: DefinitionRule = (node) => {
  const { parent } = node;
  const first = parent?.type === 'export_statement' ? parent : node;
  return declare(field(node, 'name'), 'class', { startLine: lineOf(first) });
};

/** A function in an object that a definition holds, as in a store or a table of handlers. */
const objectMember: DefinitionRule = (node, enclosing) => {
  if (!FUNCTIONS.has(field(node, 'value')?.type ?? '')) return [];
  const isNamed = enclosing !== undefined || EXPORTED_OBJECT.test(node.parent?.parent?.text ?? '');
  return isNamed ? declare(field(node, 'key'), 'method') : [];
};

const interfaceMember =
  (kind: DefinitionKind): DefinitionRule =>
  (node, enclosing) =>
    enclosing === 'interface' || enclosing === 'type' || (enclosing === 'class' && kind === 'method')
      ? declare(field(node, 'name'), kind, { isSignature: true })
      : [];

/** `exports.run = …`, `Queue.prototype.push = function …` and `module.exports = class Queue …`. */
const assignment: DefinitionRule = (node, enclosing) => {
  const left = isCallable(enclosing) ? undefined : field(node, 'left');
  if (left?.type !== 'member_expression') return [];
  const right = field(node, 'right');
  const kind = kindOfValue(right);
  const exported = COMMONJS_EXPORT.exec(left.text)?.[1];
  if (exported !== undefined) {
    const isAlias = right?.type === 'identifier' || /^(void 0|exports\.)/.test(right?.text ?? '');
    return isAlias ? [] : declare(left, kind ?? 'variable', { name: exported });
  }
  if (!kind || !right) return [];
  if (left.text === 'module.exports') return declareDefault(right, kind);
  if (!/^(?!this\.)[\w$.]+$/.test(left.text)) return [];
  return declare(left, kind === 'class' ? kind : 'method', { name: left.text.replace('.prototype.', '.') });
};

const defaultExport: DefinitionRule = (node) => {
  const value = field(node, 'value');
  if (!value || !(FUNCTIONS.has(value.type) || value.type === 'class')) return [];
  return declareDefault(value, value.type === 'class' ? 'class' : 'function');
};

function declareDefault(value: SyntaxNode, kind: DefinitionKind): Declaration[] {
  const name = field(value, 'name');
  return name ? declare(name, kind) : declare(value, kind, { name: 'default' });
}

const enumMembers: DefinitionRule = (node) =>
  childrenOf(node)
    .filter((member) => member.type !== 'comment')
    .flatMap((member) => {
      const line = lineOf(member);
      return declare(field(member, 'name') ?? member, 'property', { startLine: line, endLine: line });
    });

const script = {
  definitions: {
    function_declaration: named('function'),
    generator_function_declaration: named('function'),
    function_signature: callable('function'),
    class_declaration: classDeclaration,
    abstract_class_declaration: classDeclaration,
    interface_declaration: named('interface'),
    type_alias_declaration: named('type'),
    enum_declaration: named('enum'),
    enum_body: enumMembers,
    internal_module: named('namespace'),
    method_definition: method,
    abstract_method_signature: callable('method'),
    method_signature: interfaceMember('method'),
    property_signature: interfaceMember('property'),
    public_field_definition: classField,
    field_definition: classField,
    variable_declarator: variable,
    pair: objectMember,
    assignment_expression: assignment,
    export_statement: defaultExport,
  },
  statementTypes: ['import_statement', 'export_statement'],
  referenceTypes: new Set(['identifier', 'type_identifier', 'shorthand_property_identifier']),
  readModule: readScriptModule,
};

export const typescript: LanguageRules = { ...script, name: 'typescript', grammar: 'typescript' };
export const tsx: LanguageRules = { ...script, name: 'typescript', grammar: 'tsx' };
export const javascript: LanguageRules = { ...script, name: 'javascript', grammar: 'javascript' };
