/** Gives access to a code index. It loads the indexer on first use, so that other queries start without it. */
import type { CodeIndexState } from '../../code/codeIndex';
import type { ModelLocation } from '../location';
import type { CodeIndexer, IndexerEvents } from './codeIndexer';

export interface CodeIndexRequest {
  readonly mayStartProcesses: boolean;
  readonly usesCodeIndex?: boolean;
  readonly waitsForCodeIndex?: boolean;
}

export interface CodeIndexAccess {
  /** Checks the files first. It never rejects. */
  current(request: CodeIndexRequest): Promise<CodeIndexState>;
  /** Stops a build that is under way. */
  dispose(): void;
}

const TURNED_OFF: CodeIndexState = {
  status: 'off',
  reason: 'The code index is turned off. Turn on the setting drbot.codeIndex to use it.',
};

export function codeIndexAccess(location: ModelLocation, events: IndexerEvents = {}): CodeIndexAccess {
  let loading: Promise<CodeIndexer> | undefined;

  function dispose(): void {
    void loading?.then((indexer) => indexer.dispose());
    loading = undefined;
  }

  async function current(request: CodeIndexRequest): Promise<CodeIndexState> {
    const { mayStartProcesses, usesCodeIndex = true, waitsForCodeIndex = true } = request;
    if (!usesCodeIndex) {
      dispose();
      return TURNED_OFF;
    }
    loading ??= import('./codeIndexer').then(({ CodeIndexer }) => new CodeIndexer(location, events));
    const indexer = await loading;
    return waitsForCodeIndex ? indexer.refresh(mayStartProcesses) : indexer.refreshIfQuick(mayStartProcesses);
  }

  return { current, dispose };
}
