/** A loaded model with its place on disk and in git: what an analysis, a query or a lookup runs against. */
import { lazy } from '../base/collections';
import type { CodeIndexState } from '../code/codeIndex';
import type { Model } from '../model/model';
import type { Spec } from '../model/spec/spec';
import { codeIndexAccess, type CodeIndexAccess } from '../workspace/code/codeIndexAccess';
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
  /**
   * The code index, or why there is none. The first use builds it, so only what needs the whole index may read this.
   * In a terminal it resolves once the index is built; in the editor it says `building` rather than wait.
   */
  readonly code: Promise<CodeIndexState>;
  /** Set when `model` is that of this commit, so that today's files say nothing about it. */
  readonly commit: string | undefined;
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
  /** By default the request builds an index of its own, and waits for it. */
  readonly codeIndex?: CodeIndexAccess;
  /** When false, the user has turned the code index off. */
  readonly usesCodeIndex?: boolean;
  /** When false, `code` says `building` rather than wait. */
  readonly waitsForCodeIndex?: boolean;
}

const NO_CODE_AT_COMMIT: CodeIndexState = {
  status: 'off',
  reason: 'The code index holds only the code as it stands, so it cannot be used with "at".',
};

/** One for each request. `commit` is the one that `model` was read from, if any. */
export function createContext(
  model: Model,
  location: ModelLocation,
  options: RequestOptions,
  commit?: string,
): ModelContext {
  const { mayStartProcesses, signal } = options;
  const code = lazy(async () =>
    commit === undefined
      ? (options.codeIndex ?? codeIndexAccess(location)).current(options)
      : NO_CODE_AT_COMMIT,
  );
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
    commit,
    mayStartProcesses,
    signal,
    get sources() {
      return sources();
    },
    get spec() {
      return spec();
    },
    get code() {
      return code();
    },
    get git() {
      return git();
    },
  };
}
