/** The frame that both pictures share: pan, zoom, focus and the way of a key to the picture. */
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { pan } from './camera';
import type { Viewport } from './viewport';

const PANS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

interface Props {
  label: string;
  viewport: Viewport;
  picture: ComponentChildren;
  /** The picture takes the focus whenever this count rises. */
  focusRequests: number;
  /** What the picture is of. Another subject replaces the focused item. */
  subject: string | undefined;
  /** Returns whether the key meant anything. It must not change between renders. */
  onKey: (key: string) => boolean;
  onPointerOff: () => void;
  onBlankClick?: () => void;
  /** What floats over the picture. */
  children: ComponentChildren;
}

export function Surface(props: Props) {
  const { viewport, onKey, onPointerOff } = props;
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) viewport.resize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (frame.current) observer.observe(frame.current);
    const done = new AbortController();
    // On the window, so that the keys also work while the focus is on a button or on nothing.
    window.addEventListener('keydown', (event) => keyDown(event, viewport, onKey), { signal: done.signal });
    window.addEventListener('focus', recoverFocus, { signal: done.signal });
    return () => {
      observer.disconnect();
      done.abort();
    };
  }, []);
  useLayoutEffect(() => {
    // An item that both pictures have keeps the browser's focus, though the details now name another.
    if (document.hasFocus() && document.activeElement?.matches('.item')) focusTabStop();
    else recoverFocus();
  }, [props.subject]);
  useLayoutEffect(() => {
    if (props.focusRequests > 0) focusTabStop();
  }, [props.focusRequests]);

  return (
    <div class="canvas" ref={frame} onPointerLeave={onPointerOff}>
      <svg
        role="application"
        aria-label={props.label}
        aria-describedby="keys"
        onPointerDown={(event) => drag(event, viewport)}
        onPointerMove={(event) => {
          if (event.target === event.currentTarget) onPointerOff();
        }}
        onClick={(event) => {
          if (event.target === event.currentTarget) props.onBlankClick?.();
          recoverFocus();
        }}
        onWheel={(event) => wheel(event, viewport)}
      >
        <Transformed viewport={viewport}>{props.picture}</Transformed>
      </svg>
      {props.children}
    </div>
  );
}

export function focusItem(key: string): void {
  document.querySelector<SVGElement>(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** The attribute from which the editor offers its element commands on a right click. */
export function elementMenu(root: string, id: string): string {
  return JSON.stringify({ webviewSection: 'element', preventDefaultContextMenuItems: true, root, id });
}

/** Apart from its children, so that panning redraws one attribute. */
function Transformed({ viewport, children }: { viewport: Viewport; children: ComponentChildren }) {
  const { x, y, scale } = viewport.camera.value;
  return (
    <g class="viewport" transform={`translate(${x} ${y}) scale(${scale})`}>
      {children}
    </g>
  );
}

/** It waits for the items, which redraw by themselves and may do so after the frame. */
function focusTabStop(): void {
  queueMicrotask(() =>
    document.querySelector<SVGElement>('.item[tabindex="0"]')?.focus({ preventScroll: true }),
  );
}

function recoverFocus(): void {
  if (document.hasFocus() && document.activeElement === document.body) focusTabStop();
}

function wheel(event: WheelEvent, viewport: Viewport): void {
  event.preventDefault();
  // A pinch on a touchpad arrives as a wheel event with Ctrl.
  if (event.ctrlKey || event.metaKey)
    viewport.zoomBy(Math.exp(-event.deltaY / 300), event.offsetX, event.offsetY);
  else viewport.pan(-event.deltaX, -event.deltaY);
}

function drag(down: PointerEvent, viewport: Viewport): void {
  if (down.button !== 0) return;
  const surface = down.currentTarget as SVGElement;
  const start = viewport.camera.value;
  const done = new AbortController();
  const move = (event: PointerEvent) => {
    const dx = event.clientX - down.clientX;
    const dy = event.clientY - down.clientY;
    if (!surface.hasPointerCapture(down.pointerId) && Math.hypot(dx, dy) < 4) return;
    // Capturing only now lets a press that stays still reach its item as a click.
    surface.setPointerCapture(down.pointerId);
    viewport.chosenCamera.value = pan(start, dx, dy);
  };
  window.addEventListener('pointermove', move, { signal: done.signal });
  for (const end of ['pointerup', 'pointercancel']) {
    window.addEventListener(end, () => done.abort(), { signal: done.signal });
  }
}

function keyDown(event: KeyboardEvent, viewport: Viewport, onKey: Props['onKey']): void {
  if (event.ctrlKey || event.metaKey || event.altKey || belongsToControl(event)) return;
  const { key } = event;
  // Held a moment too long, it would go back several times.
  if (key === 'Backspace' && event.repeat) return;
  const shift = event.shiftKey ? PANS[key] : undefined;
  if (shift) viewport.pan(...shift);
  else if (key === '+' || key === '=') viewport.zoomIn();
  else if (key === '-') viewport.zoomOut();
  else if (key === '0') viewport.fitAll();
  else if (!onKey(key.length === 1 ? key.toLowerCase() : key)) return;
  event.preventDefault();
}

function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.closest('vscode-dropdown, [role="search"]')) return true;
  return (key === 'Enter' || key === ' ') && target.closest('button, vscode-button') !== null;
}
