/** How the rest of DrBot reaches a model. See `localService.ts` and `workerService.ts` for the two implementations. */
import type { ModelLocation } from '../workspace/location';
import type { QueryResult } from '../queries/catalogue';
import type { LookupInput, LookupName, LookupOutput } from './lookups';

export { QueryError, isQueryError } from '../queries/errors';

/**
 * Every answer is of the files as they stand when it is asked for. Every rejection is a `QueryError`, also that of
 * a request whose signal aborts.
 */
export interface ModelService {
  readonly location: ModelLocation;
  query<Name extends string>(name: Name, input: unknown, signal?: AbortSignal): Promise<QueryResult<Name>>;
  lookup<Name extends LookupName>(
    name: Name,
    input: LookupInput<Name>,
    signal?: AbortSignal,
  ): Promise<LookupOutput<Name>>;
  /** Fires once the model's files have changed and settled. It does not fire for the first load. */
  onDidChange(listener: () => void): { dispose(): void };
  dispose(): void;
}

export interface ServiceOptions {
  /** Whether git may run. A function is asked at each request, so that trust can be granted later. */
  mayStartProcesses: boolean | (() => boolean);
}

export function mayStart({ mayStartProcesses }: ServiceOptions): boolean {
  return typeof mayStartProcesses === 'function' ? mayStartProcesses() : mayStartProcesses;
}

export class Listeners {
  private readonly listeners = new Set<{ listener: () => void }>();

  add(listener: () => void): { dispose(): void } {
    const entry = { listener };
    this.listeners.add(entry);
    return { dispose: () => void this.listeners.delete(entry) };
  }

  /** Each runs apart from the caller, so one that throws cannot fail a query or silence the others. */
  fire(): void {
    for (const entry of this.listeners) queueMicrotask(() => this.listeners.has(entry) && entry.listener());
  }

  clear(): void {
    this.listeners.clear();
  }
}
