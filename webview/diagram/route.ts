/** The way from an arrow's bend to one of its targets. */
import type { Point } from './geometry';
import type { Arrow, Item } from './layout';

/** Points from which the line curves to the next. It takes the lanes round the columns that lie between. */
export function routeTo({ bend, y, lanes }: Arrow, target: Item): Point[] {
  const passed = lanes.filter((lane) => Math.abs(lane.step) > Math.abs(target.step));
  return [
    { x: bend, y },
    ...passed.flatMap((lane) => [
      { x: lane.outerX, y: lane.y },
      { x: lane.innerX, y: lane.y },
    ]),
    { x: bend < 0 ? target.x : target.x + target.width, y: target.y + target.height / 2 },
  ];
}
