/** What the editor shows on and around the source files that the model points at. */
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { refOf } from '../../model/types';
import type { ElementRef } from '../../protocol/element';
import { isSkippedFolder } from '../../base/skippedFolders';
import { statOf } from '../../workspace/disk';
import { ancestry, isInside } from '../../workspace/location';
import type { ModelContext } from '../../analysis/modelContext';
import { countDependents } from './editor/elements';

export interface Lens extends ElementRef {
  symbol: string | undefined;
  dependents: number;
  linked: boolean;
}

const MAX_FOLDERS = 3000;

/** The elements that point at an absolute file or, if none does, at the nearest folder around it. */
export function lenses({ model, sources }: ModelContext, file: string): Lens[] {
  const matches = sources.covering(model, file);
  return matches
    .filter((match) => match.relation === 'exact' || match.path === matches[0]?.path)
    .map(({ element, source, relation }) => ({
      ...refOf(element),
      symbol: relation === 'exact' ? source.symbol : undefined,
      dependents: countDependents(model, element.id),
      linked: model.linksOf(element.id).length > 0,
    }));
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
