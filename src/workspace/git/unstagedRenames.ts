/** The renames that git does not show, as the new file is still untracked. */
import { lstatSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../base/collections';
import { hashFiles, type RawChange } from './rawDiff';
import type { Repository } from './repository';

const MAX_CANDIDATES = 2000;
const MAX_CANDIDATE_BYTES = 2 * 1024 * 1024;

/** From each deleted path to the one untracked file with its exact content. Empty files and twins are left out. */
export async function unstagedRenames(
  repository: Repository,
  changes: readonly RawChange[],
): Promise<Map<string, string>> {
  const deleted = changes.filter(({ status }) => status === 'D');
  const extensions = new Set(deleted.map(({ oldPath }) => path.extname(oldPath)));
  const untracked = (await repository.untrackedFiles()).filter((file) => extensions.has(path.extname(file)));
  if (untracked.length > MAX_CANDIDATES) return new Map();

  const candidates = untracked.filter((file) => {
    const stats = lstatSync(path.join(repository.root, file), { throwIfNoEntry: false });
    return stats !== undefined && stats.isFile() && stats.size > 0 && stats.size <= MAX_CANDIDATE_BYTES;
  });
  const ids = await hashFiles(repository, candidates);
  const copiesById = groupBy(candidates, (file) => ids.get(file));
  const renames = new Map<string, string>();
  for (const [id, [original, twin]] of groupBy(deleted, ({ before }) => before.objectId)) {
    const [copy, otherCopy] = copiesById.get(id) ?? [];
    if (original && !twin && copy !== undefined && otherCopy === undefined)
      renames.set(original.oldPath, copy);
  }
  return renames;
}
