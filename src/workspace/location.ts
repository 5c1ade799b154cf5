/** Where a model is, and the path arithmetic around it. */
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** Plain data, with absolute paths. They are spelt as they were reached, so that they match the editor's. */
export interface ModelLocation {
  /** The folder that holds `documentation-robotics/` or `.dr/`. Model files are named relative to it. */
  readonly root: string;
  /** `manifest.yaml`, or the JSON layout's `manifest.json`. It identifies the model. */
  readonly manifest: string;
  /** The folder that the search began in. */
  readonly folder: string;
  /**
   * True if a symlink, `dr.config.yaml`, `codebase_path`, farm or workspace setting put the real root or the code
   * outside both the workspace and its repository. No agent may run there without the user's consent.
   */
  readonly escapes: boolean;
  /** The code's folder, if that is outside and the root is not. */
  readonly outsideCode?: string;
}

/** The arguments that make `drbot` serve exactly this model over MCP. */
export function mcpArguments({ root, manifest }: ModelLocation): string[] {
  return ['mcp', '-C', root, '--manifest', manifest];
}

/** The model whose root is the nearest above a file. */
export function modelForFile(locations: readonly ModelLocation[], file: string): ModelLocation | undefined {
  return locations
    .filter(({ root, manifest }) => isInside(root, file) || isInside(path.dirname(manifest), file))
    .sort((a, b) => b.root.length - a.root.length)[0];
}

/** True for the folder itself too. Symlinks are not followed. */
export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** Resolves a path that a person wrote in a file or a setting, with either kind of slash and perhaps a `~`. */
export function resolveWrittenPath(folder: string, written: string): string {
  return path.resolve(
    folder,
    written.replaceAll('\\', '/').replace(/^~(?=$|\/)/, () => homedir()),
  );
}

/** With forward slashes on every system. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).split(path.sep).join('/');
}

/** The folder, then each one above it. */
export function ancestry(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestry(parent)];
}

/** The top of the git working tree that holds a folder. It starts no process. */
export function repositoryRoot(folder: string): string | undefined {
  const find = (start: string) => ancestry(start).find((above) => existsSync(path.join(above, '.git')));
  const real = find(realPath(folder));
  const spelt = find(folder);
  return spelt !== undefined && realPath(spelt) === real ? spelt : real;
}

/** The path itself if it does not exist. */
export function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}
