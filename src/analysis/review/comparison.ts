/** The two sides of a review: which repository, which commits, and which models. */
import type { Model } from '../../model/model';
import { GitError, type Git } from '../../workspace/git/git';
import { isSubmoduleOf } from '../../workspace/git/superproject';
import { loadModelAt } from '../../workspace/loading/loadModelAt';
import { realPath, repositoryRoot } from '../../workspace/location';
import type { ModelContext } from '../modelContext';

export interface Revisions {
  /** A revision, `A..B` or `A...B`. */
  ref?: string;
  /** Compare with the commit where the branch left `ref`, or the default branch. */
  branch?: boolean;
}

export interface Comparison {
  git: Git;
  /** The older side, as the user would name it. */
  ref: string;
  /** Whether `commit` is a merge base with `ref`, rather than `ref` itself. */
  isMergeBase: boolean;
  commit: string;
  /** The newer side. Undefined for the working tree. */
  to?: { ref: string; commit: string };
}

export async function resolveComparison(git: Git, { ref, branch }: Revisions): Promise<Comparison> {
  const { from, dots, to } = splitRange(ref);
  // `main...HEAD` is how git spells this branch against its base, which includes the work not yet committed.
  const endsAtWorkingTree = dots === undefined || (dots === '...' && to === 'HEAD');
  const end = endsAtWorkingTree ? {} : { to: { ref: to, commit: await git.resolve(to) } };
  if (!branch && dots !== '...') {
    const commit = from === undefined ? 'HEAD' : await git.resolve(from);
    return { git, ref: from ?? 'HEAD', isMergeBase: false, commit, ...end };
  }
  const base = await git.mergeBase(from, to);
  if (base) return { git, ref: base.branch, isMergeBase: true, commit: base.commit, ...end };
  const tip = to === 'HEAD' ? 'this branch' : to;
  const message =
    from === undefined
      ? `No default branch, such as main, was found that ${tip} comes from. Give the ref of its base. If that was not cloned, fetch it, as with "git fetch origin main:main".`
      : `${from} shares no history with ${tip}. Give the ref of its base.`;
  throw new GitError(message, 'bad-input');
}

/** Whether the commits of the reviewed repository record the model, directly or through a submodule. */
export function recordsModel({ location }: ModelContext, git: Git): boolean {
  const modelRepository = repositoryRoot(location.root);
  if (modelRepository === undefined) return false;
  return realPath(modelRepository) === realPath(git.root) || isSubmoduleOf(modelRepository, git.root);
}

/** The model at the newer side of a range, with its changeset applied only if the context's is. */
export async function modelAtEnd(context: ModelContext, { git, to }: Comparison): Promise<Model | undefined> {
  if (!to || !recordsModel(context, git)) return undefined;
  const model = await loadModelAt(context.location, to.commit, git.root);
  const isWithoutChangeset = context.model.activeChangeset && !context.model.applied;
  return isWithoutChangeset ? model?.base : model;
}

/** As in git, an end that is left out is HEAD. */
function splitRange(ref: string | undefined): { from?: string; dots?: string; to: string } {
  const [, from, dots, to] = /^(.*?)(\.{2,3})(.*)$/.exec(ref ?? '') ?? [];
  if (from === undefined || to === undefined) return { from: ref, to: 'HEAD' };
  return { from: from === '' ? 'HEAD' : from, dots, to: to === '' ? 'HEAD' : to };
}
