/** Definitions and `use` declarations in Rust. Names are qualified with dots, as in the other languages. */
import { WHOLE_MODULE, type DefinitionKind } from '../parsedFile';
import { declare, named } from '../syntax/languageRules';
import type { DefinitionRule, ImportStatement, LanguageRules } from '../syntax/languageRules';
import { childrenOf, descendantsOf, field, lineOf, type SyntaxNode } from '../syntax/nodes';

/** Returns undefined for an item that is not directly in an `impl` block. */
function nameInImpl(node: SyntaxNode): string | undefined {
  const name = field(node, 'name');
  const holder = node.parent?.parent;
  const implemented = holder?.type === 'impl_item' ? field(holder, 'type') : undefined;
  if (!implemented || !name) return undefined;
  const owner = descendantsOf(implemented, ['type_identifier'])[0] ?? implemented;
  return `${owner.text}.${name.text}`;
}

const functionItem: DefinitionRule = (node, enclosing) => {
  const name = nameInImpl(node);
  if (name !== undefined) return declare(field(node, 'name'), 'method', { name });
  const isSignature = node.type === 'function_signature_item';
  return declare(field(node, 'name'), enclosing === 'interface' ? 'method' : 'function', { isSignature });
};

const associatedItem =
  (kind: DefinitionKind): DefinitionRule =>
  (node) =>
    declare(field(node, 'name'), kind, { name: nameInImpl(node) });

/** Flattens `a::{b, c::d as e}` into whole paths, each with its alias. */
function pathsOf(tree: SyntaxNode | undefined, prefix: string[]): { path: string[]; alias?: string }[] {
  if (!tree || tree.type.endsWith('comment')) return [];
  const head = [...prefix, ...(field(tree, 'path')?.text.split('::') ?? [])];
  switch (tree.type) {
    case 'use_list':
      return childrenOf(tree).flatMap((child) => pathsOf(child, prefix));
    case 'scoped_use_list':
      return pathsOf(field(tree, 'list'), head);
    case 'use_as_clause':
      return [{ path: head, alias: field(tree, 'alias')?.text ?? '_' }];
    default:
      return [{ path: tree.text === 'self' ? prefix : [...prefix, ...tree.text.split('::')] }];
  }
}

function readUse(node: SyntaxNode): ImportStatement[] {
  return pathsOf(field(node, 'argument'), []).map(({ path, alias }) => {
    const name = path.at(-1) ?? WHOLE_MODULE;
    return {
      specifier: path.join('::'),
      line: lineOf(node),
      node,
      bindings: [{ name, local: alias ?? name }],
    };
  });
}

export const rust: LanguageRules = {
  name: 'rust',
  grammar: 'rust',
  definitions: {
    function_item: functionItem,
    function_signature_item: functionItem,
    macro_definition: named('function'),
    struct_item: named('struct'),
    union_item: named('struct'),
    field_declaration: named('property'),
    enum_item: named('enum'),
    enum_variant: named('property'),
    trait_item: named('interface'),
    type_item: associatedItem('type'),
    mod_item: named('namespace'),
    const_item: associatedItem('variable'),
    static_item: named('variable'),
  },
  statementTypes: ['use_declaration'],
  referenceTypes: new Set(['identifier', 'type_identifier']),
  readModule: ({ statements }) => ({ imports: statements.flatMap(readUse) }),
};
