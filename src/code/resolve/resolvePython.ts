/** Resolves Python's imports to files. It cannot know `sys.path`, so it tries the folders that usually are on it. */
import { groupBy, memoize } from '../../base/collections';
import type { CodeFile, ResolvedImport } from '../codeIndex';
import { isTestPath } from '../fileKinds';
import { WHOLE_MODULE, type Import, type ImportedName } from '../parsedFile';
import { baseName, folderOf, foldersAbove, joinPath, nearestFirst } from './repository';
import type { ImportResolver, CodeTree } from './repository';

const PROJECT_FILE = /^(pyproject\.toml|setup\.(py|cfg)|manage\.py|requirements\.txt)$/;

export function pythonResolver(repository: CodeTree): ImportResolver {
  const resolver = new PythonResolver(repository);
  return (file) => file.imports.flatMap((imported) => resolver.resolve(file, imported));
}

class PythonResolver {
  private readonly projectRoots: string[];
  /** The outermost packages, by name. */
  private readonly topPackages: ReadonlyMap<string, string[]>;

  constructor(private readonly repository: CodeTree) {
    const paths = [...repository.paths];
    const projects = new Set([
      '',
      ...paths.filter((path) => PROJECT_FILE.test(baseName(path))).map(folderOf),
    ]);
    this.projectRoots = [...projects].flatMap((folder) => [folder, joinPath(folder, 'src')]);
    const packages = paths
      .filter((path) => baseName(path) === '__init__.py' && !isTestPath(path))
      .map(folderOf);
    const outermost = packages.filter((folder) => !this.isInPackage(folderOf(folder)));
    this.topPackages = groupBy(outermost, baseName);
  }

  resolve(file: CodeFile, imported: Import): ResolvedImport[] {
    const common = { ...imported, file: file.path };
    const [, dots = '', dotted = ''] = /^(\.*)(.*)$/.exec(imported.specifier) ?? [];
    const relative = dotted.replaceAll('.', '/');
    const roots =
      dots === '' ? this.rootsFor(file.path, dotted) : [joinPath(file.path, '../'.repeat(dots.length))];
    for (const root of roots) {
      const base = joinPath(root, relative);
      const module = this.moduleAt(base, relative === '');
      // A script named after the library that it uses does not import itself.
      if (dots === '' && module === file.path && baseName(module) !== '__init__.py') continue;
      const byTarget = groupBy(imported.names, (name) => this.submodule(base, module, name) ?? module);
      if ([...byTarget.keys()].every((target) => target === undefined)) continue;
      return [...byTarget].map(([target, names]) => ({
        ...common,
        names: target === module ? names : names.flatMap(asWholeModule),
        ...(target !== undefined && { target }),
      }));
    }
    const [top = ''] = dotted.split('.');
    return [dots !== '' || this.topPackages.has(top) ? common : { ...common, package: top }];
  }

  private rootsFor(file: string, dotted: string): string[] {
    const packages = this.topPackages.get(dotted.split('.')[0] ?? '') ?? [];
    return [...this.rootsAround(folderOf(file)), ...nearestFirst(packages, file).map(folderOf)];
  }

  /** A folder within a package is never on the path, or `import json` would find a sibling named json.py. */
  private readonly rootsAround = memoize((folder: string) => {
    const above = foldersAbove(joinPath(folder, 'file'));
    const own = above.filter((root) => this.projectRoots.includes(root) || !this.isInPackage(root));
    const sourceFolders = this.projectRoots.filter((root) => baseName(root) === 'src');
    return [...new Set([...own, ...nearestFirst(sourceFolders, folder)])];
  });

  private isInPackage(folder: string): boolean {
    for (const above of foldersAbove(joinPath(folder, 'file'))) {
      if (this.projectRoots.includes(above)) return false;
      if (this.repository.paths.has(joinPath(above, '__init__.py'))) return true;
    }
    return false;
  }

  private moduleAt(base: string, isFolder = false): string | undefined {
    const asFile = isFolder ? [] : [`${base}.py`, `${base}.pyi`];
    const candidates = [joinPath(base, '__init__.py'), ...asFile, joinPath(base, '__init__.pyi')];
    return candidates.find((path) => this.repository.paths.has(path));
  }

  /** The file that `from package import name` loads, unless the package gives that name to something else. */
  private submodule(base: string, module: string | undefined, { name }: ImportedName): string | undefined {
    const path = name === WHOLE_MODULE ? undefined : this.moduleAt(joinPath(base, name));
    if (path === undefined || module === undefined) return path;
    const isRebound = this.repository.files
      .get(module)
      ?.imports.some(
        ({ specifier, names }) => specifier.endsWith(`.${name}`) && names.some(({ local }) => local === name),
      );
    return isRebound ? undefined : path;
  }
}

function asWholeModule({ local, uses, members = [] }: ImportedName): ImportedName[] {
  const memberLines = new Set(members.flatMap((member) => member.uses));
  return [{ name: WHOLE_MODULE, local, uses: uses.filter((line) => !memberLines.has(line)) }, ...members];
}
