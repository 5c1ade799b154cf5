/** How a query fails. */
import { errorMessage } from '../base/errors';
import { GitError } from '../workspace/git/gitError';
import { printable } from '../base/text';

/** `usage`: the input is malformed. `not-found`: it names nothing, or several things. `failure`: anything else. */
export type QueryErrorKind = 'usage' | 'not-found' | 'failure';

const MAX_MESSAGE_LENGTH = 4000;

/** The message is safe to print, and names the cause and the next step. */
export class QueryError extends Error {
  override readonly name = 'QueryError';

  constructor(
    readonly kind: QueryErrorKind,
    message: string,
  ) {
    super(
      printable(message.length > MAX_MESSAGE_LENGTH ? `${message.slice(0, MAX_MESSAGE_LENGTH)}…` : message),
    );
  }
}

/** Unlike `instanceof`, this holds across the CLI's separate bundles. */
export function isQueryError(error: unknown): error is QueryError {
  return error instanceof Error && error.name === 'QueryError';
}

export function toQueryError(error: unknown): QueryError {
  if (isQueryError(error)) return error;
  return new QueryError(
    error instanceof GitError && error.badInput ? 'not-found' : 'failure',
    errorMessage(error),
  );
}
