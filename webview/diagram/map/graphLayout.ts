/**
 * An open layer: the layers that it is linked to, then its linked nodes, then the rest in rows. It brings dagre with
 * it, so the page loads it on first use.
 */
import { append, groupBy } from '../../../src/base/collections';
import type { Size } from '../camera';
import { clamp, union } from '../geometry';
import type { Measure } from '../text';
import { layOutCluster, type Cluster } from './cluster';
import { DOT_PITCH, NODE_PADDING, type MapLayout, type PlacedNode } from './mapLayout';
import type { Scene, SceneEdge, SceneNode } from './scene';

/** The layout's time grows much faster than the number of lines, and more than this cannot be followed. */
export const MAX_LINES = 180;
const MAX_LINES_PER_NODE = 1.5;
/** So few are drawn whatever the number of nodes. */
const FEW_LINES = 16;
const NODE_HEIGHT = 38;
const MIN_NODE_WIDTH = 120;
const MAX_NODE_WIDTH = 210;
const MIN_WIDTH = 760;
const ASPECT_RATIO = 2.2;
const CAPTION_HEIGHT = 20;
const SECTION_GAP = 22;
const CLUSTER_GAP = 26;
const NODE_GAP = 8;

/** Rows wrap within `room`, so that only a cluster that is wider by itself runs off the side. */
export function layOutGraph(scene: Scene, measure: Measure, room = Infinity): MapLayout {
  const sized = sizeNodes(scene, measure);
  const outside = sized.filter(({ kind }) => kind === 'outside');
  const inside = sized.filter(({ kind }) => kind !== 'outside');
  const insideKeys = new Set(inside.map(({ key }) => key));
  const inner = scene.edges.filter(({ from, to }) => insideKeys.has(from) && insideKeys.has(to));
  const { drawn, clusterOf } = chooseEdges(
    inner,
    clamp(inside.length * MAX_LINES_PER_NODE, FEW_LINES, MAX_LINES),
  );

  const edgesByCluster = groupBy(drawn, ({ from }) => clusterOf(from));
  const nodesByCluster = groupBy(inside, ({ key }) => clusterOf(key));
  const clusters = [...edgesByCluster]
    .map(([cluster, edges]) => layOutCluster(nodesByCluster.get(cluster) ?? [], edges, measure))
    .sort((a, b) => b.height - a.height);
  const unlinked = inside.filter(({ key }) => !edgesByCluster.has(clusterOf(key)));
  const cellWidth = Math.max(0, ...unlinked.map(({ width }) => width));
  const cells = unlinked.map((node) => alone({ ...node, width: cellWidth }));

  const width = Math.min(room, widthFor([...clusters, ...cells]));
  const layout: MapLayout = {
    scene,
    nodes: [],
    lines: [],
    latentEdges: scene.edges.filter((edge) => !drawn.has(edge)),
    captions: [],
    bounds: { x: 0, y: 0, width: 0, height: 0 },
  };
  const here = scene.scope.part === undefined ? 'this layer' : 'this part';
  addSection(layout, 'Linked layers, as dots below', outside.map(alone), width, NODE_GAP);
  addSection(
    layout,
    `Linked within ${here} · ${inside.length - unlinked.length}`,
    clusters,
    width,
    CLUSTER_GAP,
  );
  const others = scene.kind === 'part' ? 'No links to other parts' : `No links within ${here}`;
  addSection(layout, `${others} · ${unlinked.length}`, cells, width, NODE_GAP);
  // The first node takes the focus, and should be one of the layer's own.
  layout.nodes.sort((a, b) => Number(a.kind === 'outside') - Number(b.kind === 'outside'));
  return layout;
}

function sizeNodes({ nodes, edges }: Scene, measure: Measure): PlacedNode[] {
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
      measure(node.title, node.kind === 'element' ? 'name' : 'title'),
      Math.max(measure(node.note, 'label'), 90) + outsideLayers.length * DOT_PITCH + 4,
    );
    const maxWidth = node.kind === 'element' ? MAX_NODE_WIDTH : Infinity;
    const width = clamp(Math.ceil(content) + 2 * NODE_PADDING + 1, MIN_NODE_WIDTH, maxWidth);
    return { ...node, x: 0, y: 0, width, height: NODE_HEIGHT, outsideLayers };
  });
}

/** First the edges that hold each cluster together, then others while there is room; marked and heavy ones lead. */
function chooseEdges(
  edges: SceneEdge[],
  limit: number,
): { drawn: Set<SceneEdge>; clusterOf: (key: string) => string } {
  const parents = new Map<string, string>();
  const clusterOf = (key: string): string => {
    const parent = parents.get(key);
    return parent === undefined ? key : clusterOf(parent);
  };
  const ranked = edges.toSorted((a, b) => Number(!a.mark) - Number(!b.mark) || b.weight - a.weight);
  const drawn = new Set<SceneEdge>();
  for (const edge of ranked) {
    const from = clusterOf(edge.from);
    const to = clusterOf(edge.to);
    if (from === to) continue;
    parents.set(from, to);
    drawn.add(edge);
  }
  for (const edge of ranked) if (drawn.size < limit) drawn.add(edge);
  return { drawn, clusterOf };
}

function alone(node: PlacedNode): Cluster {
  const { width, height } = node;
  return { width, height, placeAt: (origin) => ({ nodes: [{ ...node, ...origin }], lines: [] }) };
}

/** A width at which the whole has about the shape of a window. */
function widthFor(blocks: Size[]): number {
  const area = blocks.reduce(
    (sum, { width, height }) => sum + (width + CLUSTER_GAP) * (height + CLUSTER_GAP),
    0,
  );
  return Math.max(MIN_WIDTH, Math.sqrt(area * ASPECT_RATIO), ...blocks.map(({ width }) => width));
}

/** Puts each block as high as there is room for it, and then as far to the left. */
function addSection(layout: MapLayout, caption: string, blocks: Cluster[], width: number, gap: number): void {
  if (blocks.length === 0) return;
  const captionY = layout.bounds.height === 0 ? 0 : layout.bounds.height + SECTION_GAP;
  const top = captionY + CAPTION_HEIGHT;
  layout.captions.push({ text: caption, x: 1, y: top - 8 });
  const taken: { left: number; right: number; bottom: number }[] = [];
  for (const block of blocks) {
    const spots = [...new Set([0, ...taken.map(({ right }) => right)])]
      .filter((x) => x === 0 || x + block.width <= width)
      .map((x) => {
        const above = taken.filter(({ left, right }) => left < x + block.width + gap && x < right);
        return { x, y: Math.max(top, ...above.map(({ bottom }) => bottom)) };
      });
    const [origin = { x: 0, y: top }] = spots.sort((a, b) => a.y - b.y || a.x - b.x);
    const { nodes, lines } = block.placeAt(origin);
    layout.nodes.push(...nodes);
    layout.lines.push(...lines);
    layout.bounds = union(layout.bounds, { ...origin, width: block.width, height: block.height });
    taken.push({
      left: origin.x,
      right: origin.x + block.width + gap,
      bottom: origin.y + block.height + gap,
    });
  }
}
