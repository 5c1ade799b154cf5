/** Loads a model as it was at a git commit. */
import path from 'node:path';
import type { Model } from '../../model/model';
import { GitError } from '../git/gitError';
import { openGit, type RunGit } from '../git/gitProcess';
import { modelAt, modelIn, type ModelPaths } from '../locateModel';
import { realPath, relativePath, repositoryRoot, type ModelLocation } from '../location';
import { loadModel } from './modelLoader';
import { RevisionFiles } from './revisionFiles';
import { scanModel } from './scan';

/** Each page of a result asks for the same commits again, and a commit never changes. */
const MAX_CACHED_MODELS = 2;
const cachedModels = new Map<string, Model>();

/**
 * `revision` names a commit of `repository`, which holds the model's root, perhaps in a submodule.
 * Returns undefined if there was no model then.
 * As with `loadModel`, the changeset that was active is applied, and `base` is without it. Files that git lacks are
 * among the model's `damagedFiles`. It starts git, and throws a `GitError` if that fails.
 */
export async function loadModelAt(
  location: ModelLocation,
  revision: string,
  repository = repositoryRoot(location.root),
): Promise<Model | undefined> {
  if (repository === undefined) throw new GitError(`${location.root} is not in a git repository.`);
  const runners = new Map<string, Promise<RunGit>>();
  const gitIn = (workingTree: string) => {
    const runner = runners.get(workingTree) ?? openGit(workingTree, [location.folder]);
    runners.set(workingTree, runner);
    return runner;
  };
  const runGit = () => gitIn(realPath(repository));
  const commit = /^([0-9a-f]{40}|[0-9a-f]{64})$/.test(revision)
    ? revision
    : await treeOf(await runGit(), revision);
  const cacheKey = `${commit}\n${location.root}\n${location.manifest}`;
  const cached = cachedModels.get(cacheKey);
  if (cached) return cached;

  const files = new RevisionFiles(repository, location.root, commit, gitIn);
  let paths = await files.prefetch(() => modelAtSameRoot(files, location));
  if (!paths) {
    const manifest = await formerManifest(await runGit(), repository, location, commit);
    paths = manifest === undefined ? undefined : await files.prefetch(() => modelAt(files, manifest));
  }
  if (!paths && files.isIncomplete) {
    throw new GitError(
      `git does not have the model's folder at ${revision}, as the clone is partial or shallow, or a submodule is not checked out. Fetch that commit's files, and try again.`,
    );
  }
  if (!paths) return undefined;

  const formerLocation = { ...location, ...paths };
  await files.prefetch(() => scanModel(formerLocation, files).files.map((file) => files.read(file.path)));
  const model = loadModel(formerLocation, files);
  if (!files.isIncomplete) cachedModels.set(cacheKey, model);
  for (const key of [...cachedModels.keys()].slice(0, -MAX_CACHED_MODELS)) cachedModels.delete(key);
  return model;
}

async function treeOf(run: RunGit, revision: string): Promise<string> {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{tree}`];
  const { stdout, failure } = await run(args);
  if (failure) throw failure;
  const tree = stdout.toString().trim();
  if (/^[0-9a-f]+$/.test(tree)) return tree;
  if (revision !== 'HEAD')
    throw new GitError(`"${revision}" is not a commit. Give a branch, tag or commit.`, 'bad-input');
  // Before the first commit there is only the empty tree.
  const empty = await run(['hash-object', '-t', 'tree', '--no-filters', '--stdin']);
  if (empty.failure) throw empty.failure;
  return empty.stdout.toString().trim();
}

/** Today's manifest if it was there, else whichever layout the root had. */
function modelAtSameRoot(files: RevisionFiles, { root, manifest }: ModelLocation): ModelPaths | undefined {
  const found = modelAt(files, path.dirname(manifest), root) ?? modelIn(files, root);
  return found && { root, manifest: found.manifest };
}

/** Where the manifest was, if git sees today's as a rename of it. */
async function formerManifest(
  run: RunGit,
  repository: string,
  { root, manifest }: ModelLocation,
  commit: string,
): Promise<string | undefined> {
  const args = ['diff-index', '--cached', '-M', '-z', '--name-status', '--diff-filter=R', commit, '--'];
  const { stdout, failure } = await run([...args, ':(glob,icase)**/manifest.y*ml']);
  if (failure) throw failure;
  const fields = stdout.toString().split('\0');
  const top = realPath(repository);
  const index = fields.findIndex(
    (field, at) => at % 3 === 2 && field === relativePath(top, realPath(manifest)),
  );
  const former = fields[index - 1];
  return former === undefined
    ? undefined
    : path.resolve(root, path.relative(realPath(root), path.join(top, former)));
}
