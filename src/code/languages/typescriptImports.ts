/** Imports and exports in TypeScript and JavaScript: ES modules, `require` and `import()`. */
import { WHOLE_MODULE } from '../parsedFile';
import type { Binding, FileSyntax, ImportStatement, ModuleFacts } from '../syntax/languageRules';
import { childrenOf, descendantsOf, field, lineOf, unquoted, type SyntaxNode } from '../syntax/nodes';

const LOAD_CALL = /\b(?:require|import)\s*\(\s*(?:\/\*[^*]*\*\/\s*)*(['"`])((?:(?!\$\{)[^'"`\n])+)\1\s*[,)]/g;
const COMMONJS_DEFAULT = /^module\.exports\s*=\s*(?:(?:async\s+)?function\s+|class\s+)?([\w$]+)/m;
const COMMONJS_MEMBER = /^(?:module\.)?exports\.([\w$]+)$/;
const NAME_NODES = ['identifier', 'type_identifier', 'shorthand_property_identifier_pattern'];
const TYPE_ONLY = /^(import|export)\s+type\s+(?!from\s*['"])/;

export function readScriptModule(syntax: FileSyntax): ModuleFacts {
  const imports = [...syntax.statements.flatMap(readStatement), ...readLoadCalls(syntax)];
  imports.sort((a, b) => a.line - b.line);
  const exportAliases = syntax.statements.flatMap(readExportAliases);
  const commonJsDefault = COMMONJS_DEFAULT.exec(syntax.text)?.[1];
  if (commonJsDefault !== undefined) exportAliases.push(['default', commonJsDefault]);
  if (/\bexports\b/.test(syntax.text))
    exportAliases.push(...childrenOf(syntax.root).flatMap(readCommonJsAliases));
  const exportedNames = syntax.statements
    .filter(
      (node) => node.type === 'export_statement' && !node.children.some((child) => child?.type === 'default'),
    )
    .flatMap(readExportedNames);
  return {
    imports,
    ...(exportAliases.length > 0 && { exportAliases }),
    ...(exportedNames.length > 0 && { exportedNames }),
  };
}

function readStatement(node: SyntaxNode): ImportStatement[] {
  const source = field(node, 'source');
  if (!source) return [];
  const isReExport = node.type === 'export_statement';
  const bindings = childrenOf(node).flatMap(readClause);
  const exportsAll = isReExport && !node.text.includes('{') && bindings.length === 0;
  return [
    {
      specifier: unquoted(source),
      line: lineOf(node),
      node,
      bindings: exportsAll ? [{ name: WHOLE_MODULE, local: WHOLE_MODULE }] : bindings,
      ...(isReExport && { isReExport }),
      ...(TYPE_ONLY.test(node.text) && { isTypeOnly: true }),
    },
  ];
}

function readClause(clause: SyntaxNode): Binding[] {
  switch (clause.type) {
    case 'import_clause':
      return childrenOf(clause).flatMap(readClause);
    case 'identifier':
      return [{ name: 'default', local: clause.text }];
    case 'namespace_import':
    case 'namespace_export':
      return [{ name: WHOLE_MODULE, local: clause.lastChild?.text ?? '' }];
    case 'named_imports':
    case 'export_clause':
      return childrenOf(clause).flatMap((specifier) => {
        const name = field(specifier, 'name');
        return name ? [{ name: unquoted(name), local: unquoted(field(specifier, 'alias') ?? name) }] : [];
      });
    default:
      return [];
  }
}

function readExportAliases(node: SyntaxNode): [exported: string, local: string][] {
  if (node.type !== 'export_statement' || field(node, 'source')) return [];
  if (/^(@[^]*?\s)?export\s+default\s/.test(node.text.slice(0, 1000))) {
    const local = nameOfDefault(field(node, 'declaration') ?? field(node, 'value'));
    return local === undefined ? [] : [['default', local]];
  }
  return childrenOf(node)
    .filter((child) => child.type === 'export_clause')
    .flatMap(readClause)
    .filter(({ name, local }) => name !== local)
    .map(({ name, local }) => [local, name]);
}

function readExportedNames(node: SyntaxNode): string[] {
  if (node.type === 'export_clause' || node.type === 'namespace_export')
    return readClause(node).map(({ local }) => local);
  const name = field(node, 'name');
  if (name) return descendantsOf(name, NAME_NODES).map(({ text }) => text);
  return /^export_statement$|_declaration$/.test(node.type)
    ? childrenOf(node).flatMap(readExportedNames)
    : [];
}

/** `exports.run = helper` and `module.exports = { run: helper }`. */
function readCommonJsAliases(statement: SyntaxNode): [exported: string, local: string][] {
  const [assignment] = statement.type === 'expression_statement' ? childrenOf(statement) : [];
  const left = field(assignment, 'left')?.text ?? '';
  const right = field(assignment, 'right');
  const aliasOf = (exported: string | undefined, value: SyntaxNode | undefined): [string, string][] =>
    exported !== undefined && value?.type === 'identifier' && value.text !== exported
      ? [[exported, value.text]]
      : [];
  if (left !== 'module.exports') return aliasOf(COMMONJS_MEMBER.exec(left)?.[1], right);
  return childrenOf(right).flatMap((pair) => {
    const key = field(pair, 'key');
    return aliasOf(key && unquoted(key), field(pair, 'value'));
  });
}

/** Sees through wrappers, so that `export default memo(Page)` exports `Page`. */
function nameOfDefault(value: SyntaxNode | undefined): string | undefined {
  if (value?.type === 'identifier') return value.text;
  if (value?.type === 'call_expression') return nameOfDefault(childrenOf(field(value, 'arguments'))[0]);
  return field(value, 'name')?.text;
}

function readLoadCalls({ root, text }: FileSyntax): ImportStatement[] {
  return [...text.matchAll(LOAD_CALL)].flatMap(({ index, 2: specifier = '' }): ImportStatement[] => {
    const callee = root.namedDescendantForIndex(index, index + 1);
    const call = callee?.parent;
    const isCallee = /^(import|identifier|import_require_clause)$/.test(callee?.type ?? '');
    if (!callee || !call || !isCallee) return [];
    if (callee.type === 'import_require_clause') {
      const bindings = [{ name: WHOLE_MODULE, local: callee.firstNamedChild?.text ?? '' }];
      return [{ specifier, line: lineOf(callee), node: callee, bindings }];
    }
    if (isExportedWhole(call)) {
      const bindings = [{ name: WHOLE_MODULE, local: WHOLE_MODULE }];
      return [{ specifier, line: lineOf(callee), node: call, bindings, isReExport: true }];
    }
    return [{ specifier, line: lineOf(callee), ...bindingsOfCall(call) }];
  });
}

/** `module.exports = require(…)` and `module.exports = { ...require(…) }`. */
function isExportedWhole({ parent }: SyntaxNode): boolean {
  const holder = parent?.type === 'spread_element' ? parent.parent?.parent : parent;
  return holder?.type === 'assignment_expression' && field(holder, 'left')?.text === 'module.exports';
}

function bindingsOfCall(call: SyntaxNode): Pick<ImportStatement, 'node' | 'bindings' | 'scope'> {
  let holder = call.parent;
  while (holder && /^(await|parenthesized|as)_expression$/.test(holder.type)) holder = holder.parent;
  let name = WHOLE_MODULE;
  if (holder?.type === 'member_expression') {
    const member = field(holder, 'property')?.text ?? WHOLE_MODULE;
    name = /^(then|catch)$/.test(member) ? WHOLE_MODULE : member;
    holder = holder.parent;
  }
  const pattern = holder?.type === 'variable_declarator' ? field(holder, 'name') : undefined;
  if (!holder || !pattern) return { node: call, bindings: [{ name, local: '' }] };
  const bindings =
    pattern.type === 'identifier'
      ? [{ name, local: pattern.text }]
      : childrenOf(pattern).flatMap(readPattern);
  const block = holder.parent?.parent;
  return { node: holder, bindings, scope: block?.type === 'statement_block' ? block : undefined };
}

function readPattern(part: SyntaxNode): Binding[] {
  if (part.type === 'shorthand_property_identifier_pattern') return [{ name: part.text, local: part.text }];
  const key = field(part, 'key');
  const value = field(part, 'value');
  return key && value?.type === 'identifier' ? [{ name: unquoted(key), local: value.text }] : [];
}
