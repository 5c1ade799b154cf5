/** Reads `farm.yaml`, which pairs the folders of models with the folders of their code. */
import path from 'node:path';
import { memberLike, textLike } from '../model/read/keys';
import { parseFile } from '../model/syntax/parse';
import { readContent, statOf } from './disk';
import { ancestry, resolveWrittenPath } from './location';

/** Paths are absolute. */
export interface FarmProject {
  readonly code: string;
  readonly model: string;
  /** The `farm.yaml`, and the project's line in it. */
  readonly file: string;
  readonly line: number;
}

export interface Farm {
  readonly projects: FarmProject[];
  /** Why a `farm.yaml` could not be read in full. */
  readonly failures: { file: string; line: number; message: string }[];
}

const FILE_NAMES = ['farm.yaml', 'farm.yml'];

/** The projects of every farm in or above a folder, the nearest farm's first. */
export function readFarmsAbove(folder: string): Farm {
  const farms = ancestry(folder)
    .flatMap((above) => FILE_NAMES.map((name) => path.join(above, name)))
    .filter((file) => statOf(file)?.isFile())
    .map(readFarm);
  return {
    projects: farms.flatMap((farm) => farm.projects),
    failures: farms.flatMap((farm) => farm.failures),
  };
}

function readFarm(file: string): Farm {
  const { roots, problems } = parseFile(file, readContent(file));
  const schema = roots.map((root) => textLike(root, 'schema')).find(Boolean);
  // Other tools have a file of this name too.
  if (schema !== undefined && !schema.startsWith('dr-farm')) return { projects: [], failures: [] };
  const entries = roots.flatMap((root) => memberLike(root, 'projects')?.children ?? []);
  const farm: Farm = { projects: [], failures: schema !== undefined || roots.length === 0 ? problems : [] };
  for (const entry of entries) {
    // dr-farm-v1 calls the code `source`, and dr-farm-v2 `repository`.
    const code = textLike(entry, 'source', 'repository');
    const model = textLike(entry, 'model');
    if (code === undefined || model === undefined) continue;
    const resolve = (written: string) => resolveWrittenPath(path.dirname(file), written);
    farm.projects.push({ code: resolve(code), model: resolve(model), file, line: entry.line });
  }
  return farm;
}
