/** The code that no element covers, the most important first. */
import path from 'node:path';
import { groupBy } from '../../base/collections';
import type { CodeFile, CodeIndex } from '../../code/codeIndex';
import { sidePlaceOf } from '../../code/fileKinds';
import { isInside } from '../../workspace/location';
import { importedCode } from '../importedCode';
import { sourcePathOf } from '../lostPaths';
import type { ModelContext } from '../modelContext';

export interface UncoveredFile {
  /** As a source reference would spell it. */
  file: string;
  lines: number;
  /** How many files import it, tests aside. */
  importers: number;
  /** Its main definitions: those that are imported most, then the longest. */
  symbols: string[];
}

const MAX_SYMBOLS = 3;
/** Declarations, bundles and the settings of tools, which nobody would model. */
const NOT_PRODUCT_CODE =
  /\.d\.[cm]?ts$|\.pyi$|(^|\/)\.[^/]*$|\.(config|stories)(\.\w+)?\.[cm]?[jt]sx?$|(^|\/)(setup|conf)\.py$|[._-]bundle\.[cm]?js$/;
/** A file that imports nothing of the project, and that nothing imports, is likely a script or a mock-up. */
const ISOLATED_FILE_WEIGHT = 0.01;

/** `sourceFiles` counts the files that could have an element. */
export function uncoveredFiles(
  context: ModelContext,
  index: CodeIndex,
): { uncovered: UncoveredFile[]; sourceFiles: number } {
  const { model, sources } = context;
  const folder = modelledFolder(context) ?? index.root;
  const absolute = (file: CodeFile) => path.join(index.root, file.path);
  const modelledSidePlaces = new Set(model.sourceIndex.paths().map((written) => sidePlaceOf(`${written}/`)));
  const isUnmodelledSideFile = (file: CodeFile) => {
    const place = sidePlaceOf(sourcePathOf(context, absolute(file)));
    return place !== undefined && !modelledSidePlaces.has(place);
  };
  const candidates = index.files.filter(
    (file) =>
      !file.isTest &&
      file.definitions.length > 0 &&
      !NOT_PRODUCT_CODE.test(file.path) &&
      isInside(folder, absolute(file)) &&
      !isUnmodelledSideFile(file),
  );
  const productImports = importedCode(index).filter(
    ({ file, isReExport }) => !isReExport && !index.file(file)?.isTest,
  );
  const importsByOrigin = groupBy(productImports, ({ origin }) => origin);

  const ranked = candidates
    .filter((file) => sources.covering(model, absolute(file)).length === 0)
    .map((file) => {
      const imports = importsByOrigin.get(file.path) ?? [];
      const importers = new Set(imports.map((each) => each.file)).size;
      const isIsolated =
        importers === 0 && !index.importsOf(file.path).some(({ target }) => target !== undefined);
      const importance = (1 + importers) * Math.sqrt(file.lines) * (isIsolated ? ISOLATED_FILE_WEIGHT : 1);
      const symbols = mainDefinitions(
        file,
        groupBy(imports, ({ definition }) => definition?.name),
      );
      return {
        importance,
        item: { file: sourcePathOf(context, absolute(file)), lines: file.lines, importers, symbols },
      };
    })
    .sort((a, b) => b.importance - a.importance);
  return { uncovered: ranked.map(({ item }) => item), sourceFiles: candidates.length };
}

/** A model whose sources all lie in one project of a repository is not held to the other projects' code. */
function modelledFolder({ model, sources }: ModelContext): string | undefined {
  const files = model.sourceIndex.paths().flatMap((written) => sources.resolve(written) ?? []);
  return files.length === 0
    ? undefined
    : sources.bases.find((base) => files.every((file) => isInside(base, file)));
}

function mainDefinitions(
  file: CodeFile,
  importsByName: ReadonlyMap<string | undefined, readonly unknown[]>,
): string[] {
  const topLevel = file.definitions.filter(({ name }) => !name.includes('.'));
  // A Go or Rust file may hold nothing but the methods of a type that another defines.
  const ranked = (topLevel.length > 0 ? topLevel : file.definitions)
    .map(({ name, line, endLine }) => ({
      name,
      imports: importsByName.get(name)?.length ?? 0,
      length: endLine - line,
    }))
    .sort((a, b) => b.imports - a.imports || b.length - a.length)
    .filter(({ imports, length }, rank) => rank === 0 || imports > 0 || length > 0);
  return [...new Set(ranked.map(({ name }) => name))].slice(0, MAX_SYMBOLS);
}
