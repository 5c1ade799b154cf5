/** Builds the code index of a model's repository, and keeps it in step with the files. */
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { at, compareText } from '../../base/collections';
import { errorMessage } from '../../base/errors';
import type { CodeFile, CodeIndex, CodeIndexState, IndexProgress } from '../../code/codeIndex';
import { IndexSnapshot } from '../../code/indexSnapshot';
import type { ModelLocation } from '../location';
import { readCache, writeCache, type IndexEntries } from './indexCache';
import { listFiles, type FileListing } from './listFiles';
import { isSmallJob, parseSources } from './parserPool';
import { readSourceText } from './readSource';
import { scanFiles, type CodeScan, type SourceFile } from './scanFiles';

export interface IndexerEvents {
  /** Reports builds that take a noticeable time, and no others. */
  readonly onProgress?: ((progress: IndexProgress) => void) | undefined;
  /** Called when a request for the index would get another answer than before. */
  readonly onChange?: (() => void) | undefined;
}

/** After a small change the cache is written this much later, so that a run of saves writes it once. */
const CACHE_DELAY_MS = 10_000;

export class CodeIndexer {
  private readonly lifetime = new AbortController();
  private entries: IndexEntries = new Map();
  private lastScan: Pick<CodeScan, 'root' | 'signature'> | undefined;
  private state: CodeIndexState | undefined;
  /** Set during a build that takes a noticeable time. */
  private progress: IndexProgress | undefined;
  private readonly onLongBuild = new Set<() => void>();
  private listing: FileListing | undefined;
  private running: Promise<unknown> = Promise.resolve();
  private queued: Promise<CodeIndexState> | undefined;
  private cacheTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly location: ModelLocation,
    private readonly events: IndexerEvents = {},
  ) {}

  /** Resolves with the index of the files as they stand now, however long that takes. It never rejects. */
  refresh(mayStartProcesses: boolean): Promise<CodeIndexState> {
    // An update that is under way may have passed a file that has changed since, so another follows it.
    this.queued ??= this.running.then(() => {
      this.queued = undefined;
      return this.update(mayStartProcesses);
    });
    this.running = this.queued;
    return this.queued;
  }

  /** Like `refresh`, but resolves with `building` rather than wait for a first build or a long one. */
  async refreshIfQuick(mayStartProcesses: boolean): Promise<CodeIndexState> {
    const refreshed = this.refresh(mayStartProcesses);
    if (!this.state || this.progress) return this.building();
    return new Promise((resolve) => {
      const giveUp = () => resolve(this.building());
      this.onLongBuild.add(giveUp);
      void refreshed.then(resolve).finally(() => this.onLongBuild.delete(giveUp));
    });
  }

  dispose(): void {
    this.lifetime.abort();
    clearTimeout(this.cacheTimer);
  }

  private building(): CodeIndexState {
    const counts = this.progress ? ` (${this.progress.done} of ${this.progress.total} files)` : '';
    return { status: 'building', reason: `The code index is still being built${counts}. Try again shortly.` };
  }

  private async update(mayStartProcesses: boolean): Promise<CodeIndexState> {
    const before = this.state;
    let state: CodeIndexState;
    try {
      this.lifetime.signal.throwIfAborted();
      const scan = await this.scan(mayStartProcesses);
      if (before?.status === 'ready' && scan.signature === this.lastScan?.signature) return before;
      state = { status: 'ready', index: await this.build(scan) };
    } catch (error) {
      state = { status: 'failed', reason: `The code could not be indexed: ${errorMessage(error)}` };
    }
    this.state = state;
    if (this.progress) this.events.onProgress?.({ done: this.progress.total, total: this.progress.total });
    this.progress = undefined;
    const failedAgain = before?.status === 'failed' && state.status === 'failed';
    if (!failedAgain && !this.lifetime.signal.aborted) this.events.onChange?.();
    return state;
  }

  /** A save leaves the list of files as it was, so the known files are looked at while git lists them again. */
  private async scan(mayStartProcesses: boolean): Promise<CodeScan> {
    const known = this.listing;
    const [listing, early] = await Promise.all([
      listFiles(this.location, mayStartProcesses),
      known && this.scanEarly(known),
    ]);
    listing.paths.sort();
    this.listing = listing;
    return early && isDeepStrictEqual(listing, known) ? early : scanFiles(listing);
  }

  /** Also parses what has changed, if that is little. On a failure the scan that follows decides. */
  private async scanEarly(listing: FileListing): Promise<CodeScan | undefined> {
    // git is started first.
    await setImmediate();
    const scan = await scanFiles(listing).catch(() => undefined);
    const stale = scan && this.lastScan?.root === scan.root ? this.staleOf(scan) : [];
    if (stale.length > 0 && isSmallJob(stale)) await this.parse(listing.root, stale);
    return scan;
  }

  private staleOf({ sources }: CodeScan): SourceFile[] {
    return sources.filter(({ path, stamp }) => this.entries.get(path)?.stamp !== stamp);
  }

  private async build(scan: CodeScan): Promise<CodeIndex> {
    const { root, signature } = scan;
    const isFirst = root !== this.lastScan?.root;
    if (isFirst) this.entries = await readCache(root);
    const stale = this.staleOf(scan);
    await this.parse(root, stale);
    const present = new Set(scan.paths);
    for (const file of this.entries.keys()) if (!present.has(file)) this.entries.delete(file);
    this.lastScan = { root, signature };

    if (stale.length > 0 || !isFirst) {
      clearTimeout(this.cacheTimer);
      const save = () => writeCache(root, this.entries);
      if (isFirst || !isSmallJob(stale)) await save();
      else this.cacheTimer = setTimeout(() => void save(), CACHE_DELAY_MS).unref();
    }
    return snapshotOf(scan, this.entries);
  }

  private async parse(root: string, sources: readonly SourceFile[]): Promise<void> {
    const total = sources.length;
    const isLong = !isSmallJob(sources);
    let done = 0;
    if (isLong) {
      this.report({ done, total });
      for (const giveUp of this.onLongBuild) giveUp();
    }
    await parseSources({
      root,
      sources,
      signal: this.lifetime.signal,
      onBatch: (batch, outcomes) => {
        batch.forEach(({ path, stamp }, index) =>
          this.entries.set(path, { stamp, outcome: at(outcomes, index) }),
        );
        done += batch.length;
        if (this.progress && done < total) this.report({ done, total });
      },
    });
  }

  private report(progress: IndexProgress): void {
    this.progress = progress;
    this.events.onProgress?.(progress);
  }
}

function snapshotOf(
  { root, paths, sources, skipped: skippedByScan }: CodeScan,
  entries: IndexEntries,
): CodeIndex {
  const files: CodeFile[] = [];
  const skipped = [...skippedByScan];
  for (const { path } of sources) {
    const outcome = entries.get(path)?.outcome ?? 'unreadable';
    if (typeof outcome === 'string') skipped.push({ path, reason: outcome });
    else files.push(outcome);
  }
  skipped.sort((a, b) => compareText(a.path, b.path));
  return new IndexSnapshot({ root, paths, files, skipped, readText: (path) => readSourceText(root, path) });
}
