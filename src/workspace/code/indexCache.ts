/**
 * Keeps parsed files between runs, outside the repository. Each line of a cache file is a checksum and a JSON
 * list of entries, so damage costs only the lines that it touches. No failure here is an error: it costs a parse.
 */
import { createHash, randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import path from 'node:path';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { lazy } from '../../base/collections';
import { statOf } from '../disk';
import { realPath } from '../location';
import { PARSER_WORKER_FILE } from './parserPool';
import type { SourceOutcome } from './readSource';

export interface IndexEntry {
  readonly stamp: string;
  readonly outcome: SourceOutcome;
}

/** By path. */
export type IndexEntries = Map<string, IndexEntry>;

const ENTRIES_PER_LINE = 200;
const CHECKSUM_LENGTH = 32;
const MAX_AGE_MS = 30 * 24 * 60 * 60 * 1000;
const LINE_FEED = 0x0a;

/** Part of every checksum, so that what another build of the parser wrote is discarded. */
const parserVersion = lazy(() =>
  statOf(PARSER_WORKER_FILE) ? checksum(readFileSync(PARSER_WORKER_FILE)) : '',
);

export function cacheFileOf(root: string): string {
  return path.join(userCacheFolder(), 'drbot', 'code', `${checksum(realPath(root))}.jsonl`);
}

export async function readCache(root: string): Promise<IndexEntries> {
  const entries: IndexEntries = new Map();
  const bytes = await readFile(cacheFileOf(root)).catch(() => Buffer.alloc(0));
  let start = 0;
  for (let end = bytes.indexOf(LINE_FEED); end !== -1; end = bytes.indexOf(LINE_FEED, start)) {
    const json = bytes.subarray(start + CHECKSUM_LENGTH, end);
    const isSound =
      bytes.toString('latin1', start, start + CHECKSUM_LENGTH) === checksum(parserVersion(), json);
    const listed = isSound ? (JSON.parse(json.toString()) as [string, IndexEntry][]) : [];
    for (const [file, entry] of listed) entries.set(file, entry);
    start = end + 1;
    await yieldToEvents();
  }
  return entries;
}

/** The file is replaced in one step, so with two writers the later one's file is kept, complete. */
export async function writeCache(root: string, entries: IndexEntries): Promise<void> {
  const file = cacheFileOf(root);
  const temporary = `${file}.${randomUUID()}`;
  // What could not be read is tried again by the next run.
  const lasting = [...entries].filter(([, { outcome }]) => outcome !== 'unreadable');
  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await writeFile(temporary, linesOf(lasting), { mode: 0o600 });
    await rename(temporary, file);
    await removeOldFiles(path.dirname(file));
  } catch {
    await rm(temporary, { force: true }).catch(() => undefined);
  }
}

function* linesOf(entries: [string, IndexEntry][]): Generator<string> {
  for (let start = 0; start < entries.length; start += ENTRIES_PER_LINE) {
    const json = JSON.stringify(entries.slice(start, start + ENTRIES_PER_LINE));
    yield `${checksum(parserVersion(), json)}${json}\n`;
  }
}

async function removeOldFiles(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const file = path.join(folder, name);
    const { mtimeMs } = await stat(file);
    if (Date.now() - mtimeMs > MAX_AGE_MS) await rm(file, { force: true });
  }
}

function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && path.isAbsolute(XDG_CACHE_HOME)) return XDG_CACHE_HOME;
  if (process.platform === 'win32' && LOCALAPPDATA) return LOCALAPPDATA;
  return path.join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

function checksum(...parts: (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(part);
  return hash.digest('hex').slice(0, CHECKSUM_LENGTH);
}
