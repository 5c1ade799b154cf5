/** In Go and Java an import, or no import at all, reaches a whole package. This finds the files that are meant. */
import { append } from '../../base/collections';
import type { CodeFile, ResolvedImport } from '../codeIndex';
import { lastPart, type ImportedName } from '../parsedFile';

/** The files that define each top-level name. */
export type PackageMembers = ReadonlyMap<string, readonly string[]>;

export function membersOf(files: readonly CodeFile[]): PackageMembers {
  const members = new Map<string, string[]>();
  for (const { path, definitions } of files) {
    const names = new Set(definitions.map(({ name }) => name).filter((name) => !name.includes('.')));
    for (const name of names) append(members, name, path);
  }
  return members;
}

/** Groups names by the files that define them. */
export function namesByFile(
  names: readonly ImportedName[],
  filesDefining: (name: string) => readonly string[],
): Map<string, ImportedName[]> {
  const byFile = new Map<string, ImportedName[]>();
  for (const name of names) {
    for (const file of filesDefining(name.name)) append(byFile, file, name);
  }
  return byFile;
}

/** The free names of a file, less those that it defines itself at any depth. */
export function undefinedNames({ freeNames = [], definitions }: CodeFile): ImportedName[] {
  const unqualified = definitions.filter(({ kind }) => kind !== 'method' && kind !== 'property');
  const own = new Set(unqualified.map(({ name }) => lastPart(name)));
  return freeNames.filter(({ name }) => !own.has(name));
}

export function implicitImports(
  file: CodeFile,
  filesDefining: (name: string) => readonly string[],
): ResolvedImport[] {
  return [...namesByFile(undefinedNames(file), filesDefining)].map(([target, names]) => ({
    file: file.path,
    specifier: file.packageName ?? '',
    line: Math.min(...names.map(({ uses }) => uses[0] ?? 1)),
    names,
    target,
    isImplicit: true,
  }));
}
