/**
 * An open layer: the layers that it is linked to, then its linked nodes, then the rest in rows. It brings dagre with
 * it, so the page loads it on first use.
 */
import { groupBy } from '../../../src/base/collections';
import { count } from '../../../src/base/text';
import { fit, type Size } from '../camera';
import { clamp } from '../geometry';
import type { Measure } from '../text';
import { bestArrangement, type Section } from './arrangement';
import { layOutCluster, type Cluster } from './cluster';
import { type MapLayout, type PlacedNode } from './mapLayout';
import { narrowed, sizeNodes } from './nodeSize';
import type { Scene, SceneEdge } from './scene';

/** The layout's time grows much faster than the number of lines, and more than this cannot be followed. */
export const MAX_LINES = 180;
const MAX_LINES_PER_NODE = 1.5;
/** So few are drawn whatever the number of nodes. */
const FEW_LINES = 16;
/** More nodes fit no window however they lie, so they are not worth the time of another layout. */
const MAX_TRIED_NODES = 60;
/** Below this, narrower boxes are tried too. */
const COMFORTABLE_SCALE = 0.8;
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
  const clusters = [...edgesByCluster].map(([cluster, edges]) => ({
    nodes: nodesByCluster.get(cluster) ?? [],
    edges,
  }));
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
  const choices = directionChoices(clusters, measure);
  let arrangement = bestArrangement(choices.map(sectionsWith), view);
  if (inside.length <= MAX_TRIED_NODES && fit(arrangement.bounds, view).scale < COMFORTABLE_SCALE) {
    const narrow = clusters.map(({ nodes, edges }) => ({
      nodes: nodes.map((node) => narrowed(node, measure)),
      edges,
    }));
    arrangement = bestArrangement([...choices, ...directionChoices(narrow, measure)].map(sectionsWith), view);
  }
  // The first node takes the focus, and should be one of the layer's own.
  arrangement.nodes.sort((a, b) => Number(a.kind === 'outside') - Number(b.kind === 'outside'));
  return { ...arrangement, scene, latentEdges: scene.edges.filter((edge) => !drawn.has(edge)) };
}

/** All the clusters running across, the largest running down, and all running down. */
function directionChoices(
  clusters: { nodes: PlacedNode[]; edges: SceneEdge[] }[],
  measure: Measure,
): Cluster[][] {
  const laidOut = clusters.map(({ nodes, edges }) => {
    const across = layOutCluster(nodes, edges, measure, 'LR');
    const down = nodes.length > MAX_TRIED_NODES ? across : layOutCluster(nodes, edges, measure, 'TB');
    return { across, down, size: nodes.length };
  });
  const largest = Math.max(0, ...laidOut.map(({ size }) => size));
  return [
    laidOut.map(({ across }) => across),
    laidOut.map(({ across, down, size }) => (size === largest ? down : across)),
    laidOut.map(({ down }) => down),
  ];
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
