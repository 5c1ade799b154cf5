/** Says whether one folder holds a model, in any of the layouts. */
import path from 'node:path';
import { isLayerFolderName } from '../model/layers';
import { member, textOf } from '../model/syntax/node';
import { parseFile } from '../model/syntax/parse';
import type { FileSource } from './loading/fileSource';
import { ancestry, type ModelLocation } from './location';

export type ModelPaths = Pick<ModelLocation, 'root' | 'manifest'>;

/** How many parent folders `dr` looks in. */
export const MIN_LEVELS_UP = 4;
export const STANDARD_FOLDER = 'documentation-robotics';
export const CONFIG_FILE = /^dr\.config\.ya?ml$/i;
export const YAML_MANIFEST = /^manifest\.ya?ml$/i;

/** The model that a project root holds. */
export function modelIn(files: FileSource, root: string, notes?: Set<string>): ModelPaths | undefined {
  const configured = configuredModel(files, root, notes);
  if (configured) return configured;
  const manifest = manifestIn(files, path.join(root, STANDARD_FOLDER, 'model'));
  if (manifest !== undefined) return { root, manifest };
  return jsonModel(files, root, notes) ?? bareModel(files, root);
}

/** A model without `documentation-robotics/` around it: `model/manifest.yaml`, or a manifest in the folder itself. */
function bareModel(files: FileSource, root: string): ModelPaths | undefined {
  if (path.basename(root) === STANDARD_FOLDER) return undefined;
  const nested = manifestIn(files, path.join(root, 'model'));
  const own = path.basename(root) === 'model' ? undefined : manifestIn(files, root);
  const manifest = [nested, own].find((file) => file !== undefined && isDrManifest(files, file));
  if (manifest === undefined) return undefined;
  const configured = ancestry(root)
    .slice(1, MIN_LEVELS_UP + 1)
    .map((above) => configuredModel(files, above))
    .find((model) => model?.manifest === manifest);
  return configured ?? { root, manifest };
}

/** Many tools have a `manifest.yaml`, so it must say that it is DR's, or stand beside the folder of a layer. */
function isDrManifest(files: FileSource, manifest: string): boolean {
  if (files.list(path.dirname(manifest)).some(isLayerFolderName)) return true;
  const { roots } = parseFile(manifest, files.read(manifest));
  return roots.some((root) => textOf(member(root, 'schema')?.value)?.startsWith(STANDARD_FOLDER));
}

function configuredModel(files: FileSource, root: string, notes?: Set<string>): ModelPaths | undefined {
  const name = files.list(root).find((entry) => CONFIG_FILE.test(entry));
  if (name === undefined) return undefined;
  const file = path.join(root, name);
  const { roots, problems } = parseFile(name, files.read(file));
  for (const { line, message } of problems.slice(0, 1)) notes?.add(`${file} (line ${line}: ${message})`);
  const setting = roots
    .map((node) => textOf(member(member(node, 'paths'), 'model')?.value))
    .findLast(Boolean);
  if (setting === undefined) return undefined;
  const target = path.resolve(root, setting.replaceAll('\\', '/'));
  notes?.add(`${target} (from ${file})`);
  return modelAt(files, target, root);
}

/** The model that a manifest, a model folder, `documentation-robotics/` or `.dr/` belongs to. */
export function modelAt(files: FileSource, target: string, owner?: string): ModelPaths | undefined {
  const isFile = files.stat(target)?.isFolder === false;
  if (isFile && !/^manifest\./i.test(path.basename(target))) return undefined;
  const folder = isFile ? path.dirname(target) : target;
  if (path.basename(folder) === '.dr') return jsonModel(files, path.dirname(folder));
  const manifest = manifestIn(files, folder) ?? manifestIn(files, path.join(folder, 'model'));
  if (manifest === undefined) return undefined;
  const parent = path.dirname(path.dirname(manifest));
  if (path.basename(parent) === STANDARD_FOLDER) return { root: path.dirname(parent), manifest };
  const marked = (above: string) =>
    files.list(above).some((name) => name === '.dr' || CONFIG_FILE.test(name));
  return {
    root: owner ?? ancestry(path.dirname(manifest)).slice(0, MIN_LEVELS_UP).find(marked) ?? parent,
    manifest,
  };
}

function manifestIn(files: FileSource, folder: string): string | undefined {
  const name = files.list(folder).find((entry) => YAML_MANIFEST.test(entry));
  return name === undefined ? undefined : path.join(folder, name);
}

/** A `.dr/manifest.json` without a name only records the installed spec. A damaged one is a model's, to be reported. */
function jsonModel(files: FileSource, root: string, notes?: Set<string>): ModelPaths | undefined {
  const name = files.list(path.join(root, '.dr')).find((entry) => entry.toLowerCase() === 'manifest.json');
  if (name === undefined) return undefined;
  const manifest = path.join(root, '.dr', name);
  const { roots, problems } = parseFile(manifest, files.read(manifest));
  const isModel =
    member(roots[0], 'name') !== undefined ||
    (problems.length > 0 && files.stat(path.join(root, '.dr', 'layers')));
  if (!isModel) notes?.add(`${manifest} (it has no "name", so it only records the installed spec)`);
  return isModel ? { root, manifest } : undefined;
}
