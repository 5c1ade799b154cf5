/** The model service in the caller's own thread: for the CLI, for tests, and inside the worker. */
import type { Model } from '../model/model';
import { LiveModel } from '../workspace/loading/liveModel';
import type { ModelLocation } from '../workspace/location';
import type { QueryResult } from '../queries/catalogue';
import { createContext, type ModelContext } from '../analysis/modelContext';
import { QueryError, toQueryError } from '../queries/errors';
import { lookups, type LookupInput, type LookupName, type LookupOutput } from './lookups';
import { runQuery } from '../queries/run';
import { Listeners, mayStart, type ModelService, type ServiceOptions } from './modelService';

export interface LocalServiceOptions extends ServiceOptions {
  /** Without it, a change is noticed, and `onDidChange` fires, only at the next request. */
  watch?: boolean;
}

/** It reads the model at the first request, or at once when watching. */
export class LocalModelService implements ModelService {
  private readonly listeners = new Listeners();
  private readonly live: LiveModel;

  constructor(
    readonly location: ModelLocation,
    private readonly options: LocalServiceOptions,
  ) {
    this.live = new LiveModel(location, () => this.listeners.fire());
    if (options.watch) this.live.watch();
  }

  /** The current snapshot, with the active changeset applied. */
  model(): Promise<Model> {
    return this.live.current();
  }

  async query<Name extends string>(name: Name, input: unknown): Promise<QueryResult<Name>> {
    const mayStartProcesses = mayStart(this.options);
    try {
      const result: unknown = await runQuery(
        await this.model(),
        this.location,
        mayStartProcesses,
        name,
        input,
      );
      return result as QueryResult<Name>;
    } catch (error) {
      throw toQueryError(error);
    }
  }

  async lookup<Name extends LookupName>(name: Name, input: LookupInput<Name>): Promise<LookupOutput<Name>> {
    return (await this.lookupByName(name, input)) as LookupOutput<Name>;
  }

  /** For the worker, whose requests have lost their types on the way. */
  async lookupByName(name: string, input: unknown): Promise<unknown> {
    const mayStartProcesses = mayStart(this.options);
    const table: Record<string, (context: ModelContext, input: never) => unknown> = lookups;
    const run = Object.hasOwn(table, name) ? table[name] : undefined;
    if (!run) throw new QueryError('usage', `There is no lookup "${name}".`);
    try {
      return await run(createContext(await this.model(), this.location, mayStartProcesses), input as never);
    } catch (error) {
      throw toQueryError(error);
    }
  }

  onDidChange(listener: () => void): { dispose(): void } {
    return this.listeners.add(listener);
  }

  dispose(): void {
    this.listeners.clear();
    this.live.dispose();
  }
}
