/** A loaded model with its place on disk and in git: what an analysis, a query or a lookup runs against. */
import { lazy } from '../base/collections';
import type { Model } from '../model/model';
import { Git } from '../workspace/git/git';
import type { ModelLocation } from '../workspace/location';
import { Sources } from '../workspace/sources';

export interface ModelContext {
  /** With the active changeset applied, unless a query was asked for `base`. */
  readonly model: Model;
  readonly base: Model;
  readonly location: ModelLocation;
  readonly sources: Sources;
  readonly mayStartProcesses: boolean;
  /** Undefined outside a repository, and when no process may start. */
  readonly git: Git | undefined;
  /** Aborts when the caller no longer wants the result. Long work should pass it on, or test it between steps. */
  readonly signal: AbortSignal | undefined;
}

/** What the caller decides for one request. */
export interface RequestOptions {
  readonly mayStartProcesses: boolean;
  readonly signal?: AbortSignal;
}

/** One for each request. */
export function createContext(
  model: Model,
  location: ModelLocation,
  { mayStartProcesses, signal }: RequestOptions,
): ModelContext {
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
    signal,
    get sources() {
      return sources();
    },
    get git() {
      return git();
    },
  };
}
