/** What the page shows, and the ways to change it. */
import { batch, computed, signal } from '@preact/signals';
import type { Diagram, DiagramProtocol, DiagramView, ExportFormat } from '../../src/protocol/diagram';
import { errorMessage } from '../../src/base/errors';
import { connectToHost, savedState } from '../shared/host';
import { pan } from './camera';
import { arrangeColumns, type Group } from './columns';
import { layOut, type Item } from './layout';
import { measure } from './measure';
import { Viewport } from './viewport';

export const diagram = signal<Diagram>();
export const failure = signal<string>();
export const hiddenLayers = signal<ReadonlySet<string>>(new Set());
export const earlierViews = signal<DiagramView[]>([]);
export const hoveredKey = signal<string>();
export const focusRequests = signal(0);
const focusedKey = signal<string>();
const folded = signal<ReadonlyMap<string, boolean>>(new Map());

export const layout = computed(() => {
  const middle = diagram.value?.nodes[0];
  if (!diagram.value || !middle) return undefined;
  const choices = { hiddenLayers: hiddenLayers.value, folded: folded.value };
  return layOut(middle, arrangeColumns(diagram.value, choices), measure);
});

const itemAt = (key: string | undefined) => layout.value?.items.find((item) => item.key === key);
export const focusedItem = computed(() => itemAt(focusedKey.value) ?? layout.value?.items[0]);
/** The item that the details describe. */
export const activeItem = computed(() => itemAt(hoveredKey.value) ?? focusedItem.value);

export const viewport = new Viewport(
  () => layout.value?.bounds,
  () => focusedItem.value,
);

const host = connectToHost<DiagramProtocol>(({ params }) => {
  wantsFocus ||= params.takesFocus === true;
  void load();
});
let latestLoad = 0;
let wantsFocus = false;
/** The view that Back has asked for, until a view is shown. */
let returningTo: DiagramView | undefined;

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
    if (previous?.root !== next.root) {
      earlierViews.value = [];
      forgetChoices();
    } else if (!hasSameSubject(previous.view, next.view)) {
      // Here, so that an element shown by a command or a menu is remembered like one that was centred.
      const isReturn = returningTo !== undefined && hasSameSubject(returningTo, next.view);
      if (!isReturn) earlierViews.value = [...earlierViews.value, previous.view];
      forgetChoices();
    }
    // An edit to the model redraws the same view, and must not move it.
    if (JSON.stringify(previous?.view) !== JSON.stringify(next.view)) viewport.reset();
    diagram.value = next;
    failure.value = undefined;
    if (wantsFocus) focusRequests.value += 1;
  });
  wantsFocus = false;
  returningTo = undefined;
}

const hasSameSubject = (a: DiagramView, b: DiagramView) => a.id === b.id && a.to === b.to;

function forgetChoices(): void {
  hiddenLayers.value = new Set();
  folded.value = new Map();
  focusedKey.value = undefined;
  hoveredKey.value = undefined;
}

/** The details follow the focus from here on, until the pointer moves again. */
export function noteFocus(key: string): void {
  if (focusedItem.value?.key !== key && hoveredKey.value !== key) hoveredKey.value = undefined;
  focusedKey.value = key;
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
  changeView(
    view.mode === 'path' ? { id, mode: 'impact', to: undefined, depth: 1, direction: 'both' } : { id },
  );
}

export function goBack(): void {
  const view = earlierViews.value.at(-1);
  earlierViews.value = earlierViews.value.slice(0, -1);
  if (!view) return;
  returningTo = view;
  void load(view);
}

export function toggleLayer(layer: string): void {
  const next = new Set(hiddenLayers.value);
  if (next.has(layer)) next.delete(layer);
  else next.add(layer);
  batch(() => {
    hiddenLayers.value = next;
    viewport.reset();
  });
}

/** Opens an element's definition, or folds or unfolds a group. */
export function activate(item: Item): void {
  if (item.kind === 'group') toggleGroup(item, item.group);
  else host.request('diagram.open', { id: item.node.id }).catch(report);
}

/** The header stays under the pointer while the rest moves around it. */
function toggleGroup(header: Item, group: Group): void {
  const before = viewport.camera.value;
  batch(() => {
    folded.value = new Map(folded.value).set(group.key, !group.folded);
    const moved = itemAt(header.key) ?? header;
    viewport.chosenCamera.value = pan(
      before,
      (header.x - moved.x) * before.scale,
      (header.y - moved.y) * before.scale,
    );
  });
}

export function ask(id: string): void {
  host.request('diagram.ask', { id }).catch(report);
}

export function exportAs(format: ExportFormat, text: string): void {
  host.request('diagram.export', { format, text }).catch(report);
}
