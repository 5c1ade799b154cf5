/**
 * An open layer: the layers that it is linked to, then its linked nodes, then the rest in rows. It brings dagre with
 * it, so the page loads it on first use.
 */
import { append, groupBy } from '../../../src/base/collections';
import { count } from '../../../src/base/text';
import type { Size } from '../camera';
import { clamp } from '../geometry';
import type { Measure } from '../text';
import { bestArrangement, type Section } from './arrangement';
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
/** For a group's "12 of 150", beside its title. */
const SHARE_WIDTH = 66;
/** A cluster of more nodes fits no window either way, so it is not worth the time of a second layout. */
const MAX_TURNED_NODES = 60;
const CLUSTER_GAP = 26;
const NODE_GAP = 8;

/** The clusters run across or down, whichever shows more in a `view` of that size. */
export function layOutGraph(scene: Scene, measure: Measure, view: Size): MapLayout {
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
  const clusters = [...edgesByCluster].map(([cluster, edges]) => {
    const nodes = nodesByCluster.get(cluster) ?? [];
    const across = layOutCluster(nodes, edges, measure, 'LR');
    const down = nodes.length > MAX_TURNED_NODES ? across : layOutCluster(nodes, edges, measure, 'TB');
    return { across, down, size: nodes.length };
  });
  const largest = Math.max(0, ...clusters.map(({ size }) => size));
  const choices = [
    clusters.map(({ across }) => across),
    clusters.map(({ across, down, size }) => (size === largest ? down : across)),
    clusters.map(({ down }) => down),
  ];
  const unlinked = inside.filter(({ key }) => !edgesByCluster.has(clusterOf(key)));
  const cellWidth = Math.max(0, ...unlinked.map(({ width }) => width));
  const cells = unlinked.map((node) => alone({ ...node, width: cellWidth }));

  const here = scene.scope.part === undefined ? 'this layer' : 'this part';
  const noun = scene.kind === 'part' ? 'part' : 'element';
  const lack = scene.kind === 'part' ? 'no links to other parts' : `no links within ${here}`;
  const sectionsWith = (linked: Cluster[]): Section[] => [
    { caption: 'Linked layers, as dots below', blocks: outside.map(alone), gap: NODE_GAP },
    {
      caption: `${count(inside.length - unlinked.length, noun)} linked within ${here}`,
      blocks: linked.toSorted((a, b) => b.height - a.height),
      gap: CLUSTER_GAP,
    },
    { caption: `${count(unlinked.length, noun)} with ${lack}`, blocks: cells, gap: NODE_GAP },
  ];
  const arrangement = bestArrangement(choices.map(sectionsWith), view);
  // The first node takes the focus, and should be one of the layer's own.
  arrangement.nodes.sort((a, b) => Number(a.kind === 'outside') - Number(b.kind === 'outside'));
  return { ...arrangement, scene, latentEdges: scene.edges.filter((edge) => !drawn.has(edge)) };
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
      measure(node.title, node.kind === 'element' ? 'name' : 'title') +
        (node.kind === 'part' ? SHARE_WIDTH : 0),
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
