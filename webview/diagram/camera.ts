/** Pan and zoom. A point of the layout shows at `point * scale + offset`. */
import { clamp, type Box } from './geometry';

export interface Camera {
  x: number;
  y: number;
  scale: number;
}

export interface Size {
  width: number;
  height: number;
}

const MARGIN = 14;
const MIN_SCALE = 0.1;
export const MIN_LEGIBLE_SCALE = 0.65;
const CROPPED_SCALE = 0.8;
const MAX_FITTED_SCALE = 1.15;
const MAX_SCALE = 3;

/** Shows all of `bounds` if names can then be read, and otherwise as much as fits around the layout's origin. */
export function fitLegibly(bounds: Box, size: Size): Camera {
  const whole = fit(bounds, size);
  return whole.scale >= MIN_LEGIBLE_SCALE ? whole : fit(bounds, size, CROPPED_SCALE);
}

/** How much of a layout's width shows in a view of this width, by default when the picture is cropped. */
export function legibleWidth(viewWidth: number, scale = CROPPED_SCALE): number {
  return (viewWidth - 2 * MARGIN) / scale;
}

export function fit(bounds: Box, size: Size, minScale = MIN_SCALE): Camera {
  const room = { width: size.width - 2 * MARGIN, height: size.height - 2 * MARGIN };
  const scale = clamp(
    Math.min(room.width / bounds.width, room.height / bounds.height),
    minScale,
    MAX_FITTED_SCALE,
  );
  const offset = (start: number, length: number, view: number) => {
    const first = MARGIN - start * scale;
    const last = view - MARGIN - (start + length) * scale;
    return last >= first ? (first + last) / 2 : clamp(view / 2, last, first);
  };
  return {
    scale,
    x: offset(bounds.x, bounds.width, size.width),
    y: offset(bounds.y, bounds.height, size.height),
  };
}

export function pan(camera: Camera, dx: number, dy: number): Camera {
  return { ...camera, x: camera.x + dx, y: camera.y + dy };
}

/** Zooms so that what is under the given point of the view stays there. */
export function zoom(camera: Camera, factor: number, x: number, y: number): Camera {
  const scale = clamp(camera.scale * factor, MIN_SCALE, MAX_SCALE);
  const ratio = scale / camera.scale;
  return { scale, x: x - (x - camera.x) * ratio, y: y - (y - camera.y) * ratio };
}

/** Pans no further than it takes to show `box`. */
export function reveal(camera: Camera, box: Box, size: Size): Camera {
  const shift = (start: number, length: number, view: number) =>
    Math.max(MARGIN - start, Math.min(0, view - MARGIN - start - length));
  const { x, y, width, height } = onScreen(camera, box);
  return pan(camera, shift(x, width, size.width), shift(y, height, size.height));
}

export function onScreen({ x, y, scale }: Camera, box: Box): Box {
  return { x: box.x * scale + x, y: box.y * scale + y, width: box.width * scale, height: box.height * scale };
}
