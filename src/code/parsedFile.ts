/** What parsing one source file gives. Plain data, so that it can be cached and passed between threads. */

export type LanguageName = 'typescript' | 'javascript' | 'python' | 'go' | 'java' | 'csharp' | 'rust';

export type DefinitionKind =
  | 'class'
  | 'interface'
  | 'struct'
  | 'enum'
  | 'type'
  | 'namespace'
  | 'function'
  | 'method'
  | 'property'
  | 'variable';

/** Lines count from 1, and a range includes both its ends. */
export interface Definition {
  /** Qualified by the definitions around it, without the package: `Class.method`, `outer.inner`. */
  readonly name: string;
  readonly kind: DefinitionKind;
  /** The line of the name. */
  readonly line: number;
  readonly endLine: number;
  /** The line of the first decorator, annotation or modifier, where that comes before `line`. */
  readonly startLine?: number;
  /** Set where there is no implementation: a member of an interface, an overload, an abstract method. */
  readonly isSignature?: true;
}

/** Returns `method` for `Class.method`. */
export function lastPart(qualifiedName: string): string {
  return qualifiedName.slice(qualifiedName.lastIndexOf('.') + 1);
}

/** The `name` of a binding that stands for a whole module. */
export const WHOLE_MODULE = '*';

/** A name that an import brings into a file. */
export interface ImportedName {
  /**
   * The name in the imported module, `default`, or `WHOLE_MODULE`. Each member used through a whole
   * module is listed by itself: `ns.run()` gives `{ name: 'run', local: 'ns.run' }`.
   */
  readonly name: string;
  /** What the importing file calls it. For a re-export, the name that it is exported as. Empty if none. */
  readonly local: string;
  /** The lines that use it, ascending, without the import itself. */
  readonly uses: readonly number[];
  /** In Python, what is used through the name. It matters if the name turns out to be a module. */
  readonly members?: readonly ImportedName[];
}

export interface Import {
  /** As written: `./graph`, `..models`, `net/http`, `java.util.List`. */
  readonly specifier: string;
  readonly line: number;
  /** Empty for an import that binds nothing, such as `import './setup'`. */
  readonly names: readonly ImportedName[];
  /** Set where the names are passed on, as by `export { a } from`. `export *` has the name and local `*`. */
  readonly isReExport?: true;
  readonly isTypeOnly?: true;
}

export interface ParsedFile {
  readonly language: LanguageName;
  readonly lines: number;
  readonly isTest: boolean;
  /** When true, definitions may be missing, so the absence of one proves nothing. */
  readonly hasSyntaxErrors: boolean;
  /** In the order of the text, each before those inside it. */
  readonly definitions: readonly Definition[];
  readonly imports: readonly Import[];
  /** The package or namespace that a Go, Java or C# file declares. */
  readonly packageName?: string;
  /** Exports whose name here is another: `export default App` gives `['default', 'App']`. */
  readonly exportAliases?: readonly (readonly [exported: string, local: string])[];
  /** The names that the `export` statements of a TypeScript or JavaScript file give, without `default`. */
  readonly exportedNames?: readonly string[];
  /** In Go and Java, the names that the file uses and may take from its package without an import. */
  readonly freeNames?: readonly ImportedName[];
}
