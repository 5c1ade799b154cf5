/** Resolves Java's imports by the package that each file declares, wherever the file lies. */
import { groupBy, memoize } from '../../base/collections';
import type { CodeFile, ResolvedImport } from '../codeIndex';
import { WHOLE_MODULE, type Import } from '../parsedFile';
import { implicitImports, membersOf, namesByFile, undefinedNames } from './implicitImports';
import { nearestFirst, type ImportResolver, type CodeTree } from './repository';

export function javaResolver(repository: CodeTree): ImportResolver {
  const javaFiles = [...repository.files.values()].filter(({ language }) => language === 'java');
  const filesByPackage = groupBy(javaFiles, ({ packageName }) => packageName ?? '');
  const typesIn = memoize((packageName: string) => membersOf(filesByPackage.get(packageName) ?? []));

  /** Several modules may define one type. The nearest is taken, and a test's only for a test. */
  function filesOfType(packageName: string, type: string, from: CodeFile): string[] {
    const visible = (typesIn(packageName).get(type) ?? []).filter(
      (path) => from.isTest || repository.files.get(path)?.isTest === false,
    );
    return nearestFirst(visible, from.path).slice(0, 1);
  }

  function resolve(file: CodeFile, imported: Import): ResolvedImport[] {
    const common = { ...imported, file: file.path };
    const parts = imported.specifier.split('.');
    for (let length = parts.length - 1; length > 0; length--) {
      const packageName = parts.slice(0, length).join('.');
      const [type = '', ...members] = parts.slice(length);
      if (type === WHOLE_MODULE && filesByPackage.has(packageName)) {
        const byFile = namesByFile(undefinedNames(file), (name) => filesOfType(packageName, name, file));
        return [...byFile].map(([target, names]) => ({ ...common, names, target }));
      }
      const [target] = filesOfType(packageName, type, file);
      if (target === undefined) continue;
      const name = [type, ...members.filter((member) => member !== WHOLE_MODULE)].join('.');
      return [{ ...common, names: imported.names.map((bound) => ({ ...bound, name })), target }];
    }
    const firstType = parts.findIndex((part) => /^[A-Z*]/.test(part));
    return [{ ...common, package: parts.slice(0, firstType > 0 ? firstType : undefined).join('.') }];
  }

  return (file) => [
    ...file.imports.flatMap((imported) => resolve(file, imported)),
    ...implicitImports(file, (name) => filesOfType(file.packageName ?? '', name, file)),
  ];
}
