/** The index over a fixed set of parsed files. Imports are resolved when they are first asked for. */
import { append, groupBy, lazy, memoize } from '../base/collections';
import type {
  CodeFile,
  CodeIndex,
  DefinitionSite,
  NameOrigin,
  ResolvedImport,
  SkippedFile,
} from './codeIndex';
import { languageOf } from './languages';
import { lastPart, WHOLE_MODULE, type Definition, type LanguageName } from './parsedFile';
import type { ImportResolver, CodeTree } from './resolve/repository';
import { goResolver } from './resolve/resolveGo';
import { javaResolver } from './resolve/resolveJava';
import { pythonResolver } from './resolve/resolvePython';
import { scriptResolver } from './resolve/resolveScript';

const RESOLVERS: Partial<Record<LanguageName, (repository: CodeTree) => ImportResolver>> = {
  typescript: scriptResolver,
  javascript: scriptResolver,
  python: pythonResolver,
  go: goResolver,
  java: javaResolver,
};

export interface SnapshotContents extends Pick<CodeIndex, 'root' | 'files' | 'paths' | 'skipped'> {
  readonly readText: (path: string) => string | undefined;
}

export class IndexSnapshot implements CodeIndex {
  readonly root: string;
  readonly files: readonly CodeFile[];
  readonly paths: readonly string[];
  readonly skipped: readonly SkippedFile[];
  private readonly repository: CodeTree;

  constructor({ root, files, paths, skipped, readText }: SnapshotContents) {
    this.root = root;
    this.files = files;
    this.paths = paths;
    this.skipped = skipped;
    const listed = new Set(paths);
    this.repository = {
      root,
      paths: listed,
      files: new Map(files.map((file) => [file.path, file])),
      readText: (path) => (listed.has(path) ? readText(path) : undefined),
    };
  }

  file(path: string): CodeFile | undefined {
    return this.repository.files.get(path);
  }

  readText(path: string): string | undefined {
    return this.repository.readText(path);
  }

  importsOf(path: string): readonly ResolvedImport[] {
    const file = this.file(path);
    return file ? this.resolvedImports(file) : [];
  }

  importersOf(path: string): readonly ResolvedImport[] {
    return this.importsByTarget().get(path) ?? [];
  }

  resolvesImports(path: string): boolean {
    const language = languageOf(path);
    return language !== undefined && language in RESOLVERS;
  }

  originOf(path: string, name: string): NameOrigin | undefined {
    return this.follow(path, name, new Set());
  }

  definitionsNamed(name: string): readonly DefinitionSite[] {
    const sites = this.sitesByLastPart().get(lastPart(name)) ?? [];
    return sites.filter(({ definition }) => definition.name === name || definition.name.endsWith(`.${name}`));
  }

  private readonly resolverFrom = memoize((create: (repository: CodeTree) => ImportResolver) =>
    create(this.repository),
  );

  private readonly resolvedImports = memoize((file: CodeFile): ResolvedImport[] => {
    const create = RESOLVERS[file.language];
    if (create) return this.resolverFrom(create)(file);
    return file.imports.map((imported) => ({ ...imported, file: file.path, package: imported.specifier }));
  });

  private readonly importsByTarget = lazy(() =>
    groupBy(this.files.flatMap(this.resolvedImports), (imported) => imported.target),
  );

  private readonly sitesByLastPart = lazy(() => {
    const sites = new Map<string, DefinitionSite[]>();
    for (const { path, definitions } of this.files) {
      for (const definition of definitions)
        append(sites, lastPart(definition.name), { file: path, definition });
    }
    return sites;
  });

  /** Of several definitions of one name, the first implementation. */
  private readonly definitionsIn = memoize((file: CodeFile) => {
    const byName = new Map<string, Definition>();
    for (const definition of file.definitions) {
      const earlier = byName.get(definition.name);
      if (!earlier || (earlier.isSignature && !definition.isSignature))
        byName.set(definition.name, definition);
    }
    return byName;
  });

  /** By its name in the file, the first import that binds it. */
  private readonly bindingsIn = memoize((file: CodeFile) => {
    const bindings = new Map<string, { target: string | undefined; name: string }>();
    for (const { target, names } of this.resolvedImports(file)) {
      for (const { name, local } of names) if (!bindings.has(local)) bindings.set(local, { target, name });
    }
    return bindings;
  });

  /**
   * The files behind a file's `export *` that have each name, those that are known to export it first. One table
   * serves every name, since a search for each would grow with the square of a large `index.ts`.
   */
  private readonly namesPassedOnBy = memoize((file: CodeFile) => {
    const reached = new Set([file]);
    // The set grows as it is read.
    for (const each of reached) {
      for (const { target, names, isReExport } of this.resolvedImports(each)) {
        const passedOn = target === undefined ? undefined : this.file(target);
        if (passedOn && isReExport && names[0]?.local === WHOLE_MODULE) reached.add(passedOn);
      }
    }
    reached.delete(file);
    const holders = new Map<string, string[]>();
    for (const { path, exportedNames = [] } of reached) {
      for (const name of exportedNames) append(holders, name, path);
    }
    for (const each of reached) {
      if (each.exportedNames) continue;
      const aliases = (each.exportAliases ?? []).map(([exported]) => exported);
      for (const name of [...this.definitionsIn(each).keys(), ...this.bindingsIn(each).keys(), ...aliases])
        append(holders, name, each.path);
    }
    return holders;
  });

  private follow(path: string, name: string, visited: Set<string>): NameOrigin | undefined {
    const file = this.file(path);
    if (!file || name === WHOLE_MODULE) {
      return this.repository.paths.has(path) ? { file: path, definition: undefined } : undefined;
    }
    const step = `${path}\0${name}`;
    if (visited.has(step)) return undefined;
    visited.add(step);

    const local = file.exportAliases?.find(([exported]) => exported === name)?.[1] ?? name;
    const definition = this.definitionsIn(file).get(local);
    if (definition) return { file: path, definition };

    const bound = this.bindingsIn(file).get(local);
    if (bound) return bound.target === undefined ? undefined : this.follow(bound.target, bound.name, visited);
    // `export default { … }` and `module.exports = { … }` have no definition, and are the file's own.
    if (name === 'default') return { file: path, definition: undefined };
    for (const holder of this.namesPassedOnBy(file).get(name) ?? []) {
      const origin = this.follow(holder, name, visited);
      if (origin) return origin;
    }
    return undefined;
  }
}
