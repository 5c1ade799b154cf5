/** What one file of `languages/` tells the parser. */
import type { DefinitionKind, Import, LanguageName, ParsedFile } from '../parsedFile';
import { field, type SyntaxNode } from './nodes';

export interface Declaration {
  readonly nameNode: SyntaxNode;
  readonly kind: DefinitionKind;
  /** Where the name is not simply the text of `nameNode`. */
  readonly name?: string;
  /** Where it begins or ends, if not with the node that the rule was given. */
  readonly startLine?: number;
  readonly endLine?: number;
  readonly isSignature?: boolean;
}

/** `enclosing` is the kind of the innermost definition around the node. */
export type DefinitionRule = (node: SyntaxNode, enclosing: DefinitionKind | undefined) => Declaration[];

export interface Binding {
  readonly name: string;
  /** Empty where the import is used on the spot, as in `lazy(() => import('./Page'))`. */
  readonly local: string;
}

/** An import whose uses are still to be found. */
export interface ImportStatement extends Omit<Import, 'names'> {
  readonly bindings: readonly Binding[];
  /** The names that occur within it are not uses. */
  readonly node: SyntaxNode;
  /** The function or block that the bindings are confined to. */
  readonly scope?: SyntaxNode | undefined;
}

export interface FileSyntax {
  readonly root: SyntaxNode;
  readonly text: string;
  /** The nodes of the language's `statementTypes`, in order. */
  readonly statements: readonly SyntaxNode[];
}

export interface ModuleFacts extends Pick<
  ParsedFile,
  'packageName' | 'exportAliases' | 'exportedNames' | 'freeNames'
> {
  readonly imports: readonly ImportStatement[];
}

export interface LanguageRules {
  readonly name: LanguageName;
  readonly grammar: string;
  /** By node type. */
  readonly definitions: Readonly<Record<string, DefinitionRule>>;
  /** The node types that `readModule` needs. They are gathered in the same walk as the definitions. */
  readonly statementTypes: readonly string[];
  /** The node types at which a word can refer to an import. */
  readonly referenceTypes: ReadonlySet<string>;
  /** Set where any imported name may turn out to be a module, whose members then matter. */
  readonly importsModulesByName?: true;
  readModule(syntax: FileSyntax): ModuleFacts;
}

/** The rule for a node whose `name` field names it. */
export function named(kind: DefinitionKind): DefinitionRule {
  return (node) => declare(field(node, 'name'), kind);
}

/** The rule for a function or method that is a mere signature when it has no `body`. */
export function callable(kind: DefinitionKind): DefinitionRule {
  return (node) => declare(field(node, 'name'), kind, { isSignature: !field(node, 'body') });
}

/** Returns no declaration if broken syntax has left it without a name. */
export function declare(
  nameNode: SyntaxNode | undefined,
  kind: DefinitionKind,
  details?: Omit<Declaration, 'nameNode' | 'kind'>,
): Declaration[] {
  return nameNode ? [{ nameNode, kind, ...details }] : [];
}

export function isCallable(kind: DefinitionKind | undefined): boolean {
  return kind === 'function' || kind === 'method';
}
