/** The model as it was at a revision, for `at` and `diff`. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { clip } from '../../base/text';
import type { Model } from '../../model/model';
import { TRUST_REMEDY } from '../../protocol/trust';
import { Git } from '../../workspace/git/git';
import type { KnownRevision } from '../../workspace/git/knownRevisions';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import { isInside, relativePath, repositoryRoot, type ModelLocation } from '../../workspace/location';
import { QueryError } from '../errors';

export interface Revision {
  /** As it was asked for: a ref or a date. */
  revision: string;
  commit: string;
}

const SHORT_COMMIT_LENGTH = 8;

type Access = Pick<ModelContext, 'location' | 'mayStartProcesses'>;

/** Opens the repository that holds the model, which need not be the one that holds the code. */
export function openHistory({ location, mayStartProcesses }: Access): Git {
  const repository = repositoryRoot(location.root);
  if (repository === undefined)
    throw new QueryError(
      'failure',
      `${location.root} is not in a git repository, so the model has no history to read.`,
    );
  if (!mayStartProcesses)
    throw new QueryError(
      'failure',
      `Reading the model's history runs git, which needs a trusted workspace. ${TRUST_REMEDY}`,
    );
  return new Git(repository, [location.folder]);
}

/** The newest tags and branches, and the last commits that changed the model's files. */
export function revisionsOfModel(git: Git, { manifest }: ModelLocation): Promise<KnownRevision[]> {
  const modelFolder = path.dirname(manifest);
  return git.knownRevisions(isInside(git.root, modelFolder) ? relativePath(git.root, modelFolder) : '');
}

/** The model has the changeset applied that was active then. `warnings` are git's. */
export async function requireModelAt(
  access: Access,
  written: string,
): Promise<{ model: Model; at: Revision; warnings: string[] }> {
  const git = openHistory(access);
  const at = await revisionNamed(git, written);
  const model = await loadModelAt(access.location, at.commit);
  if (!model) throw noModelError(at);
  return { model, at, warnings: git.warnings };
}

export async function revisionNamed(git: Git, written: string): Promise<Revision> {
  const revision = written.trim();
  return { revision, commit: await git.resolve(revision) };
}

/** Such as `v1.2 (3f0c2a9e)`. */
export function revisionText({ revision, commit }: Revision): string {
  const short = commit.slice(0, SHORT_COMMIT_LENGTH);
  return commit.startsWith(revision) ? short : `${clip(revision, 80)} (${short})`;
}

export function noModelError(revision: Revision): QueryError {
  return new QueryError(
    'not-found',
    `There was no model at ${revisionText(revision)}. Give a revision that has one.`,
  );
}
