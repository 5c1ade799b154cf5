/** Finds the folder that a model's source paths are relative to. */
import { homedir } from 'node:os';
import path from 'node:path';
import { readManifest } from '../model/read/manifest';
import { parseFile } from '../model/syntax/parse';
import type { Manifest, Problem } from '../model/types';
import { readContent, statOf } from './disk';
import { readFarmsAbove } from './farm';
import type { ModelPaths } from './locateModel';
import { isInside, realPath, relativePath, repositoryRoot, resolveWrittenPath } from './location';

export interface CodeRoot {
  /** The model's root, unless another folder is declared and can be used. */
  readonly folder: string;
  /** Why the declared folder is not used, or why it is not known whether there is one. */
  readonly problem?: Problem;
}

const MAX_CACHED_MANIFESTS = 100;
const declarations = new Map<string, { bytes: Uint8Array; codebase: Manifest['codebase'] }>();

/** As `dr` does: the manifest's `codebase_path`, else the model's project in a farm, else the model's root. */
export function findCodeRoot({ root, manifest }: ModelPaths): CodeRoot {
  const codebase = declaredCodebase(manifest);
  if (codebase) return usable(root, resolveWrittenPath(root, codebase.path), manifest, codebase.line);
  const { projects, failures } = readFarmsAbove(root);
  const [project] = projects
    .filter(({ model }) => isInside(realPath(model), realPath(manifest)))
    // A model that is nested in a project's folder is not that project's model.
    .filter(({ model }) => isInside(realPath(root), realPath(model)));
  if (project) return usable(root, project.code, project.file, project.line);
  const [failure] = failures;
  if (!failure) return { folder: root };
  const message = `The farm cannot be read, so this model's code may lie elsewhere. ${failure.message}`;
  return {
    folder: root,
    problem: { kind: 'unreadable', file: relativePath(root, failure.file), line: failure.line, message },
  };
}

function usable(root: string, folder: string, file: string, line: number): CodeRoot {
  const refuse = (cause: string): CodeRoot => {
    const message = `The code is said to be in ${folder}, ${cause}`;
    return { folder: root, problem: { kind: 'invalid', file: relativePath(root, file), line, message } };
  };
  // On Windows, looking at a network path signs in to it.
  if (folder.startsWith('\\\\') && path.parse(folder).root !== path.parse(root).root) {
    return refuse('which is a network path. Check the code out beside the model.');
  }
  if (!statOf(folder)?.isDirectory())
    return refuse('which is not a folder here. Check the code out there, or correct the path.');
  const isOwn = isInside(realPath(repositoryRoot(root) ?? root), realPath(folder));
  if (!isOwn && isInside(realPath(folder), realPath(homedir()))) {
    return refuse(
      'which holds the whole home folder and is not searched. Name the folder of the code itself.',
    );
  }
  return { folder };
}

/** Every request asks, and parsing costs far more than reading. */
function declaredCodebase(manifest: string): Manifest['codebase'] {
  const bytes = readContent(manifest);
  if ('failure' in bytes) return undefined;
  const known = declarations.get(manifest);
  if (known && Buffer.compare(known.bytes, bytes) === 0) return known.codebase;
  const { codebase } = readManifest(parseFile(manifest, bytes));
  if (declarations.size >= MAX_CACHED_MANIFESTS) declarations.clear();
  declarations.set(manifest, { bytes, codebase });
  return codebase;
}
