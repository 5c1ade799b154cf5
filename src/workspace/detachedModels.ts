/** Finds, from a folder of code, a model that lies apart from it. */
import path from 'node:path';
import { isSkippedFolder } from '../base/skippedFolders';
import { findCodeRoot } from './codeRoot';
import { namesIn, statOf } from './disk';
import { readFarmsAbove } from './farm';
import { diskFiles } from './loading/fileSource';
import { STANDARD_FOLDER, modelAt, modelIn, type ModelPaths } from './locateModel';
import { ancestry, isInside, realPath, repositoryRoot } from './location';

const MAX_NEIGHBOURS = 500;

/** The model of the farm project whose code holds the folder most closely, and that project's code folder. */
export function farmModelFor(
  folder: string,
  notes: Set<string>,
): { model: ModelPaths; code: string } | undefined {
  const { projects, failures } = readFarmsAbove(folder);
  for (const { file, line, message } of failures) notes.add(`${file} (line ${line}: ${message})`);
  const [project] = projects
    .filter(({ code }) => isInside(realPath(code), realPath(folder)))
    .sort((a, b) => b.code.length - a.code.length);
  if (!project) return undefined;
  notes.add(`${project.model} (from ${project.file})`);
  const model = modelIn(diskFiles, project.model) ?? modelAt(diskFiles, project.model);
  return model && { model, code: project.code };
}

/** The models whose `codebase_path` holds the folder, among the neighbours of each folder from it up to its repository. */
export function neighbourModelsFor(folder: string): ModelPaths[] {
  const top = repositoryRoot(folder);
  const parents = ancestry(folder).slice(1);
  const searched =
    top === undefined ? parents.slice(0, 2) : parents.filter((parent) => isInside(path.dirname(top), parent));
  return searched.flatMap((parent) =>
    namesIn(parent)
      .filter((name) => !isSkippedFolder(name))
      .slice(0, MAX_NEIGHBOURS)
      .map((name) => path.join(parent, name))
      .filter((neighbour) => statOf(path.join(neighbour, STANDARD_FOLDER)))
      .flatMap((neighbour) => modelIn(diskFiles, neighbour) ?? [])
      .filter((model) => {
        const code = findCodeRoot(model).folder;
        return code !== model.root && isInside(realPath(code), realPath(folder));
      }),
  );
}
