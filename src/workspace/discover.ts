/** Finds the models in and around some folders. */
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { textOf } from '../model/syntax/node';
import { isSkippedFolder } from '../base/skippedFolders';
import { statOf } from './disk';
import { diskFiles } from './loading/fileSource';
import {
  CONFIG_FILE,
  MIN_LEVELS_UP,
  STANDARD_FOLDER,
  modelAt,
  modelIn,
  type ModelPaths,
} from './locateModel';
import { ancestry, isInside, realPath, repositoryRoot, type ModelLocation } from './location';

export type { ModelLocation } from './location';

export interface DiscoverOptions {
  /** A project root, model folder or manifest, absolute or relative to a folder. It replaces the search. */
  modelPath?: string;
  /** Set this when `modelPath` is the user's own word and not a workspace's setting. It then never `escapes`. */
  modelPathFromUser?: boolean;
  /** Where `DR_MODEL_PATH` is read from, which applies when there is no `modelPath`. Defaults to the process's. */
  env?: Record<string, string | undefined>;
  /** Search subfolders only if there is no model in or above the folder. */
  nearestOnly?: boolean;
}

export interface Discovery {
  /** For each folder in turn: the model in or above it, then those below, shallowest first. */
  locations: ModelLocation[];
  /** Where DrBot looked, one phrase a place, for showing to the user. */
  searched: string[];
}

const MAX_LEVELS_DOWN = 6;
const MAX_FOLDERS = 5000;
const BATCH = 32;

export async function discoverModels(
  folders: readonly string[],
  options: DiscoverOptions = {},
): Promise<Discovery> {
  const starts = folders.map((folder) => path.resolve(folder));
  const bounds = starts.map((folder) => realPath(repositoryRoot(folder) ?? folder));
  const found = new Map<string, ModelLocation>();
  const searched = new Set<string>();
  const keep = (model: ModelPaths | undefined, folder: string, usersChoice: boolean) => {
    if (!model || found.has(realPath(model.manifest))) return;
    const escapes = !usersChoice && !bounds.some((bound) => isInside(bound, realPath(model.root)));
    found.set(realPath(model.manifest), { ...model, folder, escapes });
  };

  const setting = textOf(options.modelPath);
  const named = setting ?? textOf((options.env ?? process.env).DR_MODEL_PATH);
  if (named !== undefined) {
    const expanded = named.replace(/^~(?=$|[\\/])/, homedir());
    for (const folder of starts.length === 0 && path.isAbsolute(expanded) ? [expanded] : starts) {
      const target = path.resolve(folder, expanded);
      searched.add(`${target} (from ${setting === undefined ? 'DR_MODEL_PATH' : 'the model path setting'})`);
      const held = modelIn(diskFiles, target, searched);
      const model = held ?? modelAt(diskFiles, target);
      // The user chose the path, but not where a repository's symlink or dr.config.yaml leads from it.
      const direct =
        model !== undefined && (!held || held.root === target) && !leavesByLink(starts, model.root);
      keep(model, folder, direct && (setting === undefined || options.modelPathFromUser === true));
    }
    return { locations: [...found.values()], searched: [...searched] };
  }

  for (const folder of starts) {
    const above = foldersUp(folder);
    let nearest: ModelPaths | undefined;
    for (const candidate of above) {
      nearest = modelIn(diskFiles, candidate, searched);
      keep(nearest, folder, nearest?.root === candidate);
      if (nearest) break;
    }
    searched.add(
      above.length > 1 ? `${folder} and the folders above it, up to ${above.at(-1) ?? ''}` : folder,
    );
    if (nearest && options.nearestOnly) continue;
    const complete = await searchBelow(folder, (below) =>
      keep(modelIn(diskFiles, below, searched), folder, false),
    );
    searched.add(
      `the subfolders of ${folder}, ${complete ? `${MAX_LEVELS_DOWN} levels deep` : `stopping after ${MAX_FOLDERS}`}`,
    );
  }
  return { locations: [...found.values()], searched: [...searched] };
}

function leavesByLink(folders: readonly string[], root: string): boolean {
  return folders.some(
    (folder) =>
      isInside(folder, root) && !isInside(realPath(repositoryRoot(folder) ?? folder), realPath(root)),
  );
}

/** As far as `dr` looks, or to the top of the repository if that is further. */
function foldersUp(folder: string): string[] {
  const all = ancestry(folder);
  return all.slice(0, Math.max(MIN_LEVELS_UP, all.indexOf(repositoryRoot(folder) ?? folder)) + 1);
}

/** Calls `inspect` on each subfolder that may hold a model. False if it gave up early. */
async function searchBelow(top: string, inspect: (folder: string) => void): Promise<boolean> {
  const realTop = realPath(top);
  const seen = new Set([realTop]);
  const queue = [{ folder: top, real: realTop, levels: MAX_LEVELS_DOWN }];
  const links: typeof queue = [];
  const enqueue = (next: (typeof queue)[number]) => {
    if (!seen.has(next.real)) queue.push(next);
    seen.add(next.real);
  };
  let visited = 0;
  while (visited < MAX_FOLDERS) {
    // Symlinks wait for the real folders, so that a model is known by its plain path.
    if (queue.length === 0) links.splice(0).forEach(enqueue);
    const batch = queue.splice(0, BATCH);
    if (batch.length === 0) return true;
    visited += batch.length;
    const listings = await Promise.all(
      batch.map(({ folder }) => readdir(folder, { withFileTypes: true }).catch(() => [])),
    );
    batch.forEach(({ folder, real, levels }, index) => {
      const entries = listings[index] ?? [];
      if (entries.some(({ name }) => name === STANDARD_FOLDER || name === '.dr' || CONFIG_FILE.test(name)))
        inspect(folder);
      for (const entry of levels > 0 ? entries : []) {
        if (isSkippedFolder(entry.name)) continue;
        const child = path.join(folder, entry.name);
        if (entry.isDirectory()) {
          enqueue({ folder: child, real: path.join(real, entry.name), levels: levels - 1 });
        } else if (entry.isSymbolicLink() && statOf(child)?.isDirectory()) {
          const target = realPath(child);
          if (!isInside(target, realTop))
            links.push({ folder: child, real: target, levels: Math.min(levels - 1, 2) });
        }
      }
    });
  }
  return false;
}
