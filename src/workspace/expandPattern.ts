/** Lists what a source pattern matches on disk. */
import { readdirSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { isSkippedFolder } from '../base/skippedFolders';
import type { SourcePattern } from '../model/sourcePath';

/**
 * Yields the absolute paths of the files and folders under `base` that match, shallowest first. A wildcard follows no
 * symlink, and enters no hidden, dependency or build folder.
 */
export function* expandPattern(base: string, pattern: SourcePattern): Generator<string> {
  const folders = [''];
  // The loop also visits the items that it appends.
  for (const folder of folders) {
    for (const entry of entriesOf(path.join(base, folder))) {
      const name = entry.name.normalize();
      const child = folder === '' ? entry.name : `${folder}/${entry.name}`;
      const isSpeltOut = pattern.spellsOut(name);
      if (entry.isDirectory() && isSkippedFolder(name) && !isSpeltOut) continue;
      if (pattern.matches(child.normalize())) yield path.join(base, child);
      const mayEnter =
        entry.isDirectory() ||
        (entry.isSymbolicLink() && isSpeltOut && !folder.split('/').includes(entry.name));
      if (mayEnter && pattern.mayMatchInside(child.normalize())) folders.push(child);
    }
  }
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
