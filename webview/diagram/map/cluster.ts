/** Lays out one set of linked nodes with dagre. */
import { Graph, layout, type EdgeLabel, type GraphLabel, type NodeLabel } from '@dagrejs/dagre';
import { at } from '../../../src/base/collections';
import type { Size } from '../camera';
import { clamp, curveThrough, type Point } from '../geometry';
import { shorten, type Measure } from '../text';
import { arrowHead, boxAround, LABEL_HEIGHT, thicknessOf, type Line, type PlacedNode } from './mapLayout';
import type { SceneEdge } from './scene';

export interface Cluster extends Size {
  /** Gives the nodes and lines with the cluster's top left corner at `origin`. */
  placeAt(origin: Point): { nodes: PlacedNode[]; lines: Line[] };
}

const MAX_LABEL_WIDTH = 110;
const MAX_THICKNESS = 5;

export function layOutCluster(nodes: PlacedNode[], edges: SceneEdge[], measure: Measure): Cluster {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({ rankdir: 'LR', nodesep: 8, edgesep: 4, ranksep: 44 });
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
        const points = [
          sideFacing(start, between[0] ?? labelCentre),
          ...between,
          sideFacing(end, between.at(-1) ?? labelCentre),
        ];
        const tip = at(points, points.length - 1);
        const thickness = thicknessOf(edge.weight, heaviest, MAX_THICKNESS);
        const before = { x: tip.x + (tip.x > end.x ? 1 : -1), y: tip.y };
        return {
          ...edge,
          path: curveThrough(points),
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

/** dagre ends a line wherever it meets the box, which for a steep one is behind the box's neighbours. */
function sideFacing({ x, y, width, height }: PlacedNode, point: Point): Point {
  const lean = clamp((point.y - y - height / 2) / height, -1, 1);
  return { x: point.x < x ? x : x + width, y: y + height / 2 + (lean * height) / 5 };
}
