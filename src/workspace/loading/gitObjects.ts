/** Reads trees and blobs from a repository's object store, many to a process. */
import type { RunGit } from '../git/gitProcess';

export interface TreeEntry {
  readonly kind: 'folder' | 'file' | 'link' | 'submodule';
  readonly objectId: string;
}

const KINDS: Record<string, TreeEntry['kind']> = {
  '40000': 'folder',
  '120000': 'link',
  '160000': 'submodule',
};

/** The bytes of each named object, in order; undefined for one that the repository lacks. */
export async function readObjects(run: RunGit, names: readonly string[]): Promise<(Buffer | undefined)[]> {
  const input = names.map((name) => `${name}\n`).join('');
  const { stdout, failure } = await run(['cat-file', '--batch'], { input });
  if (!failure) return splitBatch(stdout, names.length);
  // In a partial clone some versions of git stop at the first object that they may not fetch.
  if (failure.kind !== 'missing-object') throw failure;
  if (names.length === 1) return [undefined];
  const half = names.length >> 1;
  const first = await readObjects(run, names.slice(0, half));
  const second = await readObjects(run, names.slice(half));
  return [...first, ...second];
}

function splitBatch(output: Buffer, count: number): (Buffer | undefined)[] {
  const objects: (Buffer | undefined)[] = [];
  let position = 0;
  while (objects.length < count) {
    const headerEnd = output.indexOf('\n', position);
    const size = /^[0-9a-f]+ \w+ (\d+)$/.exec(output.toString('latin1', position, headerEnd))?.[1];
    position = headerEnd + 1;
    if (size === undefined) {
      objects.push(undefined);
      continue;
    }
    objects.push(output.subarray(position, position + Number(size)));
    position += Number(size) + 1;
  }
  return objects;
}

/** A tree is a run of `<mode> <name>\0<id>`, where the id has `idBytes` raw bytes. */
export function parseTreeObject(bytes: Buffer, idBytes: number): Map<string, TreeEntry> {
  const entries = new Map<string, TreeEntry>();
  let position = 0;
  while (position < bytes.length) {
    const modeEnd = bytes.indexOf(' ', position);
    const nameEnd = bytes.indexOf(0, modeEnd);
    if (modeEnd < 0 || nameEnd < 0) break;
    const kind = KINDS[bytes.toString('latin1', position, modeEnd)] ?? 'file';
    position = nameEnd + 1 + idBytes;
    const objectId = bytes.toString('hex', nameEnd + 1, position);
    entries.set(bytes.toString('utf8', modeEnd + 1, nameEnd), { kind, objectId });
  }
  return entries;
}
