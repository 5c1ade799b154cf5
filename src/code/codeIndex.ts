/** The code of a repository as data. Paths are relative to the index's root, with forward slashes. */
import type { Definition, Import, ParsedFile } from './parsedFile';

export interface CodeFile extends ParsedFile {
  readonly path: string;
}

/**
 * An import of `file`, with at most one of `target` and `package`. It has neither when it names a file of
 * the repository that is not there. A statement that draws on several files, such as a Go import or
 * `from pkg import a, b`, gives one of these for each, with the names that each supplies.
 */
export interface ResolvedImport extends Import {
  readonly file: string;
  /** A file of the repository, which need not be code: a stylesheet, JSON. */
  readonly target?: string;
  /** An outside package or a part of the standard library: `react`, `node:fs`, `os`. */
  readonly package?: string;
  /** Set where a Go or Java file uses another of its package with no import. `line` is the first use. */
  readonly isImplicit?: true;
}

export interface DefinitionSite {
  readonly file: string;
  readonly definition: Definition;
}

/** Where an imported name comes from. `definition` is undefined where the name stands for the whole file. */
export interface NameOrigin {
  readonly file: string;
  readonly definition: Definition | undefined;
}

export type SkipReason =
  | 'generated'
  | 'vendored'
  | 'minified'
  | 'too-large'
  | 'unreadable'
  | 'outside-link'
  | 'submodule'
  | 'not-checked-out';

/** A file in a known language that was not indexed, or a folder that was not entered. */
export interface SkippedFile {
  readonly path: string;
  readonly reason: SkipReason;
}

/** An immutable snapshot. A change of any file gives a new one, so results may be memoised on it. */
export interface CodeIndex {
  /** The absolute path that all others are relative to: the repository, else the model's root. */
  readonly root: string;
  /** Every parsed file, sorted by path. */
  readonly files: readonly CodeFile[];
  /** Every file that git tracks or would track, code or not, sorted. */
  readonly paths: readonly string[];
  readonly skipped: readonly SkippedFile[];
  file(path: string): CodeFile | undefined;
  /** Reads one of `paths` as it now stands, such as a manifest. Returns undefined if that fails. */
  readText(path: string): string | undefined;
  /** Where `resolvesImports` is false, each has only a `package`: its specifier. */
  importsOf(path: string): readonly ResolvedImport[];
  /** The imports whose target is `path`. */
  importersOf(path: string): readonly ResolvedImport[];
  /** Whether imports of that file's language are resolved to files, so that finding none is evidence. */
  resolvesImports(path: string): boolean;
  /** Follows a name that `path` exports through re-exports. Returns undefined if the trail ends. */
  originOf(path: string, name: string): NameOrigin | undefined;
  /** The definitions whose qualified name is `name`, or ends with it after a dot. */
  definitionsNamed(name: string): readonly DefinitionSite[];
}

export interface IndexProgress {
  /** Files parsed so far, of `total` that need it. The last event of a build has the two equal. */
  readonly done: number;
  readonly total: number;
}

/** The index if it is ready, or why not. `reason` is a sentence for the user. */
export type CodeIndexState =
  | { readonly status: 'ready'; readonly index: CodeIndex }
  | { readonly status: 'building' | 'off' | 'failed'; readonly reason: string };
