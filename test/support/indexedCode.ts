/** Code indexes of scratch folders. */
import { onTestFinished } from 'vitest';
import type { CodeIndex, CodeIndexState } from '../../src/code/codeIndex';
import { CodeIndexer, type IndexerEvents } from '../../src/workspace/code/codeIndexer';
import { folderWith, locationOf, type Files } from './modelFolder';

export function indexerFor(root: string, events?: IndexerEvents): CodeIndexer {
  const indexer = new CodeIndexer(locationOf(root), events);
  onTestFinished(() => indexer.dispose());
  return indexer;
}

export function readyIndex(state: CodeIndexState): CodeIndex {
  if (state.status !== 'ready') throw new Error(`The index is not ready: ${state.reason}`);
  return state.index;
}

export async function indexOf(files: Files): Promise<CodeIndex> {
  return readyIndex(await indexerFor(folderWith(files)).refresh(false));
}
