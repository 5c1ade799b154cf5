/** Definitions and imports in Python. */
import { WHOLE_MODULE } from '../parsedFile';
import { declare, isCallable } from '../syntax/languageRules';
import type { Binding, DefinitionRule, ImportStatement, LanguageRules } from '../syntax/languageRules';
import { ancestorOf, childrenOf, descendantsOf, endLineOf, field, fields, lineOf } from '../syntax/nodes';
import type { SyntaxNode } from '../syntax/nodes';

const functionOrClass: DefinitionRule = (node, enclosing) => {
  const functionKind = enclosing === 'class' ? 'method' : 'function';
  const { parent } = node;
  const decorated = parent?.type === 'decorated_definition' ? parent : undefined;
  return declare(field(node, 'name'), node.type === 'class_definition' ? 'class' : functionKind, {
    startLine: lineOf(decorated ?? node),
    endLine: lastLineOfCode(node),
    isSignature: childrenOf(decorated).some(
      (child) => child.type === 'decorator' && /^@(\w+\.)?(overload|abstractmethod)\b/.test(child.text),
    ),
  });
};

/** The grammar counts the comments after a block as part of it. */
function lastLineOfCode(node: SyntaxNode): number {
  let last = node;
  for (;;) {
    let child = last.lastChild;
    while (child?.type === 'comment') child = child.previousSibling;
    if (!child) return endLineOf(last);
    if (!/^block$|_(statement|clause|definition)$/.test(child.type)) return endLineOf(child);
    last = child;
  }
}

const assignment: DefinitionRule = (node, enclosing) => {
  const left = field(node, 'left');
  if (!left || isCallable(enclosing)) return [];
  const targets = /pattern/.test(left.type) ? childrenOf(left) : [left];
  const kind = enclosing === 'class' ? 'property' : 'variable';
  const chained = field(node, 'right');
  if (enclosing === 'variable' || enclosing === 'property') return [];
  // In `a = b = 0` the second assignment lies within the first, but `b` is no member of `a`.
  const others = chained?.type === 'assignment' ? descendantsOf(chained, ['assignment']) : [];
  return [...targets, ...others.map((other) => field(other, 'left'))]
    .filter((target) => target?.type === 'identifier')
    .flatMap((target) => declare(target, kind));
};

function readImport(node: SyntaxNode): ImportStatement[] {
  const scope = node.startPosition.column === 0 ? undefined : ancestorOf(node, 'function_definition');
  const place = { line: lineOf(node), node, scope };
  const bindings = fields(node, 'name').map(readName);
  if (node.type === 'import_statement') {
    return bindings.map(({ name, local }) => ({
      ...place,
      specifier: name,
      bindings: [{ name: WHOLE_MODULE, local }],
    }));
  }
  const specifier = withoutSpace(field(node, 'module_name')?.text ?? '__future__');
  if (childrenOf(node).some((child) => child.type === 'wildcard_import')) {
    return [
      { ...place, specifier, bindings: [{ name: WHOLE_MODULE, local: WHOLE_MODULE }], isReExport: true },
    ];
  }
  return [{ ...place, specifier, bindings }];
}

function readName(node: SyntaxNode): Binding {
  const name = withoutSpace((field(node, 'name') ?? node).text);
  return { name, local: field(node, 'alias')?.text ?? name };
}

function withoutSpace(text: string): string {
  return text.replace(/[\s\\]/g, '');
}

export const python: LanguageRules = {
  name: 'python',
  grammar: 'python',
  definitions: {
    function_definition: functionOrClass,
    class_definition: functionOrClass,
    assignment,
    type_alias_statement: (node) => declare(descendantsOf(node, ['identifier'])[0], 'type'),
  },
  statementTypes: ['import_statement', 'import_from_statement', 'future_import_statement'],
  referenceTypes: new Set(['identifier']),
  importsModulesByName: true,
  readModule: ({ statements }) => ({ imports: statements.flatMap(readImport) }),
};
