/** How large the boxes of an open layer are. */
import { append } from '../../../src/base/collections';
import { clamp } from '../geometry';
import type { Measure } from '../text';
import { DOT_PITCH, NODE_PADDING, TITLE_LINE_HEIGHT, type PlacedNode } from './mapLayout';
import type { Scene, SceneNode } from './scene';

const NODE_HEIGHT = 38;
const MIN_NODE_WIDTH = 120;
const MAX_NODE_WIDTH = 210;
/** The room that an overlay's longest label takes. */
const BADGE_WIDTH = 90;
/** For a group's "12 of 150", beside its title. */
const SHARE_WIDTH = 66;

export function sizeNodes({ nodes, edges }: Scene, measure: Measure): PlacedNode[] {
  const linked = new Map<string, string[]>();
  for (const { from, to } of edges) {
    append(linked, from, to);
    append(linked, to, from);
  }
  const outside = nodes.filter(({ kind }) => kind === 'outside');
  return nodes.map((node: SceneNode) => {
    const outsideLayers = outside
      .filter(({ key }) => linked.get(node.key)?.includes(key))
      .map(({ layer }) => layer);
    const content = Math.max(
      measure(node.title, node.kind === 'element' ? 'name' : 'title') +
        (node.kind === 'part' ? SHARE_WIDTH : 0),
      Math.max(measure(node.note, 'label'), BADGE_WIDTH) + outsideLayers.length * DOT_PITCH + 4,
    );
    const maxWidth = node.kind === 'element' ? MAX_NODE_WIDTH : Infinity;
    const width = clamp(Math.ceil(content) + 2 * NODE_PADDING + 1, MIN_NODE_WIDTH, maxWidth);
    return { ...node, x: 0, y: 0, width, height: NODE_HEIGHT, outsideLayers };
  });
}

/** An element's box with its name on two lines, if that makes it narrower. Its type may be cut short. */
export function narrowed(node: PlacedNode, measure: Measure): PlacedNode {
  if (node.kind !== 'element') return node;
  const widthFor = (lines: string[]) => {
    const second = BADGE_WIDTH + node.outsideLayers.length * DOT_PITCH;
    const content = Math.max(second, ...lines.map((line) => measure(line, 'name')));
    return Math.min(Math.ceil(content) + 2 * NODE_PADDING + 1, MAX_NODE_WIDTH);
  };
  const words = node.title.split(' ');
  const splits = words
    .slice(1)
    .map((_, index) => [words.slice(0, index + 1).join(' '), words.slice(index + 1).join(' ')]);
  const [titleLines = [node.title]] = [[node.title], ...splits.toReversed()].sort(
    (a, b) => widthFor(a) - widthFor(b),
  );
  const height = node.height + (titleLines.length - 1) * TITLE_LINE_HEIGHT;
  return { ...node, titleLines, width: widthFor(titleLines), height };
}
