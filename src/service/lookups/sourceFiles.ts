/** What the editor shows on and around the source files that the model points at. */
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { refOf } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { isSkippedFolder } from '../../base/skippedFolders';
import { statOf } from '../../workspace/disk';
import { ancestry, isInside, relativePath } from '../../workspace/location';
import type { ModelContext } from '../../analysis/modelContext';

const MAX_FOLDERS = 3000;
const MAX_IMPLEMENTED = 3;

/**
 * The elements that an absolute file defines, and those that it or a folder implements. It is asked as the user
 * types, so it gives only ids, which cost no look at their sources.
 */
export function elementsInFile({ model, location, sources }: ModelContext, file: string) {
  const relative = relativePath(location.root, file);
  const defined = [...model.definedIn(relative), ...model.removed.filter((each) => each.file === relative)];
  const matches = [...sources.covering(model, file), ...sources.within(model, file)];
  return {
    defined: defined.map((element) => ({ id: element.id, line: element.line, endLine: element.endLine })),
    implemented: matches.map(({ element, relation }) => ({ id: element.id, relation })),
  };
}

/** The first few elements that point at an absolute path. */
export function implementedBy({ model, sources }: ModelContext, file: string): ElementRef[] {
  const elements = new Set(sources.covering(model, file).map(({ element }) => element));
  return [...elements].slice(0, MAX_IMPLEMENTED).map(refOf);
}

/** Whether an element names any of these absolute paths or something inside one, so that they bear on a source. */
export function namesAnyFile({ model, sources }: ModelContext, files: string[]): boolean {
  const isNamed = (file: string) =>
    sources.covering(model, file).some(({ relation }) => relation === 'exact');
  return files.some((file) => isNamed(file) || sources.within(model, file).length > 0);
}

/** Absolute. `paths` are covered or hold something that is; in `folders`, every entry is covered. */
export function coveredPaths({ model, sources }: ModelContext): { paths: string[]; folders: string[] } {
  const paths = new Set<string>();
  const folders = new Set<string>();
  for (const written of model.sourceIndex.paths().filter(Boolean)) {
    const file = sources.resolve(written);
    if (file === undefined) continue;
    if (statOf(file)?.isDirectory()) folders.add(file);
    for (const above of ancestry(file)) {
      if (paths.has(above) || !sources.bases.some((base) => isInside(base, above))) break;
      paths.add(above);
    }
  }
  // A set is iterated as it grows, which makes this a breadth-first walk.
  for (const folder of folders) {
    if (folders.size > MAX_FOLDERS) break;
    for (const subfolder of subfoldersOf(folder)) folders.add(subfolder);
  }
  return { paths: [...paths], folders: [...folders] };
}

function subfoldersOf(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isDirectory() && !isSkippedFolder(entry.name))
      .map((entry) => path.join(folder, entry.name));
  } catch {
    // The Explorer cannot list it either.
    return [];
  }
}
