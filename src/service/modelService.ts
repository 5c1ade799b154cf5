/** How the rest of DrBot reaches a model. See `localService.ts` and `workerService.ts` for the two implementations. */
import type { IndexProgress } from '../code/codeIndex';
import type { ModelLocation } from '../workspace/location';
import type { QueryResult } from '../queries/catalogue';
import type { DrawnResult, DrawRequest } from '../queries/draw';
import type { LookupInput, LookupName, LookupOutput } from './lookups';
import type { UnsavedTexts } from './onScreen';

export { QueryError, isQueryError } from '../queries/errors';

/**
 * Every answer is of the files as they stand when it is asked for. Every rejection is a `QueryError`, also that of
 * a request whose signal aborts.
 */
export interface ModelReader {
  query<Name extends string>(name: Name, input: unknown, signal?: AbortSignal): Promise<QueryResult<Name>>;
  /** Runs a query, and also gives its result as the chat draws it. */
  draw(name: string, request: DrawRequest, signal?: AbortSignal): Promise<DrawnResult>;
  lookup<Name extends LookupName>(
    name: Name,
    input: LookupInput<Name>,
    signal?: AbortSignal,
  ): Promise<LookupOutput<Name>>;
}

export interface ModelService extends ModelReader {
  readonly location: ModelLocation;
  /** For what the user points at or asks to see: also has unsaved text, and what the active changeset deletes. */
  readonly onScreen: ModelReader;
  /** Fires once the model's files have changed and settled. It does not fire for the first load. */
  onDidChange(listener: () => void): { dispose(): void };
  /** Builds the code index, or brings it up to date, in the background. Call it when files may have changed. */
  refreshCodeIndex(): void;
  dispose(): void;
}

export interface ServiceOptions {
  /** Whether git may run. A function is asked at each request, so that trust can be granted later. */
  mayStartProcesses: boolean | (() => boolean);
  /** Whether the code may be indexed, which by default it may. It is asked at each request. */
  usesCodeIndex?: () => boolean;
  /** The model files that have unsaved edits. It is asked at each request to `onScreen`. */
  unsavedTexts?: () => UnsavedTexts;
  /** Reports each build of the code index that takes a noticeable time. */
  onIndexProgress?: (progress: IndexProgress) => void;
  /** Called once the code index is ready or has failed, and again after each change of the code. */
  onCodeIndexChange?: () => void;
}

/** What the options allow at this moment. */
export function currentPermissions({ mayStartProcesses, usesCodeIndex }: ServiceOptions) {
  return {
    mayStartProcesses: typeof mayStartProcesses === 'function' ? mayStartProcesses() : mayStartProcesses,
    usesCodeIndex: usesCodeIndex?.() ?? true,
  };
}

/** Wraps an untyped function that answers any query or lookup, and types its calls. */
export function typedReader(
  request: (
    method: keyof ModelReader,
    name: string,
    input: unknown,
    signal?: AbortSignal,
  ) => Promise<unknown>,
): ModelReader {
  return {
    query: (name, input, signal) => request('query', name, input, signal) as Promise<never>,
    draw: (name, input, signal) => request('draw', name, input, signal) as Promise<never>,
    lookup: (name, input, signal) => request('lookup', name, input, signal) as Promise<never>,
  };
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
    for (const entry of this.listeners) {
      queueMicrotask(() => {
        if (this.listeners.has(entry)) entry.listener();
      });
    }
  }

  clear(): void {
    this.listeners.clear();
  }
}
