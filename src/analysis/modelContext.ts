/** A loaded model with its place on disk and in git: what an analysis, a query or a lookup runs against. */
import { lazy } from '../base/collections';
import type { Model } from '../model/model';
import type { Spec } from '../model/spec/spec';
import { Git } from '../workspace/git/git';
import type { ModelLocation } from '../workspace/location';
import { Sources } from '../workspace/sources';
import { loadSpec } from '../workspace/spec/loadSpec';

export interface ModelContext {
  /** With the active changeset applied, unless a query was asked for `base`. */
  readonly model: Model;
  readonly base: Model;
  readonly location: ModelLocation;
  readonly sources: Sources;
  /** The types, attributes and links that the model may hold. It is loaded on first use. */
  readonly spec: Promise<Spec>;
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
  const spec = lazy(() => loadSpec(model, location));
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
    get spec() {
      return spec();
    },
    get git() {
      return git();
    },
  };
}
