/** What the page shows, and the ways to change it. */
import { batch, computed, signal } from '@preact/signals';
import type { Diagram, DiagramProtocol, DiagramView } from '../../src/protocol/diagram';
import { errorMessage } from '../../src/base/errors';
import { connectToHost, savedState } from '../shared/host';
import { fit, fitLegibly, pan, zoom, type Camera, type Size } from './camera';
import { arrangeColumns, type Group } from './columns';
import { layOut, type Item } from './layout';
import { measure } from './measure';

const ZOOM_STEP = 1.25;

export const diagram = signal<Diagram>();
export const failure = signal<string>();
export const hiddenLayers = signal<ReadonlySet<string>>(new Set());
export const earlierViews = signal<DiagramView[]>([]);
export const size = signal<Size>({ width: 0, height: 0 });
export const hoveredKey = signal<string>();
export const focusedKey = signal<string>();
/** Unset until the user pans or zooms, so that until then the picture follows the size of the panel. */
export const chosenCamera = signal<Camera>();
const folded = signal<ReadonlyMap<string, boolean>>(new Map());

export const layout = computed(() => {
  const middle = diagram.value?.nodes[0];
  if (!diagram.value || !middle) return undefined;
  const choices = { hiddenLayers: hiddenLayers.value, folded: folded.value };
  return layOut(middle, arrangeColumns(diagram.value, choices), measure);
});

export const camera = computed(
  () =>
    chosenCamera.value ??
    (layout.value ? fitLegibly(layout.value.bounds, size.value) : { x: 0, y: 0, scale: 1 }),
);

const itemAt = (key: string | undefined) => layout.value?.items.find((item) => item.key === key);
export const focusedItem = computed(() => itemAt(focusedKey.value) ?? layout.value?.items[0]);
/** The item that the details describe. */
export const activeItem = computed(() => itemAt(hoveredKey.value) ?? focusedItem.value);

const host = connectToHost<DiagramProtocol>(() => void load());
let latestLoad = 0;

export async function load(view?: DiagramView): Promise<void> {
  latestLoad += 1;
  const thisLoad = latestLoad;
  try {
    const loaded = await host.request('diagram.load', { view });
    if (thisLoad === latestLoad) show(loaded);
  } catch (error) {
    if (thisLoad === latestLoad) report(error);
  }
}

function show(next: Diagram): void {
  const previous = diagram.value;
  savedState.set({ root: next.root, ...next.view });
  batch(() => {
    if (previous?.root !== next.root) earlierViews.value = [];
    if (previous?.view.id !== next.view.id || previous.root !== next.root) {
      folded.value = new Map();
      focusedKey.value = undefined;
      hoveredKey.value = undefined;
    }
    // An edit to the model redraws the same view, and must not move it.
    if (JSON.stringify(previous?.view) !== JSON.stringify(next.view)) chosenCamera.value = undefined;
    diagram.value = next;
    failure.value = undefined;
  });
}

function report(error: unknown): void {
  failure.value = errorMessage(error);
}

export function changeView(change: Partial<DiagramView>): void {
  if (diagram.value) void load({ ...diagram.value.view, ...change });
}

export function recentre(id: string): void {
  const view = diagram.value?.view;
  if (!view) return;
  earlierViews.value = [...earlierViews.value, view];
  changeView(
    view.mode === 'path' ? { id, mode: 'impact', to: undefined, depth: 1, direction: 'both' } : { id },
  );
}

export function goBack(): void {
  const view = earlierViews.value.at(-1);
  earlierViews.value = earlierViews.value.slice(0, -1);
  if (view) void load(view);
}

export function toggleLayer(layer: string): void {
  const next = new Set(hiddenLayers.value);
  if (next.has(layer)) next.delete(layer);
  else next.add(layer);
  batch(() => {
    hiddenLayers.value = next;
    chosenCamera.value = undefined;
  });
}

/** Opens an element's definition, or folds or unfolds a group. */
export function activate(item: Item): void {
  if (item.kind === 'group') toggleGroup(item, item.group);
  else host.request('diagram.open', { id: item.node.id }).catch(report);
}

/** The header stays under the pointer while the rest moves around it. */
function toggleGroup(header: Item, group: Group): void {
  const before = camera.value;
  batch(() => {
    folded.value = new Map(folded.value).set(group.key, !group.folded);
    const moved = itemAt(header.key) ?? header;
    chosenCamera.value = pan(
      before,
      (header.x - moved.x) * before.scale,
      (header.y - moved.y) * before.scale,
    );
  });
}

export const zoomIn = () => zoomBy(ZOOM_STEP);
export const zoomOut = () => zoomBy(1 / ZOOM_STEP);

function zoomBy(factor: number): void {
  chosenCamera.value = zoom(camera.value, factor, size.value.width / 2, size.value.height / 2);
}

export function fitAll(): void {
  if (layout.value) chosenCamera.value = fit(layout.value.bounds, size.value);
}

export function ask(id: string): void {
  host.request('diagram.ask', { id }).catch(report);
}

export function exportAs(format: 'svg' | 'mermaid', text: string): void {
  host.request('diagram.export', { format, text }).catch(report);
}
