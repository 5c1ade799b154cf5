/** Loads a model's spec: its `.dr/spec`, else the copy in an installed `dr`, else what the model uses. */
import path from 'node:path';
import { isRecord } from '../../base/collections';
import { errorMessage } from '../../base/errors';
import { describeMachine, type Machine } from '../../base/programs/machine';
import { layerRank } from '../../model/layers';
import type { Model } from '../../model/model';
import { readSchemas } from '../../model/spec/readSchemas';
import { Spec, type SpecLayer, type SpecOrigin } from '../../model/spec/spec';
import { layersInUse } from '../../model/spec/usage';
import { decode } from '../../model/syntax/decode';
import { textOf } from '../../model/syntax/node';
import { namesIn, readContent, statOf } from '../disk';
import { repositoryRoot, type ModelLocation } from '../location';
import { findInstalledSpec } from './installedSpec';

interface SpecFolder {
  version: string | undefined;
  layers: SpecLayer[];
  problems: string[];
}

/** The stamp holds the names, sizes and times of the folder's files. */
const cache = new Map<string, { stamp: string; content: SpecFolder }>();

/** It never rejects: a file that cannot be used is in the spec's `problems`. */
export async function loadSpec(
  model: Model,
  { root, folder }: Pick<ModelLocation, 'root' | 'folder'>,
  machine: Machine = describeMachine(process.env),
): Promise<Spec> {
  const project = readFolder(path.join(root, '.dr', 'spec'));
  if (project.layers.length > 0) return assemble('project', project, model);

  const installedFolder = await findInstalledSpec([root, folder, repositoryRoot(root) ?? root], machine);
  const installed = installedFolder === undefined ? undefined : readFolder(installedFolder);
  const problems = [...project.problems, ...(installed?.problems ?? [])];
  if (installed && installed.layers.length > 0)
    return assemble('installed', { ...installed, problems }, model);
  return assemble('model', { version: undefined, layers: [], problems }, model);
}

/** A layer that has elements and no schemas, as when its file is damaged, is described by its use. */
function assemble(origin: SpecOrigin, { version, layers, problems }: SpecFolder, model: Model): Spec {
  const isDescribed = (id: string) => layers.some((layer) => layer.id === id);
  const isComplete = model.layers.every(({ id }) => isDescribed(id) || model.inLayer(id).length === 0);
  const used = isComplete ? [] : layersInUse(model).filter(({ id }) => !isDescribed(id));
  const all = [...layers, ...used].sort((a, b) => layerRank(a.id) - layerRank(b.id));
  return new Spec({ origin, version, modelVersion: model.specVersion, layers: all, problems });
}

function readFolder(folder: string): SpecFolder {
  const files = namesIn(folder)
    .filter((name) => /^[^.].*\.json$/i.test(name))
    .map((name) => path.join(folder, name));
  const stamp = JSON.stringify(files.map(stampOf));
  const known = cache.get(folder);
  if (known?.stamp === stamp) return known.content;
  const content = readFiles(files);
  cache.set(folder, { stamp, content });
  return content;
}

function stampOf(file: string): unknown[] {
  const stats = statOf(file);
  return [file, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
}

function readFiles(files: readonly string[]): SpecFolder {
  const content: SpecFolder = { version: undefined, layers: [], problems: [] };
  for (const file of files) {
    try {
      const data = readJson(file);
      const layer = readSchemas(path.parse(file).name, data);
      if (layer && !content.layers.some(({ id }) => id === layer.id)) content.layers.push(layer);
      if (isRecord(data)) content.version ??= textOf(data.specVersion);
    } catch (error) {
      content.problems.push(
        `${file} cannot be read (${errorMessage(error)}). Restore it, or run dr upgrade.`,
      );
    }
  }
  return content;
}

function readJson(file: string): unknown {
  const content = readContent(file);
  if ('failure' in content) throw new Error(content.failure);
  const { text, fault } = decode(content);
  if (fault) throw fault;
  return JSON.parse(text);
}
