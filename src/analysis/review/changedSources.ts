/** Joins the paths that a model names to the changed files at or under them, each path once. */
import path from 'node:path';
import { append } from '../../base/collections';
import type { Model } from '../../model/model';
import type { SourceMatch } from '../../model/sourceIndex';
import { SourcePattern, isSourcePattern } from '../../model/sourcePath';
import { statOf } from '../../workspace/disk';
import { pathsOf, type ChangedFile } from '../../workspace/git/git';
import { parentFolders } from '../../workspace/git/repository';
import { realPath, relativePath } from '../../workspace/location';
import type { Sources } from '../../workspace/sources';

export interface ChangedSource {
  /** From the top of the repository. */
  path: string;
  /**
   * `file`: the path is a changed file, by its old or new name. `folder`: it is a folder or pattern that holds
   * changed files. `submodule`: it lies in a submodule whose changes cannot be listed.
   */
  kind: 'file' | 'folder' | 'submodule';
  references: readonly SourceMatch[];
  files: readonly ChangedFile[];
}

/** The cost is that of the paths plus the files, never their product, but for patterns. */
export function findChangedSources(
  models: readonly Model[],
  sources: Sources,
  repository: string,
  changed: readonly ChangedFile[],
): ChangedSource[] {
  const byPath = new Map<string, ChangedFile[]>();
  const byFolder = new Map<string, ChangedFile[]>();
  for (const file of changed) {
    const paths = pathsOf(file).map((name) => name.normalize());
    for (const name of paths) append(byPath, name, file);
    for (const folder of new Set(paths.flatMap(parentFolders))) append(byFolder, folder, file);
  }
  const submodules = changed.filter((file) => file.isSubmodule);

  const changesAt = (name: string): Pick<ChangedSource, 'kind' | 'files'> | undefined => {
    const files = byPath.get(name);
    if (files) return { kind: files.some((file) => file.isSubmodule) ? 'submodule' : 'file', files };
    const inside = byFolder.get(name);
    if (inside) return { kind: 'folder', files: inside };
    const submodule = submodules.find((file) => name.startsWith(`${file.path}/`));
    if (submodule) return { kind: 'submodule', files: [submodule] };
    const matching = isSourcePattern(name) ? filesMatching(new SourcePattern(name), changed) : [];
    return matching.length > 0 ? { kind: 'folder', files: matching } : undefined;
  };

  const top = realPath(repository);
  const prefixes = sources.bases.map((base) => relativePath(top, realPath(base)).normalize());
  const found: ChangedSource[] = [];
  // A reference to the whole root says too little to count.
  const modelPaths = new Set(models.flatMap(({ sourceIndex }) => sourceIndex.paths()).filter(Boolean));
  for (const modelPath of modelPaths) {
    const spellings = prefixes.map((prefix) => path.posix.join(prefix, modelPath));
    const rank = spellings.findIndex((name) => changesAt(name) !== undefined);
    const name = spellings[rank];
    const changes = name === undefined ? undefined : changesAt(name);
    if (name === undefined || !changes) continue;
    // A path that exists under the code's folder does not also mean its namesake under the git root.
    if (spellings.slice(0, rank).some((nearer) => statOf(path.join(top, nearer)))) continue;
    const references = models.flatMap(({ sourceIndex }) => sourceIndex.at(modelPath));
    found.push({ path: name, references, ...changes });
  }
  return found;
}

function filesMatching(pattern: SourcePattern, changed: readonly ChangedFile[]): ChangedFile[] {
  return changed.filter((file) =>
    pathsOf(file).some((name) => [name, ...parentFolders(name)].some((part) => pattern.matches(part))),
  );
}
