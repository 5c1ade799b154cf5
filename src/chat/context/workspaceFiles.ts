/** The files that a conversation may link to or attach: those of the model's root, its repository and the workspace. */
import { realpath } from 'node:fs/promises';
import path from 'node:path';
import { isInside, realPath, relativePath, type ModelLocation } from '../../workspace/location';
import { Sources } from '../../workspace/sources';

export class WorkspaceFiles {
  /** The absolute folders that a relative path is tried against, in order. */
  readonly bases: string[];
  private readonly realBases: string[];

  constructor(location: ModelLocation, folders: string[]) {
    this.bases = [...new Set([location.root, ...new Sources(location).bases, ...folders])];
    this.realBases = this.bases.map(realPath);
  }

  /** The absolute path of a file or folder that exists and, with symlinks followed, is still inside. */
  async resolve(written: string): Promise<string | undefined> {
    for (const spelling of new Set([written, written.normalize('NFC'), written.normalize('NFD')])) {
      for (const base of this.bases) {
        const file = path.resolve(base, spelling.replaceAll('\\', '/'));
        // Nothing outside is even looked at: on Windows, looking at a network path signs in to it.
        if (!within([...this.bases, ...this.realBases], file)) continue;
        const real = await realpath(file).catch(() => undefined);
        if (real !== undefined && within(this.realBases, real) && !this.realBases.includes(real)) return file;
      }
    }
    return undefined;
  }

  /** A file's name for the agent, which runs in the model's root. */
  label(file: string): string {
    return relativePath(this.bases[0] ?? '', file);
  }
}

function within(folders: string[], file: string): boolean {
  return folders.some((folder) => isInside(folder, file));
}
