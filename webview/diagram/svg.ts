/** Exports the picture as SVG. */
import type { Box } from './geometry';

const MARGIN = 20;
const COLOURS = ['fill', 'stroke'];
const SHAPE_STYLES = ['stroke-width', 'stroke-dasharray'];
const TEXT_STYLES = ['font-size', 'font-weight', 'text-anchor', 'text-decoration-line'];
const GEOMETRY = ['x', 'y', 'width', 'height', 'rx', 'd'];

/** The picture as a file that stands alone: plain shapes and text, in the colours of the current theme. */
export function toSvg(picture: SVGElement, bounds: Box): string {
  const page = getComputedStyle(document.body);
  const x = bounds.x - MARGIN;
  const y = bounds.y - MARGIN;
  const width = bounds.width + 2 * MARGIN;
  const height = bounds.height + 2 * MARGIN;
  const viewBox = [x, y, width, height].join(' ');
  const root = create('svg', { viewBox, width, height, 'font-family': page.fontFamily });
  const toRgb = colourConverter();
  root.append(create('rect', { x, y, width, height, fill: toRgb(page.backgroundColor) }));

  for (const shape of picture.querySelectorAll(':is(rect, path, text):not(.target, .highlight *)')) {
    const style = getComputedStyle(shape);
    const copy = create(shape.localName, {});
    for (const name of GEOMETRY.filter((name) => shape.hasAttribute(name))) {
      copy.setAttribute(name, shape.getAttribute(name) ?? '');
    }
    for (const name of COLOURS) copy.setAttribute(name, toRgb(style.getPropertyValue(name)));
    for (const name of shape.localName === 'text' ? TEXT_STYLES : SHAPE_STYLES) {
      copy.setAttribute(name.replace(/-line$/, ''), style.getPropertyValue(name));
    }
    copy.textContent = shape.textContent;
    root.append('\n', copy);
  }
  return `${new XMLSerializer().serializeToString(root)}\n`;
}

function create(tag: string, attributes: Record<string, string | number>): Element {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Few programs read `oklch()` or `color-mix()`. Painting a pixel turns any colour into plain numbers. */
function colourConverter(): (colour: string) => string {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  return (colour) => {
    if (!context || colour === 'none') return colour;
    context.clearRect(0, 0, 1, 1);
    context.fillStyle = colour;
    context.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = context.getImageData(0, 0, 1, 1).data;
    const rgb = `${red},${green},${blue}`;
    return alpha === 255 ? `rgb(${rgb})` : `rgba(${rgb},${(alpha / 255).toFixed(2)})`;
  };
}
