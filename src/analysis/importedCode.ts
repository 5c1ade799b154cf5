/** Follows each import of a file to the code that it draws on. */
import type { CodeIndex, ResolvedImport } from '../code/codeIndex';
import { WHOLE_MODULE, type Definition } from '../code/parsedFile';
import { holdsFile, holdsLine, type Extent } from './codeElements';

/** One name that a file imports from the repository, or an import that binds no name. */
export interface ImportedCode {
  /** The importing file, and the line of the import. */
  file: string;
  line: number;
  /** What the importing file calls it. Undefined where the import binds no name. */
  name: string | undefined;
  /** What the imported file calls it. */
  exportedName?: string;
  /** The lines that use it. A re-export, or an import that binds no name, is its own use. */
  uses: readonly number[];
  isReExport: boolean;
  /** The file that the import names. */
  target: string;
  /** The file that defines it, which differs from `target` after a re-export. */
  origin: string;
  /** Undefined where the whole file is imported, or the definition is not known. */
  definition: Definition | undefined;
  isWholeFile: boolean;
}

const importsByIndex = new WeakMap<CodeIndex, readonly ImportedCode[]>();

/** In the order of the files, and then of their lines. */
export function importedCode(index: CodeIndex): readonly ImportedCode[] {
  const imports =
    importsByIndex.get(index) ??
    index.files.flatMap(({ path }) => index.importsOf(path).flatMap((each) => follow(index, each)));
  importsByIndex.set(index, imports);
  return imports;
}

/** Whether an import brings in an extent's code: all of it, a part of it, or the class or instance that it is a member of. */
export function importsExtent(imported: ImportedCode, extent: Extent): boolean {
  const { ranges } = extent;
  if (ranges === undefined) return holdsFile(extent, imported.origin) || holdsFile(extent, imported.target);
  // The element names a re-export, which is imported from its file and defined in another.
  if (extent.path !== imported.origin)
    return extent.path === imported.target && imported.exportedName === extent.symbol;
  const { definition } = imported;
  if (!definition) return imported.isWholeFile || imported.exportedName === extent.symbol;
  const isHolder = extent.holders?.some(
    ({ line, endLine }) => line <= definition.line && definition.line <= endLine,
  );
  return holdsLine(extent, definition.line) || isInsideDefinition(extent, definition) || isHolder === true;
}

export function isInsideDefinition({ ranges = [] }: Extent, { line, endLine }: Definition): boolean {
  return ranges.some((range) => line <= range.line && range.endLine <= endLine);
}

function follow(index: CodeIndex, { file, line, target, names, isReExport }: ResolvedImport): ImportedCode[] {
  if (target === undefined || target === file) return [];
  const statement = { file, line, target, isReExport: isReExport === true };
  if (names.length === 0)
    return [
      {
        ...statement,
        name: undefined,
        uses: [line],
        origin: target,
        definition: undefined,
        isWholeFile: true,
      },
    ];
  const isKnownByMembers = (module: string) => {
    const members = names.filter(({ local }) => local.startsWith(`${module}.`));
    return members.length > 0 && members.every(({ name }) => index.originOf(target, name)?.definition);
  };
  return names.map(({ name, local, uses }) => {
    const origin = name === WHOLE_MODULE ? undefined : index.originOf(target, name);
    // A module that is only used as `prices.taxOf` brings in that member, which has an entry of its own.
    const isWholeFile = name === WHOLE_MODULE && (uses.length > 0 || !isKnownByMembers(local));
    return {
      ...statement,
      name: local === WHOLE_MODULE ? undefined : local,
      exportedName: name,
      uses: isReExport || local === WHOLE_MODULE ? [line] : uses,
      origin: origin?.file ?? target,
      definition: origin?.definition,
      isWholeFile: isWholeFile || (origin !== undefined && origin.definition === undefined),
    };
  });
}
