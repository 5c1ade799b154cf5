/** The wording that all queries share. Model text is untrusted, and may be of any length. */
import { groupBy } from '../../base/collections';
import { clip, indent } from '../../base/text';
import { layerRank } from '../../model/layers';
import type { Link, Place } from '../../model/types';
import type { ElementRef } from '../../protocol/element';

export function stagedMark({ staged }: Pick<ElementRef, 'staged'>): string {
  return staged ? ` [staged: ${staged}]` : '';
}

export function elementText(element: ElementRef): string {
  return `${clip(element.id)} "${clip(element.name, 120)}"${stagedMark(element)}`;
}

export function linkText(
  link: Pick<Link, 'source' | 'predicate' | 'target' | 'staged' | 'dangling'>,
): string {
  const marks = (link.staged ? ` [staged link: ${link.staged}]` : '') + (link.dangling ? ' [dangling]' : '');
  return `${clip(link.source)} --${clip(link.predicate, 80)}--> ${clip(link.target)}${marks}`;
}

export function placeText({ file, line }: Place): string {
  return `${clip(file)}:${line}`;
}

/** A heading for each layer, top to bottom, with its items' lines indented under it. */
export function byLayer<Item extends { layer: string }>(
  items: readonly Item[],
  linesOf: (item: Item) => string | string[],
): string[] {
  return [...groupBy(items, (item) => item.layer)]
    .sort(([a], [b]) => layerRank(a) - layerRank(b))
    .flatMap(([layer, group]) => [`${clip(layer, 80)}:`, ...indent(group.flatMap(linesOf))]);
}
