/** The model service in the caller's own thread: for the CLI, for tests, and inside the worker. */
import { isRecord } from '../base/collections';
import type { Model } from '../model/model';
import { codeIndexAccess, type CodeIndexAccess } from '../workspace/code/codeIndexAccess';
import { LiveModel } from '../workspace/loading/liveModel';
import type { ModelLocation } from '../workspace/location';
import { statOf } from '../workspace/disk';
import { recoverInterruptedWrite } from '../proposals/apply';
import { queryNamed, type QueryResult } from '../queries/catalogue';
import { createContext, type ModelContext, type RequestOptions } from '../analysis/modelContext';
import { withSourceStates } from '../analysis/withSourceStates';
import { QueryError, toQueryError } from '../queries/errors';
import { lookups, type LookupInput, type LookupName, type LookupOutput } from './lookups';
import { drawQuery, type DrawnResult, type DrawRequest } from '../queries/draw';
import { runQuery } from '../queries/run';
import {
  currentPermissions,
  Listeners,
  typedReader,
  type ModelService,
  type ServiceOptions,
} from './modelService';
import { answerOnScreen, withNote, type OnScreenOptions } from './onScreen';

export interface LocalServiceOptions extends ServiceOptions {
  /** Without it, a change is noticed, and `onDidChange` fires, only at the next request. */
  watch?: boolean;
}

/** It reads the model at the first request, or at once when watching. */
export class LocalModelService implements ModelService {
  readonly onScreen = typedReader((method, name, input, signal) => {
    const options = {
      ...currentPermissions(this.options),
      signal,
      unsaved: this.options.unsavedTexts?.() ?? {},
    };
    if (method === 'draw') return this.answerDraw(name, input as DrawRequest, options);
    return method === 'query'
      ? this.answerQuery(name, input, options)
      : this.answerLookup(name, input, options);
  });
  private readonly listeners = new Listeners();
  private readonly live: LiveModel;
  private readonly codeIndex: CodeIndexAccess;

  constructor(
    readonly location: ModelLocation,
    private readonly options: LocalServiceOptions,
  ) {
    this.live = new LiveModel(location, () => this.listeners.fire());
    this.codeIndex = codeIndexAccess(location, {
      onProgress: options.onIndexProgress,
      onChange: options.onCodeIndexChange,
    });
    if (options.watch) this.live.watch();
  }

  /** The current snapshot, with the active changeset applied. */
  model(): Promise<Model> {
    return this.live.current();
  }

  query<Name extends string>(name: Name, input: unknown, signal?: AbortSignal): Promise<QueryResult<Name>> {
    const options = { ...currentPermissions(this.options), signal };
    const result: Promise<unknown> = this.answerQuery(name, input, options);
    return result as Promise<QueryResult<Name>>;
  }

  draw(name: string, request: DrawRequest, signal?: AbortSignal): Promise<DrawnResult> {
    return this.answerDraw(name, request, { ...currentPermissions(this.options), signal });
  }

  lookup<Name extends LookupName>(
    name: Name,
    input: LookupInput<Name>,
    signal?: AbortSignal,
  ): Promise<LookupOutput<Name>> {
    const options = { ...currentPermissions(this.options), signal };
    return this.answerLookup(name, input, options) as Promise<LookupOutput<Name>>;
  }

  /** The untyped form of `query`, for the worker, whose options come with each request. */
  answerQuery(name: string, input: unknown, options: RequestOptions & OnScreenOptions): Promise<QueryResult> {
    const withIndex = { ...options, codeIndex: this.codeIndex };
    return this.answerFromModel(name, input, options, (model) =>
      runQuery(model, this.location, withIndex, name, input),
    );
  }

  answerDraw(
    name: string,
    request: DrawRequest,
    options: RequestOptions & OnScreenOptions,
  ): Promise<DrawnResult> {
    const withIndex = { ...options, codeIndex: this.codeIndex };
    return this.answerFromModel(name, request.input, options, (model) =>
      drawQuery(model, this.location, withIndex, name, request),
    );
  }

  /** The untyped form of `lookup`. */
  async answerLookup(
    name: string,
    input: unknown,
    options: RequestOptions & OnScreenOptions,
  ): Promise<unknown> {
    const table: Record<string, (context: ModelContext, input: never) => unknown> = lookups;
    const run = Object.hasOwn(table, name) ? table[name] : undefined;
    if (!run) throw new QueryError('usage', `There is no lookup "${name}".`);
    try {
      const saved = await this.modelFor(options);
      return await answerOnScreen(saved, this.location, options, async (model) => {
        const context = createContext(model, this.location, { ...options, codeIndex: this.codeIndex });
        return withSourceStates(context, await run(context, input as never));
      });
    } catch (error) {
      throw toQueryError(error);
    }
  }

  onDidChange(listener: () => void): { dispose(): void } {
    return this.listeners.add(listener);
  }

  refreshCodeIndex(options: RequestOptions = currentPermissions(this.options)): void {
    void this.codeIndex.current(options);
  }

  dispose(): void {
    this.codeIndex.dispose();
    this.listeners.clear();
    this.live.dispose();
  }

  private async answerFromModel<Result extends QueryResult>(
    name: string,
    input: unknown,
    options: RequestOptions & OnScreenOptions,
    run: (model: Model) => Promise<Result>,
  ): Promise<Result> {
    try {
      const saved = await this.modelFor(options);
      const traits = queryNamed(name)?.traits;
      if (traits?.needsModel) requireManifest(this.location);
      // What is held against the disk, or is of a past revision, has nothing to do with the screen.
      const isOfPast = isRecord(input) && input.at !== undefined;
      if (!traits?.readsOnlyModel || isOfPast) return await run(saved);
      return await answerOnScreen(saved, this.location, options, async (model, note) =>
        withNote(await run(model), note),
      );
    } catch (error) {
      throw toQueryError(error);
    }
  }

  /** Undoes any interrupted Apply first. Nothing is written in a workspace that is not trusted. */
  private async modelFor({ mayStartProcesses, signal }: RequestOptions): Promise<Model> {
    if (mayStartProcesses) recoverInterruptedWrite(this.location.root);
    const model = await this.model();
    signal?.throwIfAborted();
    return model;
  }
}

function requireManifest({ root, manifest }: ModelLocation): void {
  if (statOf(manifest)) return;
  throw new QueryError(
    'failure',
    `There is no model in ${root}: ${manifest} does not exist. Restore it, or create a model.`,
  );
}
