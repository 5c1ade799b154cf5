/** Finds the models in and around some folders. */
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { textOf } from '../model/syntax/node';
import { isSkippedFolder } from '../base/skippedFolders';
import { findCodeRoot } from './codeRoot';
import { farmModelFor, neighbourModelsFor } from './detachedModels';
import { statOf } from './disk';
import { diskFiles } from './loading/fileSource';
import {
  CONFIG_FILE,
  MIN_LEVELS_UP,
  STANDARD_FOLDER,
  YAML_MANIFEST,
  modelAt,
  modelIn,
  type ModelPaths,
} from './locateModel';
import { ancestry, isInside, realPath, repositoryRoot, type ModelLocation } from './location';

export type { ModelLocation } from './location';

export interface DiscoverOptions {
  /** A project root, model folder or manifest, absolute or relative to a folder. It replaces the search. */
  modelPath?: string;
  /** Set this when `modelPath` comes from the user and not from a workspace's setting. It then never `escapes`. */
  modelPathFromUser?: boolean;
  /** Where `DR_MODEL_PATH` is read from, which applies when there is no `modelPath`. Defaults to the process's. */
  env?: Record<string, string | undefined>;
  /** Search subfolders only if there is no model in or above the folder. */
  nearestOnly?: boolean;
}

export interface Discovery {
  /** For each folder in turn: the model in or above it, then those below, shallowest first. */
  locations: ModelLocation[];
  /** The folders' own models that `modelPath` or `DR_MODEL_PATH` keeps out of `locations`. */
  hidden?: ModelLocation[];
  /** Where DrBot looked, one phrase a place, for showing to the user. */
  searched: string[];
}

const MAX_LEVELS_DOWN = 6;
const MAX_FOLDERS = 5000;
const BATCH_SIZE = 32;

export async function discoverModels(
  folders: readonly string[],
  options: DiscoverOptions = {},
): Promise<Discovery> {
  const starts = folders.map((folder) => path.resolve(folder));
  const setting = textOf(options.modelPath);
  const named = setting ?? textOf((options.env ?? process.env).DR_MODEL_PATH);
  if (named === undefined) return searchAround(starts, options.nearestOnly);

  const results = new Results(starts);
  const isUsersWord = setting === undefined || options.modelPathFromUser === true;
  const expanded = named.replace(/^~(?=$|[\\/])/, () => homedir());
  for (const folder of starts.length === 0 && path.isAbsolute(expanded) ? [expanded] : starts) {
    const target = path.resolve(folder, expanded);
    results.searched.add(
      `${target} (from ${setting === undefined ? 'DR_MODEL_PATH' : 'the model path setting'})`,
    );
    const held = modelIn(diskFiles, target, results.searched);
    const model = held ?? modelAt(diskFiles, target);
    if (!model) continue;
    // The user chose the path, but not where a repository's symlink or dr.config.yaml leads from it.
    const isDirect = (!held || held.root === target) && !leavesByLink(starts, model.root);
    results.add(model, folder, { isUsersChoice: isDirect && isUsersWord });
  }
  const own = await searchAround(starts, options.nearestOnly);
  return { ...results.summary(), hidden: own.locations.filter((location) => !results.has(location)) };
}

async function searchAround(starts: readonly string[], nearestOnly = false): Promise<Discovery> {
  const results = new Results(starts);
  const { searched } = results;
  for (const folder of starts) {
    const hasNearest = addNearest(results, folder);
    if (hasNearest && nearestOnly) continue;
    const countBefore = results.size;
    const isComplete = await searchBelow(folder, (below) => {
      const model = modelIn(diskFiles, below, searched);
      if (model) results.add(model, folder);
    });
    searched.add(
      `the subfolders of ${folder}, ${isComplete ? `${MAX_LEVELS_DOWN} levels deep` : `stopping after ${MAX_FOLDERS}`}`,
    );
    if (hasNearest || results.size > countBefore) continue;
    for (const model of neighbourModelsFor(folder)) results.add(model, folder);
  }
  return results.summary();
}

/** Adds the model in or above a folder, or that of the farm project that it is in. Returns false if there is neither. */
function addNearest(results: Results, folder: string): boolean {
  const above = foldersUp(folder);
  const farm = farmModelFor(folder, results.searched);
  results.searched.add(
    above.length > 1 ? `${folder} and the folders above it, up to ${above.at(-1) ?? ''}` : folder,
  );
  for (const candidate of above) {
    if (farm && !isInside(realPath(farm.code), realPath(candidate))) break;
    const model = modelIn(diskFiles, candidate, results.searched);
    if (!model) continue;
    results.add(model, folder, { isUsersChoice: model.root === candidate });
    return true;
  }
  if (farm) results.add(farm.model, folder);
  return farm !== undefined;
}

/** The models found so far, each once, and the places searched. */
class Results {
  readonly searched = new Set<string>();
  private readonly byManifest = new Map<string, ModelLocation>();
  /** The workspace: each starting folder's repository, or the folder itself. */
  private readonly bounds: string[];

  constructor(starts: readonly string[]) {
    this.bounds = starts.map(boundOf);
  }

  get size(): number {
    return this.byManifest.size;
  }

  has({ manifest }: ModelPaths): boolean {
    return this.byManifest.has(realPath(manifest));
  }

  /** The user may choose a root outside the workspace, but has not thereby chosen where its manifest says the code is. */
  add(model: ModelPaths, folder: string, { isUsersChoice = false } = {}): void {
    if (this.has(model)) return;
    const isWithin = (bounds: string[], file: string) =>
      bounds.some((bound) => isInside(bound, realPath(file)));
    let location: ModelLocation = {
      ...model,
      folder,
      escapes: !isUsersChoice && !isWithin(this.bounds, model.root),
    };
    const code = findCodeRoot(model).folder;
    if (!location.escapes && !isWithin([...this.bounds, boundOf(model.root)], code)) {
      location = { ...location, escapes: true, outsideCode: code };
    }
    this.byManifest.set(realPath(model.manifest), location);
  }

  summary(): Discovery {
    return { locations: [...this.byManifest.values()], searched: [...this.searched] };
  }
}

function boundOf(folder: string): string {
  return realPath(repositoryRoot(folder) ?? folder);
}

/** Whether a folder that has an entry of this name may hold a model. */
function mayMarkModel(name: string): boolean {
  return (
    [STANDARD_FOLDER, '.dr', 'model'].includes(name) || CONFIG_FILE.test(name) || YAML_MANIFEST.test(name)
  );
}

function leavesByLink(folders: readonly string[], root: string): boolean {
  return folders.some((folder) => isInside(folder, root) && !isInside(boundOf(folder), realPath(root)));
}

/** As far as `dr` looks, or to the top of the repository if that is further. */
function foldersUp(folder: string): string[] {
  const all = ancestry(folder);
  return all.slice(0, Math.max(MIN_LEVELS_UP, all.indexOf(repositoryRoot(folder) ?? folder)) + 1);
}

/** Calls `inspect` on each subfolder that may hold a model. Returns false if it gave up early. */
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
    const batch = queue.splice(0, BATCH_SIZE);
    if (batch.length === 0) return true;
    visited += batch.length;
    const listings = await Promise.all(
      batch.map(({ folder }) => readdir(folder, { withFileTypes: true }).catch(() => [])),
    );
    batch.forEach(({ folder, real, levels }, index) => {
      const entries = listings[index] ?? [];
      if (entries.some(({ name }) => mayMarkModel(name))) inspect(folder);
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
