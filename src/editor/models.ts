/** Owns every model service, and knows which model is current. */
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { errorMessage } from '../base/errors';
import type { Log } from '../base/log';
import type { IndexProgress } from '../code/codeIndex';
import type { ModelService } from '../service/modelService';
import { WorkerModelService } from '../service/workerService';
import type { Discovery } from '../workspace/discover';
import { isInside, modelForFile, type ModelLocation } from '../workspace/location';
import { debounce, type Debounced } from './debounce';
import { discoverInWorkspace, isConfigFile, mayAlterModels } from './discovery';
import { unsavedTextsOf } from './unsavedTexts';
import { watchWorkspace, type FileChanges } from './workspaceWatcher';
import { locationWithoutModel } from '../workspace/locationWithoutModel';

const PINNED_KEY = 'selectedModel';
/** Each model costs a thread, so in a large monorepo the rest are read only once they are used. */
const MAX_READ_AT_START = 4;
const SETTLE_MS = 500;

export class Models implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly contentChanged = new vscode.EventEmitter<void>();
  private readonly sourcesChanged = new vscode.EventEmitter<void>();
  private readonly indexProgressed = new vscode.EventEmitter<IndexProgress & { root: string }>();
  /** The current model, any model's content, or the set of models changed. */
  readonly onDidChange = this.changed.event;
  /** A file came or went, or one that an element points at was edited, so the states of sources may differ. */
  readonly onDidChangeSources = this.sourcesChanged.event;
  readonly onIndexProgress = this.indexProgressed.event;

  private readonly services = new Map<string, ModelService>();
  private readonly subscriptions: { dispose(): unknown }[] = [
    this.changed,
    this.contentChanged,
    this.sourcesChanged,
    this.indexProgressed,
    this.contentChanged.event(() => this.changed.fire()),
  ];
  private found: Required<Discovery> = { locations: [], hidden: [], searched: [] };
  private firstSearch: Promise<void> | undefined;
  /** The root of the last model whose file was active. */
  private followed: string | undefined;
  private disposed = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: Log,
  ) {}

  async current(): Promise<ModelService | undefined> {
    await this.locations();
    const location = this.currentLocation();
    return location && this.serviceFor(location);
  }

  /** Only a model that was found in this workspace, whatever root is asked for. */
  async forRoot(root: string): Promise<ModelService | undefined> {
    const location = (await this.locations()).find((each) => each.root === root);
    return location && this.serviceFor(location);
  }

  /** A service for the model that would be created in a folder. The caller disposes it. */
  forFolderWithoutModel(folder: string): ModelService {
    return this.createService(locationWithoutModel(folder));
  }

  /** The models that a file may speak of: those that it lies under, nearest first, or else all in use. */
  async forFile(file: string): Promise<ModelService[]> {
    const owners = (await this.locations()).filter((location) => modelForFile([location], file));
    owners.sort((a, b) => b.root.length - a.root.length);
    return owners.length > 0 ? owners.map((location) => this.serviceFor(location)) : this.inUse();
  }

  /** The current model, then the others that have been read. */
  async inUse(): Promise<ModelService[]> {
    const current = await this.current();
    const first = this.found.locations
      .slice(0, MAX_READ_AT_START)
      .map((location) => this.serviceFor(location));
    return current ? [...new Set([current, ...first, ...this.services.values()])] : [];
  }

  async locations(): Promise<readonly ModelLocation[]> {
    this.firstSearch ??= this.start();
    await this.firstSearch;
    return this.usableLocations();
  }

  /** The workspace's own models that a setting replaces. One is used only while it is selected. */
  async hidden(): Promise<readonly ModelLocation[]> {
    await this.locations();
    return this.found.hidden;
  }

  /** Where DrBot looked, one phrase a place. */
  searched(): string[] {
    return this.found.searched;
  }

  /** Whether a file is one of a model's own, where even a plain word can be an id. */
  isModelFile(file: string): boolean {
    return this.usableLocations().some(({ manifest }) => isInside(path.dirname(manifest), file));
  }

  /** The root that Select Model… chose. */
  get pinned(): string | undefined {
    return this.context.workspaceState.get<string>(PINNED_KEY);
  }

  /** With no root, the active file decides again. */
  async pin(root: string | undefined): Promise<void> {
    await this.context.workspaceState.update(PINNED_KEY, root);
    this.closeUnusableServices();
    this.contentChanged.fire();
  }

  /** Keeps something in step with the current model: runs `task` soon, and after each change or `schedule`. */
  follow(what: string, ms: number, task: () => Promise<void>): Debounced {
    return this.rerun([this.onDidChange], what, ms, task);
  }

  /** For what holds every model against the disk: runs `task` when a model or its sources change. */
  followFiles(what: string, task: () => Promise<void> | void): Debounced {
    return this.rerun([this.contentChanged.event, this.sourcesChanged.event], what, SETTLE_MS, task);
  }

  dispose(): void {
    this.disposed = true;
    for (const each of [...this.subscriptions, ...this.services.values()]) each.dispose();
  }

  private rerun(
    events: vscode.Event<void>[],
    what: string,
    ms: number,
    task: () => Promise<void> | void,
  ): Debounced {
    const failed = (error: unknown) => this.log.warn(`Could not update ${what}: ${errorMessage(error)}`);
    const refresh = debounce(ms, task, failed);
    const all = vscode.Disposable.from(refresh, ...events.map((event) => event(refresh.schedule)));
    refresh.schedule();
    return { schedule: refresh.schedule, dispose: () => void all.dispose() };
  }

  private usableLocations(): ModelLocation[] {
    const { locations, hidden } = this.found;
    return [...locations, ...hidden.filter(({ root }) => root === this.pinned)];
  }

  private currentLocation(): ModelLocation | undefined {
    const locations = this.usableLocations();
    const at = (root: string | undefined) => locations.find((location) => location.root === root);
    return at(this.pinned) ?? at(this.followed) ?? locations[0];
  }

  private serviceFor(location: ModelLocation): ModelService {
    const known = this.services.get(location.root);
    if (known) return known;
    const service = this.createService(location);
    if (this.disposed) service.dispose();
    service.onDidChange(() => this.contentChanged.fire());
    this.services.set(location.root, service);
    this.log.info(`Reading the model in ${location.root}`);
    if (this.found.locations.indexOf(location) >= MAX_READ_AT_START) this.contentChanged.fire();
    return service;
  }

  private createService(location: ModelLocation): ModelService {
    return new WorkerModelService(location, {
      workerFile: this.context.asAbsolutePath('dist/worker.js'),
      mayStartProcesses: () => vscode.workspace.isTrusted,
      usesCodeIndex: () => isCodeIndexOn(location),
      unsavedTexts: () => unsavedTextsOf(location),
      onIndexProgress: (progress) => this.indexProgressed.fire({ ...progress, root: location.root }),
      onCodeIndexChange: () => this.sourcesChanged.fire(),
      log: this.log,
    });
  }

  private async start(): Promise<void> {
    const failed = (error: unknown) => this.log.warn(`Could not look for models: ${errorMessage(error)}`);
    const search = debounce(SETTLE_MS, () => this.search(), failed);
    const codeIndex = this.follow('the code index', SETTLE_MS, async () =>
      (await this.current())?.refreshCodeIndex(),
    );
    const onFileChanges = async ({ createdOrDeleted, edited, hidden }: FileChanges) => {
      const known = [...this.found.locations, ...this.found.hidden];
      if (createdOrDeleted.some((file) => mayAlterModels(file, known)) || edited.some(isConfigFile))
        search.schedule();
      if (createdOrDeleted.length > 0 || edited.length > 0) codeIndex.schedule();
      const mayAlterSources =
        createdOrDeleted.length > 0 || (await this.namesAnyFile([...edited, ...hidden]));
      if (mayAlterSources) this.sourcesChanged.fire();
    };
    this.subscriptions.push(
      search,
      codeIndex,
      watchWorkspace(onFileChanges, (error) =>
        this.log.warn(`Could not follow the files: ${errorMessage(error)}`),
      ),
      vscode.workspace.onDidChangeWorkspaceFolders(search.schedule),
      vscode.workspace.onDidChangeConfiguration((event) => {
        if (event.affectsConfiguration('drbot.modelPath')) search.schedule();
        if (!event.affectsConfiguration('drbot.codeIndex')) return;
        // A service whose index is now off lets go of it.
        for (const service of this.services.values()) service.refreshCodeIndex();
        this.sourcesChanged.fire();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.contentChanged.fire()),
      vscode.window.onDidChangeActiveTextEditor(() => {
        const before = this.currentLocation();
        this.followActiveFile();
        if (this.currentLocation() !== before) this.changed.fire();
      }),
    );
    await this.search().catch(failed);
  }

  private async namesAnyFile(files: string[]): Promise<boolean> {
    const answers = [...this.services.values()].map((service) => service.lookup('namesAnyFile', files));
    return (await Promise.all(answers)).includes(true);
  }

  async search(): Promise<void> {
    const before = this.found;
    this.found = await discoverInWorkspace();
    const { locations, hidden } = this.found;
    if (isDeepStrictEqual(locations, before.locations) && isDeepStrictEqual(hidden, before.hidden)) return;
    this.closeUnusableServices();
    this.followActiveFile();
    this.contentChanged.fire();
  }

  private closeUnusableServices(): void {
    const usable = this.usableLocations();
    for (const [root, service] of this.services) {
      if (usable.some((location) => isDeepStrictEqual(location, service.location))) continue;
      service.dispose();
      this.services.delete(root);
    }
  }

  private followActiveFile(): void {
    const uri = vscode.window.activeTextEditor?.document.uri;
    if (uri?.scheme === 'file')
      this.followed = modelForFile(this.found.locations, uri.fsPath)?.root ?? this.followed;
  }
}

function isCodeIndexOn({ folder }: ModelLocation): boolean {
  return vscode.workspace.getConfiguration('drbot', vscode.Uri.file(folder)).get('codeIndex') !== false;
}
