/** Finds files by how their paths end, as answers often leave out the first folders. */
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { append } from '../../base/collections';
import { isSkippedFolder } from '../../base/skippedFolders';

const MAX_ENTRIES = 100_000;
const MAX_FOLDERS_AT_ONCE = 32;

export class PathEndings {
  private constructor(
    private readonly byName: Map<string, string[]>,
    /** False if the folders hold more than `MAX_ENTRIES` files, so that some were not listed. */
    readonly isComplete: boolean,
  ) {}

  /** Follows no symlink, and enters no hidden, generated or vendored folder. */
  static async list(roots: readonly string[]): Promise<PathEndings> {
    const byName = new Map<string, string[]>();
    const waiting = [...roots];
    let count = 0;
    const listFolder = async (folder: string) => {
      for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
        const file = path.join(folder, entry.name);
        append(byName, entry.name.normalize(), file);
        count++;
        if (entry.isDirectory() && !isSkippedFolder(entry.name) && !roots.includes(file)) waiting.push(file);
      }
    };
    while (waiting.length > 0 && count < MAX_ENTRIES) {
      await Promise.all(waiting.splice(0, MAX_FOLDERS_AT_ONCE).map(listFolder));
    }
    return new PathEndings(byName, waiting.length === 0);
  }

  /** The absolute paths that end with these whole names. A leading `@/` is a bundler's alias for some folder. */
  find(written: string): string[] {
    const parts = written.normalize().replace(/^@\//, '').split(/[\\/]/);
    const names = parts.filter((part) => part !== '' && part !== '.');
    const ending = path.sep + names.join(path.sep);
    return (this.byName.get(names.at(-1) ?? '') ?? []).filter((file) => file.normalize().endsWith(ending));
  }
}
