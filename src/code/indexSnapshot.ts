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
import type { ImportResolver, Repository } from './resolve/repository';
import { goResolver } from './resolve/resolveGo';
import { javaResolver } from './resolve/resolveJava';
import { pythonResolver } from './resolve/resolvePython';
import { scriptResolver } from './resolve/resolveScript';

const RESOLVERS: Partial<Record<LanguageName, (repository: Repository) => ImportResolver>> = {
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
  private readonly repository: Repository;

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

  private readonly resolverFrom = memoize((create: (repository: Repository) => ImportResolver) =>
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

    const imports = this.importsOf(path);
    for (const { target, names } of imports) {
      const bound = names.find((each) => each.local === local);
      if (bound) return target === undefined ? undefined : this.follow(target, bound.name, visited);
    }
    // `export default { … }` and `module.exports = { … }` have no definition, and are the file's own.
    if (name === 'default') return { file: path, definition: undefined };
    for (const { target, names, isReExport } of imports) {
      const exportsAll = isReExport && names[0]?.local === WHOLE_MODULE;
      const origin =
        exportsAll && target !== undefined && this.file(target) && this.follow(target, name, visited);
      if (origin) return origin;
    }
    return undefined;
  }
}
