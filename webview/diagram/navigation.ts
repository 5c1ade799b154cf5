/** Moving through a layout: by arrow key, and along the arrows. */
import type { Arrow, Item, Layout } from './layout';

/** The item that an arrow key leads to: the next in the column, or the nearest in the next column. */
export function neighbour(layout: Layout, from: Item, key: string): Item | undefined {
  const column = layout.items.filter((item) => item.step === from.step);
  if (key === 'ArrowUp') return column[column.indexOf(from) - 1];
  if (key === 'ArrowDown') return column[column.indexOf(from) + 1];
  if (key === 'Home') return layout.items[0];
  if (key !== 'ArrowLeft' && key !== 'ArrowRight') return undefined;
  const side = key === 'ArrowLeft' ? -1 : 1;
  const verticalDistance = (item: Item) => Math.abs(item.y + item.height / 2 - from.y - from.height / 2);
  return layout.items
    .filter((item) => Math.sign(item.step - from.step) === side)
    .sort((a, b) => side * (a.step - b.step) || verticalDistance(a) - verticalDistance(b))[0];
}

/** The arrows from an item all the way to the middle. */
export function pathToMiddle(layout: Layout, from: Item): Arrow[] {
  const reached = new Set([from.key]);
  const path: Arrow[] = [];
  // Arrows are listed nearest first, so going backwards meets each one after all that lead to it.
  for (const arrow of layout.arrows.toReversed()) {
    if (!reached.has(arrow.owner)) continue;
    path.push(arrow);
    for (const target of arrow.targets) reached.add(target.key);
  }
  return path;
}
