/** What the system map shows, and the ways to change it. */
import { batch, computed, signal } from '@preact/signals';
import { isRecord } from '../../../src/base/collections';
import { errorMessage } from '../../../src/base/errors';
import type { ExportFormat } from '../../../src/protocol/diagram';
import type { MapGraph, MapView, SystemMap, SystemMapProtocol } from '../../../src/protocol/systemMap';
import { connectToHost, savedState } from '../../shared/host';
import { legibleWidth } from '../camera';
import { union, type Box } from '../geometry';
import { measure } from '../measure';
import { Viewport } from '../viewport';
import { buildAtlas, search, type PlacedElement, type Scope } from './atlas';
import type { layOutGraph } from './graphLayout';
import type { PlacedNode } from './mapLayout';
import type { Marks } from './marks';
import { buildScene, elementKey, groupKey } from './scene';
import { layOutStack } from './stackLayout';

const SIZE_STEP = 50;
/** About what the toolbar and the details take. The canvas's own height changes with an overlay's summary. */
const BARS_HEIGHT = 165;

export const map = signal<SystemMap>();
export const failure = signal<string>();
/** The view that the user has asked for, until it is shown. */
export const awaitedView = signal<MapView>();
export const query = signal('');
export const hoveredKey = signal<string>();
export const focusRequests = signal(0);
/** Apart from `map`, so that an overlay or an edit that leaves the graph alone costs no layout. */
const graph = signal<MapGraph>();
const scope = signal<Scope>({});
const focusedKey = signal<string>();
/** Whether the user put the focus where it is, rather than the page. */
const isFocusChosen = signal(false);
const graphLayout = signal<typeof layOutGraph>();

/** In steps, so that dragging the panel's edge does not lay the map out again at every pixel. */
const stepped = (length: number) => Math.max(2, Math.floor(length / SIZE_STEP)) * SIZE_STEP;
const viewWidth = signal(stepped(innerWidth));
const viewHeight = signal(stepped(innerHeight - BARS_HEIGHT));

export const atlas = computed(() => graph.value && buildAtlas(graph.value));
export const scene = computed(() => atlas.value && buildScene(atlas.value, scope.value));
export const layout = computed(() => {
  if (!scene.value || scene.value.nodes.length === 0) return undefined;
  return scene.value.kind === 'layer'
    ? layOutStack(scene.value, measure, legibleWidth(viewWidth.value))
    : graphLayout.value?.(scene.value, measure, { width: viewWidth.value, height: viewHeight.value });
});

export const isSearching = computed(() => query.value.trim() !== '');
export const matches = computed(() => (atlas.value ? search(atlas.value, query.value) : []));
/** A search takes the overlay's place while there is one. */
export const marks = computed((): Marks => {
  const found = matches.value.map(({ id }) => ({ id, label: 'found', tone: 'strong' as const }));
  const shown = isSearching.value ? found : (map.value?.overlay.marks ?? []);
  return new Map(shown.map((mark) => [mark.id, mark]));
});

const nodeAt = (key: string | undefined) => layout.value?.nodes.find((node) => node.key === key);
export const focusedNode = computed(() => nodeAt(focusedKey.value) ?? layout.value?.nodes[0]);
/** The node that the details describe and that keys act on. */
export const activeNode = computed(() => nodeAt(hoveredKey.value) ?? focusedNode.value);
/** The node whose links stand out. */
export const tracedNode = computed(
  () => nodeAt(hoveredKey.value) ?? (isFocusChosen.value ? focusedNode.value : undefined),
);
export const viewport = new Viewport(
  () => layout.value?.bounds,
  () => focusedNode.value,
);

const host = connectToHost<SystemMapProtocol>(({ params }) => {
  startsAfresh ||= params.takesFocus === true;
  void load();
});
let currentLoad: AbortController | undefined;
let startsAfresh = false;

/** A tab that the editor restores opens where it was left. */
export async function start(): Promise<void> {
  addEventListener('resize', () =>
    batch(() => {
      viewWidth.value = stepped(innerWidth);
      viewHeight.value = stepped(innerHeight - BARS_HEIGHT);
    }),
  );
  const saved = savedState.get();
  const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);
  if (isRecord(saved)) await openScope({ layer: textOf(saved.layer), part: textOf(saved.part) });
  await load();
}

async function load(view?: MapView): Promise<void> {
  currentLoad?.abort();
  currentLoad = new AbortController();
  const thisLoad = currentLoad.signal;
  if (view) awaitedView.value = view;
  try {
    show(await host.request('map.load', { view }, thisLoad));
    if (view) revealMarked();
  } catch (error) {
    if (!thisLoad.aborted) report(error);
  }
  if (!thisLoad.aborted) awaitedView.value = undefined;
}

function show(next: SystemMap): void {
  const isSameGraph = JSON.stringify(graph.value) === JSON.stringify(next.graph);
  batch(() => {
    if (!isSameGraph) graph.value = next.graph;
    map.value = next;
    failure.value = undefined;
    if (startsAfresh) {
      query.value = '';
      moveTo({}, undefined);
      focusRequests.value += 1;
    }
  });
  startsAfresh = false;
  save();
}

function save(): void {
  if (map.value) savedState.set({ root: map.value.root, ...map.value.view, ...scope.value });
}

function report(error: unknown): void {
  failure.value = errorMessage(error);
}

export function showOverlay(choice: Pick<MapView, 'overlay' | 'changeset'>): void {
  query.value = '';
  stopTracing();
  void load({ highlight: map.value?.view.highlight, ...choice });
}

/** Opens a scope, with the focus on the node that has `key` or else on its first, a marked one if any is. */
export async function openScope(next: Scope, key?: string): Promise<void> {
  try {
    if (next.layer !== undefined) graphLayout.value ??= (await import('./graphLayout')).layOutGraph;
  } catch (error) {
    report(`The layout could not be loaded. Close the map and show it again. ${errorMessage(error)}`);
    return;
  }
  batch(() => {
    moveTo(next, key);
    focusedKey.value ??= layout.value?.nodes.find(isMarkedInside)?.key;
    if (key === undefined) revealMarked();
    if (focusedNode.value && viewport.size.value.width > 0) viewport.reveal(focusedNode.value);
    if (map.value) focusRequests.value += 1;
  });
  save();
}

/** Pans a layer that is too wide sideways, to where its marks are. */
function revealMarked(): void {
  const marked: Box[] = layout.value?.nodes.filter(isMarkedInside) ?? [];
  const [first] = marked;
  if (!first || scope.value.layer === undefined || viewport.size.value.width === 0) return;
  const { x, width } = marked.reduce(union);
  viewport.reveal({ x, width, y: first.y, height: first.height });
}

function isMarkedInside({ kind, members }: PlacedNode): boolean {
  return kind !== 'outside' && members.some(({ id }) => marks.value.has(id));
}

function moveTo(next: Scope, key: string | undefined): void {
  if (groupKey(next) !== groupKey(scope.value)) {
    scope.value = next;
    viewport.reset();
  }
  hoveredKey.value = undefined;
  focusedKey.value = key;
  isFocusChosen.value = key !== undefined;
}

export function leaveSearch(): void {
  query.value = '';
  focusRequests.value += 1;
}

export function goUp(): void {
  const here = scene.value?.scope;
  if (here?.layer === undefined) return;
  void openScope(here.part === undefined ? {} : { layer: here.layer }, groupKey(here));
}

export function goToElement({ id, layer, part }: PlacedElement): void {
  void openScope({ layer, part }, elementKey(id));
}

/** The marked element after the focused one, or the first in the focused layer, wherever in the map it is. */
export function goToNextMarked(): void {
  const all = [...(atlas.value?.elements.values() ?? [])];
  const from = focusedNode.value;
  const isPassed = from?.kind === 'element' && isFocusChosen.value;
  const here = all.findIndex(({ id }) => id === from?.members[0]?.id);
  const isMarked = ({ id }: PlacedElement) => marks.value.has(id);
  const next = all.slice(isPassed ? here + 1 : Math.max(0, here)).find(isMarked) ?? all.find(isMarked);
  if (next) goToElement(next);
}

export function moveFocus(node: PlacedNode): void {
  void openScope(scope.value, node.key);
}

export function noteFocus(key: string): void {
  focusedKey.value = key;
}

/** The user has turned to the blank canvas, so no node's links stand out. */
export function stopTracing(): void {
  isFocusChosen.value = false;
}

/** Opens a layer or a part, or shows an element's impact. */
export function activate(node: PlacedNode): void {
  if (node.kind !== 'element') void openScope(node.opens);
  else if (!node.element.isAbsent) host.request('map.impact', { id: node.element.id }).catch(report);
}

export function ask(id: string): void {
  host.request('map.ask', { id }).catch(report);
}

export function exportAs(format: ExportFormat, text: string): void {
  host.request('map.export', { format, text }).catch(report);
}
