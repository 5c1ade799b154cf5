/** Resolves Go's imports to the files that define what is used of each package. */
import { groupBy, memoize } from '../../base/collections';
import type { CodeFile, ResolvedImport } from '../codeIndex';
import { WHOLE_MODULE, type Import } from '../parsedFile';
import { implicitImports, membersOf, namesByFile, undefinedNames } from './implicitImports';
import { baseName, folderOf, joinPath, nearestFirst, type ImportResolver, type CodeTree } from './repository';

export function goResolver(repository: CodeTree): ImportResolver {
  const modules = groupBy(
    [...repository.paths].filter((path) => baseName(path) === 'go.mod'),
    (path) => /^\s*module\s+"?([^\s"]+)/m.exec(repository.readText(path) ?? '')?.[1],
  );
  const moduleNames = [...modules.keys()].filter((name) => name !== undefined);
  moduleNames.sort((a, b) => b.length - a.length);
  const goFiles = [...repository.files.values()].filter(({ language }) => language === 'go');
  const filesByFolder = groupBy(goFiles, ({ path }) => folderOf(path));
  const membersIn = memoize((folder: string) => membersOf(filesByFolder.get(folder) ?? []));
  const isImportable = (path: string) =>
    !path.endsWith('_test.go') && repository.files.get(path)?.packageName !== 'main';

  function resolve(file: CodeFile, imported: Import): ResolvedImport[] {
    const common = { ...imported, file: file.path };
    const { specifier } = imported;
    const module = moduleNames.find((name) => specifier === name || specifier.startsWith(`${name}/`));
    if (module === undefined) return [{ ...common, package: specifier }];
    const [manifest = ''] = nearestFirst(modules.get(module) ?? [], file.path);
    const folder = joinPath(folderOf(manifest), specifier.slice(module.length));
    const isDotImport = imported.names[0]?.local === WHOLE_MODULE;
    const used = isDotImport ? undefinedNames(file) : imported.names;
    const byFile = namesByFile(used, (name) => membersIn(folder).get(name)?.filter(isImportable) ?? []);
    if (byFile.size > 0) return [...byFile].map(([target, names]) => ({ ...common, names, target }));
    const target = representative(folder);
    return [target === undefined ? common : { ...common, target }];
  }

  /** Stands for a package that is imported for its side effects, or whose code is all generated. */
  function representative(folder: string): string | undefined {
    const parsed = (filesByFolder.get(folder) ?? []).map(({ path }) => path).filter(isImportable);
    const namesake = parsed.find((path) => baseName(path) === `${baseName(folder)}.go`);
    return namesake ?? parsed[0] ?? anyGoFileIn(folder);
  }

  const anyGoFileIn = memoize((folder: string) =>
    [...repository.paths].find((path) => path.endsWith('.go') && folderOf(path) === folder),
  );

  function siblingsDefining(file: CodeFile, name: string): string[] {
    return (membersIn(folderOf(file.path)).get(name) ?? []).filter(
      (path) =>
        repository.files.get(path)?.packageName === file.packageName &&
        (file.path.endsWith('_test.go') || !path.endsWith('_test.go')),
    );
  }

  return (file) => [
    ...file.imports.flatMap((imported) => resolve(file, imported)),
    ...implicitImports(file, (name) => siblingsDefining(file, name)),
  ];
}
