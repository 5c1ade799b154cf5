/** Keeps a model in step with its files. */
import { watch, type FSWatcher } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Model } from '../../model/model';
import { statOf } from '../disk';
import { hasHiddenChange, loadScan } from './modelLoader';
import type { ModelLocation } from '../location';
import { scanModel, type Scan } from './scan';

/** How long the files must stand still. A write by `dr` begins by deleting, so a loss waits longer. */
const QUIET_MS = 40;
const QUIET_AFTER_LOSS_MS = 400;
const MAX_SETTLE_MS = 5000;
const DEBOUNCE_MS = 100;
/** Network and container mounts often send no events. */
const POLL_MS = 2000;

export class LiveModel {
  private state: { model: Model; scan: Scan } | undefined;
  private reloading: Promise<Model> | undefined;
  private readonly watchers = new Map<string, FSWatcher>();
  private poll: NodeJS.Timeout | undefined;
  private debounce: NodeJS.Timeout | undefined;

  /** `onChange` is called with each new snapshot after the first. */
  constructor(
    private readonly location: ModelLocation,
    private readonly onChange: (model: Model) => void,
  ) {}

  /** The model as its files stand now, whether or not a watcher has fired. It is the same object until they change. */
  async current(): Promise<Model> {
    // A reload under way ends with a scan that is later than this call.
    if (this.reloading) return this.reloading;
    const scan = scanModel(this.location);
    if (!this.state) return this.load(scan);
    const { model, scan: published } = this.state;
    if (scan.signature === published.signature && !hasHiddenChange(model, scan.source)) return model;
    this.reloading = this.reload(scan, published);
    return this.reloading;
  }

  /** Loads the model. From now on changes are noticed without a call to `current`. Watching does not keep the process alive. */
  watch(): void {
    this.poll ??= setInterval(() => this.check(), POLL_MS).unref();
    this.check();
  }

  dispose(): void {
    clearInterval(this.poll);
    clearTimeout(this.debounce);
    this.poll = undefined;
    this.attach();
  }

  private load(scan: Scan): Model {
    this.state = { model: loadScan(this.location, scan, this.state?.model), scan };
    return this.state.model;
  }

  private async reload(first: Scan, published: Scan): Promise<Model> {
    let model: Model;
    try {
      const deadline = Date.now() + MAX_SETTLE_MS;
      let scan = first;
      for (let stillFor = 0; stillFor < quietTime(published, scan) && Date.now() < deadline;) {
        await sleep(QUIET_MS);
        const next = scanModel(this.location);
        stillFor = next.signature === scan.signature ? stillFor + QUIET_MS : 0;
        scan = next;
      }
      model = this.load(scan);
    } finally {
      this.reloading = undefined;
    }
    this.onChange(model);
    return model;
  }

  /** A failure here would recur in the next query, which has someone to tell. */
  private check(): void {
    this.current().then(
      () => this.attach(),
      () => undefined,
    );
  }

  /** One watcher a folder, as recursive watching on Linux loses folders that are deleted and made again. */
  private attach(): void {
    const folders = this.poll ? scanModel(this.location).folders : [];
    const wanted = new Map(
      folders.map((folder) => [`${folder}\n${statOf(folder)?.birthtimeMs ?? ''}`, folder]),
    );
    for (const [key, watcher] of this.watchers) {
      if (wanted.has(key)) continue;
      watcher.close();
      this.watchers.delete(key);
    }
    for (const [key, folder] of wanted) {
      if (this.watchers.has(key)) continue;
      try {
        const watcher = watch(folder, { persistent: false }, () => this.schedule());
        this.watchers.set(
          key,
          watcher.on('error', () => this.watchers.delete(key)),
        );
      } catch {
        // The folder has gone, or the system is out of watchers. Polling covers both.
      }
    }
  }

  private schedule(): void {
    this.debounce ??= setTimeout(() => {
      this.debounce = undefined;
      this.check();
    }, DEBOUNCE_MS).unref();
  }
}

function quietTime(published: Scan, scan: Scan): number {
  const present = new Set(scan.files.filter((file) => file.size > 0).map((file) => file.path));
  return published.files.every((file) => file.size === 0 || present.has(file.path))
    ? QUIET_MS
    : QUIET_AFTER_LOSS_MS;
}
