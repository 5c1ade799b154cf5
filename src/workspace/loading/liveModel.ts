/** Keeps a model in step with its files. */
import { watch, type FSWatcher } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Model } from '../../model/model';
import { statOf } from '../disk';
import { hasHiddenChange, reloadModel } from './modelLoader';
import type { ModelLocation } from '../location';
import { scanModel, type Scan, type ScannedFile } from './scan';

/** How long the files must stay unchanged before a reload. A write by `dr` begins by deleting, so a loss waits longer. */
const QUIET_MS = 40;
const QUIET_AFTER_LOSS_MS = 400;
const QUIET_AFTER_LAYER_LOSS_MS = 1500;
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
    if (this.state) {
      const { model, scan: published } = this.state;
      if (scan.signature === published.signature && !hasHiddenChange(model, scan.source)) return model;
    } else if (!hasJustEmptiedLayer(scan)) {
      this.state = { model: reloadModel(this.location, scan, undefined), scan };
      return this.state.model;
    }
    this.reloading = this.reload(scan);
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

  private async reload(first: Scan): Promise<Model> {
    const previous = this.state;
    try {
      const deadline = Date.now() + MAX_SETTLE_MS;
      let scan = first;
      let stillFor = 0;
      while (stillFor < quietTime(previous?.scan, scan) && Date.now() < deadline) {
        await sleep(QUIET_MS);
        const next = scanModel(this.location);
        stillFor = next.signature === scan.signature ? stillFor + QUIET_MS : 0;
        scan = next;
      }
      this.state = { model: reloadModel(this.location, scan, previous?.model), scan };
    } finally {
      this.reloading = undefined;
    }
    if (previous) this.onChange(this.state.model);
    return this.state.model;
  }

  /** Ignores a failure, since the next query meets it again and reports it. */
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

/** Always positive, so that a reload yields before it ends. */
function quietTime(published: Scan | undefined, scan: Scan): number {
  if (!published) return hasJustEmptiedLayer(scan) ? QUIET_AFTER_LAYER_LOSS_MS : QUIET_AFTER_LOSS_MS;
  const present = scan.files.filter((file) => file.size > 0);
  const presentPaths = new Set(present.map((file) => file.path));
  const lost = published.files.filter((file) => file.size > 0 && !presentPaths.has(file.path));
  if (lost.length === 0) return QUIET_MS;
  const presentLayers = new Set(present.map(layerOf));
  return lost.every((file) => presentLayers.has(layerOf(file)))
    ? QUIET_AFTER_LOSS_MS
    : QUIET_AFTER_LAYER_LOSS_MS;
}

function layerOf({ role }: ScannedFile): string | undefined {
  return role.kind === 'elements' ? role.layer : undefined;
}

/** A first load has no earlier scan to compare with, but a folder that is empty and has just changed may be a rewrite. */
function hasJustEmptiedLayer({ files, folders }: Scan): boolean {
  const manifest = files.find(({ role }) => role.kind === 'manifest');
  if (!manifest) return false;
  const filled = new Set(files.map((file) => path.dirname(file.path)));
  return (
    folders
      .filter((folder) => path.dirname(folder) === path.dirname(manifest.path) && !filled.has(folder))
      .map((folder) => statOf(folder)?.ctimeMs ?? 0)
      // `dr` writes the manifest last, so a folder that is older than it is empty by design.
      .some(
        (changedAt) =>
          changedAt > manifest.changedAt + QUIET_MS && Date.now() - changedAt < QUIET_AFTER_LAYER_LOSS_MS,
      )
  );
}
