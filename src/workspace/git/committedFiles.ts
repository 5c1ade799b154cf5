/** Reads git's object store, many objects to a process: files as a commit has them, inside submodules too. */
import { GitError, missingObjectError } from './gitError';
import type { RunGit } from './gitProcess';
import { SUBMODULE_MODE, splitBySubmodule, type Repository } from './repository';
import { findCommit } from './revisions';

/** A `GitError` stands for a file that the commit has, or may have, and that cannot be read. */
export type CommittedContent = Uint8Array | GitError;

/** A file that the commit does not have is left out. */
export async function readCommittedFiles(
  repository: Repository,
  commit: string,
  files: readonly string[],
  maxBytes: number,
): Promise<Map<string, CommittedContent>> {
  const contents = new Map<string, CommittedContent>();
  if (files.length === 0) return contents;
  const tree = await repository.tree(commit);
  const submodules = [...tree.keys()].filter((file) => tree.get(file)?.mode === SUBMODULE_MODE);
  const { own, bySubmodule } = splitBySubmodule(files, submodules);

  const wanted = own.flatMap((file) => {
    const entry = tree.get(file);
    return entry && entry.mode !== SUBMODULE_MODE ? [{ file, objectId: entry.objectId }] : [];
  });
  const sizes = await blobSizes(
    repository,
    commit,
    wanted.map(({ objectId }) => objectId),
  );
  const smallIds = [...sizes].filter(([, size]) => size <= maxBytes).map(([objectId]) => objectId);
  const objects = await readObjects((args, options) => repository.attempt(args, options), smallIds);
  const blobs = new Map(smallIds.map((objectId, index) => [objectId, objects[index]]));
  for (const { file, objectId } of wanted) {
    const version = `${file} as of ${commit.slice(0, 8)}`;
    const failure = () =>
      sizes.has(objectId)
        ? new GitError(`${version} is larger than the limit of ${maxBytes} bytes.`)
        : missingObjectError(repository.root, version);
    contents.set(file, blobs.get(objectId) ?? failure());
  }

  for (const [folder, names] of bySubmodule) {
    const innerCommit = tree.get(folder)?.objectId ?? '';
    const submodule = await submoduleAt(repository, folder, innerCommit);
    const inner =
      submodule instanceof GitError
        ? new Map(names.map((name) => [name, submodule]))
        : await readCommittedFiles(submodule, innerCommit, names, maxBytes);
    for (const [name, content] of inner) contents.set(`${folder}/${name}`, content);
  }
  return contents;
}

/** A submodule that cannot be read is taken to have the folder. */
export async function hasCommittedFolder(
  repository: Repository,
  commit: string,
  folder: string,
): Promise<boolean> {
  for (const [file, { mode, objectId }] of await repository.tree(commit)) {
    if (`${file}/`.startsWith(`${folder}/`)) return true;
    if (mode !== SUBMODULE_MODE || !folder.startsWith(`${file}/`)) continue;
    const submodule = await submoduleAt(repository, file, objectId);
    return (
      submodule instanceof GitError || hasCommittedFolder(submodule, objectId, folder.slice(file.length + 1))
    );
  }
  return false;
}

async function submoduleAt(
  repository: Repository,
  folder: string,
  commit: string,
): Promise<Repository | GitError> {
  const submodule = repository.submodule(folder);
  if (!submodule) {
    return new GitError(
      `The submodule ${folder} is not checked out. Run "git submodule update --init ${folder}".`,
    );
  }
  if ((await findCommit(submodule, commit)) !== undefined) return submodule;
  return new GitError(
    `The submodule ${folder} lacks commit ${commit.slice(0, 8)}. Run "git -C ${folder} fetch".`,
  );
}

/** By object id. An object that the clone lacks is left out. */
async function blobSizes(
  repository: Repository,
  commit: string,
  ids: readonly string[],
): Promise<Map<string, number>> {
  if (ids.length === 0) return new Map();
  const args = ['cat-file', '--batch-check'];
  let output = await repository.attempt(args, { input: asLines(ids) });
  if (output.failure?.kind === 'missing-object') {
    // Some versions of git stop at the first object that they may not fetch.
    const missing = await repository.missingObjects([commit]);
    output = await repository.attempt(args, { input: asLines(ids.filter((id) => !missing.has(id))) });
  }
  if (output.failure) throw output.failure;
  const headers = output.stdout.toString().matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map([...headers].map(([, id = '', size]) => [id, Number(size)]));
}

/** The bytes of each named object, in order; undefined for one that the repository lacks. */
export async function readObjects(run: RunGit, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const { stdout, failure } = await run(['cat-file', '--batch'], { input: asLines(names) });
  if (!failure) return splitBatch(stdout, names.length);
  // In a partial clone some versions of git stop at the first object that they may not fetch.
  if (failure.kind !== 'missing-object') throw failure;
  if (names.length === 1) return [undefined];
  const half = names.length >> 1;
  const first = await readObjects(run, names.slice(0, half));
  const second = await readObjects(run, names.slice(half));
  return [...first, ...second];
}

function splitBatch(output: Buffer, count: number): (Buffer | undefined)[] {
  const objects: (Buffer | undefined)[] = [];
  let position = 0;
  while (objects.length < count) {
    const headerEnd = output.indexOf('\n', position);
    const size = /^[0-9a-f]+ \w+ (\d+)$/.exec(output.toString('latin1', position, headerEnd))?.[1];
    position = headerEnd + 1;
    if (size === undefined) {
      objects.push(undefined);
      continue;
    }
    objects.push(output.subarray(position, position + Number(size)));
    position += Number(size) + 1;
  }
  return objects;
}

function asLines(ids: readonly string[]): string {
  return ids.map((id) => `${id}\n`).join('');
}
