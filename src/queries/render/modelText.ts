/** The wording that all queries share. Model text is untrusted, and may be of any length. */
import { groupBy } from '../../base/collections';
import { clip, indent } from '../../base/text';
import { layerRank } from '../../model/layers';
import type { AcceptedGap, Link, Place } from '../../model/types';
import { SOURCE_STATE_LABELS, type ElementRef } from '../../protocol/element';

export function stagedMark({ staged }: Pick<ElementRef, 'staged'>): string {
  return staged ? ` [staged: ${staged}]` : '';
}

export function sourceMark({ sourceState }: Pick<ElementRef, 'sourceState'>): string {
  return sourceState ? ` [${SOURCE_STATE_LABELS[sourceState]}]` : '';
}

/** The marks of the element at one end of a link, to follow the link's text. */
export function endMarks(
  element: Pick<ElementRef, 'staged' | 'sourceState'>,
  end: 'source' | 'target',
): string {
  // The word "source" would be taken for the link's source.
  const marks = stagedMark(element) + sourceMark(element).replace('[source ', '[');
  return marks === '' ? '' : ` (${end}${marks})`;
}

export function elementText(element: ElementRef): string {
  return `${clip(element.id)} "${clip(element.name, 120)}"${stagedMark(element)}${sourceMark(element)}`;
}

export function linkText(
  link: Pick<Link, 'source' | 'predicate' | 'target' | 'staged' | 'dangling'> & Partial<Link>,
): string {
  const marks =
    (link.staged ? ` [staged link: ${link.staged}]` : '') +
    (link.dangling ? ' [dangling]' : '') +
    (link.external ? ' [in another model]' : '');
  const evidence = link.via === 'code' ? ` [seen in code: ${clip(link.file ?? '')}:${link.line}]` : '';
  return `${clip(link.source)} --${clip(link.predicate, 80)}--> ${clip(link.target)}${marks}${evidence}`;
}

export function acceptedGapText({ direction, predicate, otherType, reason }: AcceptedGap): string {
  const link = `${clip(predicate, 80)} ${direction === 'outgoing' ? 'to' : 'from'} ${clip(otherType, 80)}`;
  return `accepted gap (${link}): ${clip(reason) || 'no reason given'}`;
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
