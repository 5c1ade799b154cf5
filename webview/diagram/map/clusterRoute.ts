/** A line from one box to another, through the points that dagre chose. */
import { at } from '../../../src/base/collections';
import { centreOf, clamp, curveThrough, type Box, type Point } from '../geometry';

interface Route {
  path: string;
  tip: Point;
  /** The arrow points from here to the tip. */
  before: Point;
}

export function routeAcross(start: Box, between: Point[], end: Box): Route {
  const tip = sideFacing(end, at(between, between.length - 1));
  const path = curveThrough([sideFacing(start, at(between, 0)), ...between, tip]);
  return { path, tip, before: { x: tip.x + (tip.x > end.x ? 1 : -1), y: tip.y } };
}

export function routeDown(start: Box, between: Point[], end: Box): Route {
  const tip = edgeFacing(end, at(between, between.length - 1));
  const points = [edgeFacing(start, at(between, 0)), ...between, tip];
  const segments = points.map(({ x, y }, index) => {
    const from = points[index - 1];
    if (!from) return `M${x} ${y}`;
    const half = (from.y + y) / 2;
    return `C${from.x} ${half} ${x} ${half} ${x} ${y}`;
  });
  return { path: segments.join(''), tip, before: { x: tip.x, y: tip.y + (tip.y > end.y ? 1 : -1) } };
}

/** dagre ends a line wherever it meets the box, which for a steep one is behind the box's neighbours. */
function sideFacing({ x, y, width, height }: Box, point: Point): Point {
  const lean = clamp((point.y - y - height / 2) / height, -1, 1);
  return { x: point.x < x ? x : x + width, y: y + height / 2 + (lean * height) / 5 };
}

/** On the top or the bottom, where lines from further aside end further from the middle. */
function edgeFacing(box: Box, point: Point): Point {
  const middle = centreOf(box).x;
  const lean = Math.tanh((point.x - middle) / box.width);
  return { x: middle + lean * box.width * 0.45, y: point.y < box.y ? box.y : box.y + box.height };
}
