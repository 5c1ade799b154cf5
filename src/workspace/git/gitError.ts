/** Errors from git, and the messages for shallow and partial clones. */

/** `bad-input`: the caller's revision is at fault. `missing-object`: a partial clone lacks what was needed. */
export type GitErrorKind = 'bad-input' | 'missing-object' | 'timeout' | 'failure';

export class GitError extends Error {
  constructor(
    message: string,
    readonly kind: GitErrorKind = 'failure',
  ) {
    super(message);
  }

  get badInput(): boolean {
    return this.kind === 'bad-input';
  }
}

export const SHALLOW_CLONE_ADVICE = 'Run "git fetch --unshallow" to get the rest of its history.';
export const PARTIAL_CLONE_ADVICE =
  'DrBot never fetches: run "git fetch --refetch --no-filter" to get the missing objects.';

export function isMissingObject(error: unknown): error is GitError {
  return error instanceof GitError && error.kind === 'missing-object';
}

export function missingObjectError(root: string, what: string): GitError {
  return new GitError(
    `${root} is a partial clone, and lacks ${what}. ${PARTIAL_CLONE_ADVICE}`,
    'missing-object',
  );
}
