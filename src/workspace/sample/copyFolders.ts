/** Where the editor keeps its copies of the sample, which are numbered from the second on. */
import path from 'node:path';
import { isSampleCopy, isVacant } from './sampleCopy';

const COPY_NAME = 'allotment-irrigation';

/** A copy that has lost its repository is passed over, and kept. */
export function latestCopy(storage: string): string | undefined {
  return foldersInUse(storage).findLast((folder) => isSampleCopy(folder));
}

export function nextCopy(storage: string): string {
  return folderOf(storage, foldersInUse(storage).length + 1);
}

function foldersInUse(storage: string): string[] {
  const folders: string[] = [];
  for (let number = 1; !isVacant(folderOf(storage, number)); number++)
    folders.push(folderOf(storage, number));
  return folders;
}

function folderOf(storage: string, number: number): string {
  return path.join(storage, number === 1 ? COPY_NAME : `${COPY_NAME}-${number}`);
}
