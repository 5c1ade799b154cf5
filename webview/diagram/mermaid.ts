/** Exports the impact diagram as Mermaid. */
import { layerTitle, type DiagramView } from '../../src/protocol/diagram';
import { badgesOf, groupBadge } from './badges';
import { captionText } from './caption';
import type { Arrow, Item, Layout } from './layout';
import { flowchart, quote, subgraph, withMarks } from './mermaidText';

type NameOf = (key: string) => string;

/** The picture as it stands: the same columns, captions and folded groups. */
export function toMermaid({ items, captions, arrows }: Layout, mode: DiagramView['mode']): string {
  const names = new Map(items.map((item, index) => [item.key, `n${index}`]));
  const nameOf: NameOf = (key) => names.get(key) ?? '';
  const node = (item: Item) => `${nameOf(item.key)}[${quote(labelOf(item))}]`;
  const groupLines = (header: Item): string[] => {
    if (header.kind !== 'group') return [];
    if (header.group.folded) return [node(header)];
    const keys = new Set(header.group.rows.map((row) => row.key));
    const rows = items.filter((item) => keys.has(item.key));
    return subgraph(nameOf(header.key), layerTitle(header.group.layer), rows.map(node));
  };
  const columns = captions.flatMap((caption, index) =>
    subgraph(
      `column${index}`,
      captionText(caption, mode),
      items.filter((item) => item.step === caption.step).flatMap(groupLines),
    ),
  );
  return flowchart('LR', [
    ...items.filter((item) => item.kind === 'middle').map(node),
    ...columns,
    ...arrows.flatMap((arrow) => arrow.targets.map((target) => linkLine(arrow, target, nameOf))),
    'style n0 stroke-width:3px',
  ]);
}

/**
 * Mermaid puts a link's first end on the left, and has no head for that end alone. So every link is written from
 * left to right, and one that points left says so in its label.
 */
function linkLine(arrow: Arrow, target: Item, nameOf: NameOf): string {
  const { owner, head, indirect, staged } = arrow;
  const isOnLeft = arrow.edge < 0;
  const [left, right] = isOnLeft ? [owner, target.key] : [target.key, owner];
  const pointsRight = head === (isOnLeft ? 'inward' : 'outward');
  const pointsLeft = head !== 'none' && !pointsRight;
  // A longer line spans more ranks, which keeps its end beyond the columns that it passes.
  const length = 1 + arrow.lanes.filter((lane) => Math.abs(lane.step) > Math.abs(target.step)).length;
  const dotted = `-${'.'.repeat(length)}-${pointsRight ? '>' : ''}`;
  const solid = `-${'-'.repeat(length)}${pointsRight ? '>' : '-'}`;
  const label = withMarks(`${pointsLeft ? '← ' : ''}${labelTo(arrow, target)}`, staged ? [staged] : []);
  return `${nameOf(left)} ${indirect || staged ? dotted : solid}|${quote(label)}| ${nameOf(right)}`;
}

/** On screen one label counts the links to all of an arrow's targets. Here each target has a line of its own. */
function labelTo({ label, countedLabel, linkEnds, targets }: Arrow, target: Item): string {
  if (!countedLabel || targets.length === 1) return label;
  const keys = new Set(target.kind === 'group' ? target.group.rows.map((row) => row.key) : [target.key]);
  return countedLabel(linkEnds.filter((end) => keys.has(end)).length);
}

function labelOf(item: Item): string {
  if (item.kind !== 'group')
    return withMarks(
      item.node.name,
      badgesOf(item.node).map(({ text }) => text),
    );
  const { layer, rows } = item.group;
  const badge = groupBadge(rows.map(({ node }) => node));
  return withMarks(layerTitle(layer), [String(rows.length), ...(badge ? [badge.text] : [])]);
}
