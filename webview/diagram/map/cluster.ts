/** Lays out one set of linked nodes with dagre. */
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import type { Size } from '../camera';
import type { Point } from '../geometry';
import { shorten, type Measure } from '../text';
import { routeAcross, routeDown } from './clusterRoute';
import { arrowHead, boxAround, LABEL_HEIGHT, thicknessOf, type Line, type PlacedNode } from './mapLayout';
import type { SceneEdge } from './scene';

export interface Cluster extends Size {
  /** Gives the nodes and lines with the cluster's top left corner at `origin`. */
  placeAt(origin: Point): { nodes: PlacedNode[]; lines: Line[] };
}

/** Left to right, or top to bottom. */
export type Direction = 'LR' | 'TB';

const SPACING = {
  LR: { nodesep: 8, edgesep: 4, ranksep: 30 },
  TB: { nodesep: 10, edgesep: 4, ranksep: 38 },
};
const ROUTES = { LR: routeAcross, TB: routeDown };
const MAX_LABEL_WIDTH = 110;
const MAX_THICKNESS = 5;

export function layOutCluster(
  nodes: PlacedNode[],
  edges: SceneEdge[],
  measure: Measure,
  direction: Direction,
): Cluster {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: direction, ...SPACING[direction] });
  // Numbers, because dagre keeps its nodes in plain objects and a key is the model's text.
  const names = new Map(nodes.map(({ key }, index) => [key, String(index)]));
  const nameOf = (key: string) => names.get(key) ?? '';
  for (const { key, width, height } of nodes) graph.setNode(nameOf(key), { width, height });
  const labelled = edges.map((edge) => {
    const text = shorten(edge.label, MAX_LABEL_WIDTH, (part) => measure(part, 'label'));
    const width = measure(text, 'label') + 6;
    graph.setEdge(nameOf(edge.from), nameOf(edge.to), { width, height: LABEL_HEIGHT, labelpos: 'c' });
    return { edge, text, width };
  });
  layout(graph);

  const heaviest = Math.max(...edges.map(({ weight }) => weight));
  const { width = 0, height = 0 } = graph.graph();
  return {
    width,
    height,
    placeAt(origin) {
      const moved = ({ x = 0, y = 0 }: Partial<Point>) => ({ x: x + origin.x, y: y + origin.y });
      const placed = new Map(
        nodes.map((node) => {
          const box = boxAround(moved(graph.node(nameOf(node.key))), node.width, node.height);
          return [node.key, { ...node, ...box }];
        }),
      );
      const lines = labelled.map(({ edge, text, width: textWidth }): Line => {
        const route = graph.edge(nameOf(edge.from), nameOf(edge.to));
        const between = (route.points ?? []).slice(1, -1).map(moved);
        const [start, end] = [edge.from, edge.to].map((key) => placed.get(key)) as [PlacedNode, PlacedNode];
        const labelCentre = moved(route);
        const { path, tip, before } = ROUTES[direction](
          start,
          between.length > 0 ? between : [labelCentre],
          end,
        );
        const thickness = thicknessOf(edge.weight, heaviest, MAX_THICKNESS);
        return {
          ...edge,
          path,
          head: arrowHead(before, tip, 6 + thickness),
          thickness,
          text,
          textBox: boxAround(labelCentre, textWidth, LABEL_HEIGHT),
        };
      });
      return { nodes: [...placed.values()].sort((a, b) => a.x + a.y - b.x - b.y), lines };
    },
  };
}
