/** What a query or lookup runs against. */
import { lazy } from '../model/collections';
import type { Model } from '../model/model';
import { Git } from '../workspace/git';
import type { ModelLocation } from '../workspace/location';
import { Sources } from '../workspace/sources';

export interface QueryContext {
  /** With the active changeset applied, unless a query was asked for `base`. */
  readonly model: Model;
  readonly base: Model;
  readonly location: ModelLocation;
  readonly sources: Sources;
  readonly mayStartProcesses: boolean;
  /** Undefined outside a repository, and when no process may start. */
  readonly git: Git | undefined;
}

/** One for each request. */
export function createContext(
  model: Model,
  location: ModelLocation,
  mayStartProcesses: boolean,
): QueryContext {
  const sources = lazy(() => new Sources(location));
  const git = lazy(() => {
    const { repository } = sources();
    return mayStartProcesses && repository !== undefined ? new Git(repository, [location.folder]) : undefined;
  });
  return {
    model,
    base: model.base,
    location,
    mayStartProcesses,
    get sources() {
      return sources();
    },
    get git() {
      return git();
    },
  };
}
