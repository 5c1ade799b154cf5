/** Finds the models in and around some folders. */
import { readdir } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { member, textOf } from '../model/syntax/node';
import { parseFile } from '../model/syntax/parse';
import { isSkippedFolder } from '../base/skippedFolders';
import { namesIn, readContent, statOf } from './disk';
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

type Found = Pick<ModelLocation, 'root' | 'manifest'>;

const MAX_LEVELS_DOWN = 6;
const MIN_LEVELS_UP = 4;
const MAX_FOLDERS = 5000;
const BATCH = 32;
const STANDARD_FOLDER = 'documentation-robotics';
const CONFIG = /^dr\.config\.ya?ml$/i;
const YAML_MANIFEST = /^manifest\.ya?ml$/i;

export async function discoverModels(
  folders: readonly string[],
  options: DiscoverOptions = {},
): Promise<Discovery> {
  const starts = folders.map((folder) => path.resolve(folder));
  const bounds = starts.map((folder) => realPath(repositoryRoot(folder) ?? folder));
  const found = new Map<string, ModelLocation>();
  const searched = new Set<string>();
  const keep = (model: Found | undefined, folder: string, usersChoice: boolean) => {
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
      const held = modelIn(target, searched);
      const model = held ?? modelAt(target);
      // The user chose the path, but not where a repository's symlink or dr.config.yaml leads from it.
      const direct =
        model !== undefined && (!held || held.root === target) && !leavesByLink(starts, model.root);
      keep(model, folder, direct && (setting === undefined || options.modelPathFromUser === true));
    }
    return { locations: [...found.values()], searched: [...searched] };
  }

  for (const folder of starts) {
    const above = foldersUp(folder);
    let nearest: Found | undefined;
    for (const candidate of above) {
      nearest = modelIn(candidate, searched);
      keep(nearest, folder, nearest?.root === candidate);
      if (nearest) break;
    }
    searched.add(
      above.length > 1 ? `${folder} and the folders above it, up to ${above.at(-1) ?? ''}` : folder,
    );
    if (nearest && options.nearestOnly) continue;
    const complete = await searchBelow(folder, (below) => keep(modelIn(below, searched), folder, false));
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

/** The model that a project root holds. */
function modelIn(root: string, notes: Set<string>): Found | undefined {
  const configured = configuredModel(root, notes);
  if (configured) return configured;
  const manifest = manifestIn(path.join(root, STANDARD_FOLDER, 'model'));
  return manifest === undefined ? jsonModel(root, notes) : { root, manifest };
}

function configuredModel(root: string, notes: Set<string>): Found | undefined {
  const name = namesIn(root).find((entry) => CONFIG.test(entry));
  if (name === undefined) return undefined;
  const file = path.join(root, name);
  const { roots, problems } = parseFile(name, readContent(file));
  for (const { line, message } of problems.slice(0, 1)) notes.add(`${file} (line ${line}: ${message})`);
  const setting = roots
    .map((node) => textOf(member(member(node, 'paths'), 'model')?.value))
    .findLast(Boolean);
  if (setting === undefined) return undefined;
  const target = path.resolve(root, setting.replaceAll('\\', '/'));
  notes.add(`${target} (from ${file})`);
  return modelAt(target, root);
}

/** The model that a manifest, a model folder, `documentation-robotics/` or `.dr/` belongs to. */
function modelAt(target: string, owner?: string): Found | undefined {
  const isFile = statOf(target)?.isFile() === true;
  if (isFile && !/^manifest\./i.test(path.basename(target))) return undefined;
  const folder = isFile ? path.dirname(target) : target;
  if (path.basename(folder) === '.dr') return jsonModel(path.dirname(folder));
  const manifest = manifestIn(folder) ?? manifestIn(path.join(folder, 'model'));
  if (manifest === undefined) return undefined;
  const parent = path.dirname(path.dirname(manifest));
  if (path.basename(parent) === STANDARD_FOLDER) return { root: path.dirname(parent), manifest };
  const marked = (above: string) => namesIn(above).some((name) => name === '.dr' || CONFIG.test(name));
  return {
    root: owner ?? ancestry(path.dirname(manifest)).slice(0, MIN_LEVELS_UP).find(marked) ?? parent,
    manifest,
  };
}

function manifestIn(folder: string): string | undefined {
  const name = namesIn(folder).find((entry) => YAML_MANIFEST.test(entry));
  return name === undefined ? undefined : path.join(folder, name);
}

/** A `.dr/manifest.json` without a name only records the installed spec. A damaged one is a model's, to be reported. */
function jsonModel(root: string, notes?: Set<string>): Found | undefined {
  const name = namesIn(path.join(root, '.dr')).find((entry) => entry.toLowerCase() === 'manifest.json');
  if (name === undefined) return undefined;
  const manifest = path.join(root, '.dr', name);
  const { roots, problems } = parseFile(manifest, readContent(manifest));
  const isModel =
    member(roots[0], 'name') !== undefined ||
    (problems.length > 0 && statOf(path.join(root, '.dr', 'layers')));
  if (!isModel) notes?.add(`${manifest} (it has no "name", so it only records the installed spec)`);
  return isModel ? { root, manifest } : undefined;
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
      if (entries.some(({ name }) => name === STANDARD_FOLDER || name === '.dr' || CONFIG.test(name)))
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
