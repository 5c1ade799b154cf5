/** The picture's frame: pointer, wheel and keyboard. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from '../shared/controls';
import { onScreen, pan, reveal, zoom } from './camera';
import type { Item } from './layout';
import { neighbour } from './navigation';
import { OutOfView } from './OutOfView';
import { Picture } from './Picture';
import * as state from './state';

const ACTIONS_WIDTH = 46;
const PANS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

export function Canvas() {
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) state.size.value = { width: entry.contentRect.width, height: entry.contentRect.height };
    });
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  // Redrawing around another element removes the focused item, and the keyboard must not be left nowhere.
  const middle = state.layout.value?.items[0];
  useLayoutEffect(() => {
    if (middle && document.hasFocus() && document.activeElement === document.body) focus(middle);
  }, [middle?.key]);

  return (
    <div class="canvas" ref={frame} onPointerLeave={unhover}>
      <svg
        role="application"
        aria-label="Diagram"
        aria-describedby="keys"
        onPointerDown={drag}
        onPointerMove={(event) => {
          if (event.target === event.currentTarget) unhover();
        }}
        onWheel={wheel}
        onKeyDown={keyDown}
      >
        <Viewport>
          <Picture />
        </Viewport>
      </svg>
      <HoverActions />
      <OutOfView side={-1} />
      <OutOfView side={1} />
    </div>
  );
}

/** Apart from its children, so that panning redraws one attribute. */
function Viewport({ children }: { children: ComponentChildren }) {
  const { x, y, scale } = state.camera.value;
  return (
    <g class="viewport" transform={`translate(${x} ${y}) scale(${scale})`}>
      {children}
    </g>
  );
}

/** Beside the row and away from its arrow or, where there is no room, over the end of its name. */
function HoverActions() {
  const item = state.activeItem.value;
  if (item?.kind !== 'row' || item.key !== state.hoveredKey.value) return null;
  const { x, y, width, height } = onScreen(state.camera.value, item);
  const outside = item.step < 0 ? x - ACTIONS_WIDTH : x + width;
  const last = state.size.value.width - ACTIONS_WIDTH;
  const left = outside >= 0 && outside <= last ? outside : Math.min(x + width - ACTIONS_WIDTH, last);
  return (
    <div class="hover-actions" style={{ left: `${left}px`, top: `${y + height / 2}px` }}>
      <IconButton icon="target" label="Centre on this element" onClick={() => state.recentre(item.node.id)} />
      <IconButton
        icon="comment"
        label="Ask DrBot about this element"
        onClick={() => state.ask(item.node.id)}
      />
    </div>
  );
}

function unhover(): void {
  state.hoveredKey.value = undefined;
}

function focus(item: Item): void {
  document.querySelector<SVGElement>(`[data-key="${CSS.escape(item.key)}"]`)?.focus({ preventScroll: true });
}

function wheel(event: WheelEvent): void {
  event.preventDefault();
  // A pinch on a touchpad arrives as a wheel event with Ctrl.
  state.chosenCamera.value =
    event.ctrlKey || event.metaKey
      ? zoom(state.camera.value, Math.exp(-event.deltaY / 300), event.offsetX, event.offsetY)
      : pan(state.camera.value, -event.deltaX, -event.deltaY);
}

function drag(down: PointerEvent): void {
  if (down.button !== 0) return;
  const surface = down.currentTarget as SVGElement;
  const start = state.camera.value;
  const done = new AbortController();
  const move = (event: PointerEvent) => {
    const dx = event.clientX - down.clientX;
    const dy = event.clientY - down.clientY;
    if (!surface.hasPointerCapture(down.pointerId) && Math.hypot(dx, dy) < 4) return;
    // Capturing only now lets a press that stays still reach its item as a click.
    surface.setPointerCapture(down.pointerId);
    state.chosenCamera.value = pan(start, dx, dy);
  };
  window.addEventListener('pointermove', move, { signal: done.signal });
  for (const end of ['pointerup', 'pointercancel']) {
    window.addEventListener(end, () => done.abort(), { signal: done.signal });
  }
}

function keyDown(event: KeyboardEvent): void {
  const layout = state.layout.value;
  const item = state.focusedItem.value;
  if (!layout || !item || event.ctrlKey || event.metaKey || event.altKey) return;
  const shift = event.shiftKey ? PANS[event.key] : undefined;
  const next = neighbour(layout, item, event.key);
  const key = event.key.toLowerCase();
  if (shift) state.chosenCamera.value = pan(state.camera.value, ...shift);
  else if (next) {
    unhover();
    focus(next);
    state.chosenCamera.value = reveal(state.camera.value, next, state.size.value);
  } else if (key === 'enter' || key === ' ') state.activate(item);
  else if (key === 'c' && item.kind === 'row') state.recentre(item.node.id);
  else if (key === 'a' && item.kind !== 'group') state.ask(item.node.id);
  else if (key === 'backspace') state.goBack();
  else if (key === '+' || key === '=') state.zoomIn();
  else if (key === '-') state.zoomOut();
  else if (key === '0') state.fitAll();
  else return;
  event.preventDefault();
}
