/** A diagram that fills its tab at first, and can be zoomed and scrolled. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { IconButton } from '../../shared/controls';
import { useDiagram } from '../markdown/useDiagram';

const ZOOM_STEP = 1.25;
const MIN_ZOOM = 0.05;
const MAX_ZOOM = 6;
/** A small diagram is not blown up to fill the tab. */
const MAX_FITTED_ZOOM = 2;

export function Figure({ source }: { source: string }) {
  const drawn = useDiagram(source);
  return (
    <>
      <h1 class="visually-hidden">A diagram from the chat</h1>
      {drawn && 'picture' in drawn && <Zoomable {...drawn} />}
      {drawn && 'problem' in drawn && <p role="alert">This diagram could not be drawn: {drawn.problem}</p>}
      <pre id="source" hidden>
        {source}
      </pre>
    </>
  );
}

function Zoomable({ picture, width, height }: { picture: string; width: number; height: number }) {
  const sheet = useRef<HTMLDivElement>(null);
  const image = useRef<HTMLImageElement>(null);
  /** Undefined while the diagram is fitted to the tab. */
  const [zoom, setZoom] = useState<number>();
  /** The point in the middle of the view before a zoom, as shares of the sheet's width and height. */
  const middle = useRef({ x: 0.5, y: 0.5 });

  const zoomBy = (factor: number) => {
    if (!sheet.current || !image.current) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight, scrollWidth, scrollHeight } = sheet.current;
    middle.current = {
      x: (scrollLeft + clientWidth / 2) / scrollWidth,
      y: (scrollTop + clientHeight / 2) / scrollHeight,
    };
    const shown = zoom ?? Math.min(image.current.width / width, image.current.height / height);
    setZoom(Math.min(Math.max(shown * factor, MIN_ZOOM), MAX_ZOOM));
  };
  const actions = {
    zoomIn: () => zoomBy(ZOOM_STEP),
    zoomOut: () => zoomBy(1 / ZOOM_STEP),
    fit: () => setZoom(undefined),
  };
  const keys: Record<string, (() => void) | undefined> = {
    '+': actions.zoomIn,
    '=': actions.zoomIn,
    '-': actions.zoomOut,
    '0': actions.fit,
  };

  useLayoutEffect(() => {
    const onKeyDown = ({ key, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
      if (!ctrlKey && !metaKey && !altKey) keys[key]?.();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  });
  useLayoutEffect(() => {
    if (document.hasFocus()) sheet.current?.focus();
  }, []);
  useLayoutEffect(() => {
    if (!sheet.current) return;
    const { clientWidth, clientHeight, scrollWidth, scrollHeight } = sheet.current;
    const { x, y } = middle.current;
    sheet.current.scrollTo(x * scrollWidth - clientWidth / 2, y * scrollHeight - clientHeight / 2);
  }, [zoom]);

  return (
    <>
      <div class="zoom" role="group" aria-label="Zoom">
        <IconButton icon="zoom-out" label="Zoom out (-)" onClick={actions.zoomOut} />
        <IconButton icon="zoom-in" label="Zoom in (+)" onClick={actions.zoomIn} />
        <IconButton icon="screen-full" label="Fit (0)" onClick={actions.fit} />
      </div>
      <div class="sheet" ref={sheet} tabIndex={0} role="group" aria-label="Diagram">
        <img
          ref={image}
          src={picture}
          class={zoom === undefined ? 'fitted' : undefined}
          style={{ width: `${width * (zoom ?? MAX_FITTED_ZOOM)}px` }}
          alt="A diagram"
          aria-describedby="source"
        />
      </div>
    </>
  );
}
