/** A scene with places, as both of the map's layouts give it. */
import { centreOf, type Box, type Point } from '../geometry';
import type { Scene, SceneEdge, SceneNode } from './scene';

export type PlacedNode = SceneNode &
  Box & {
    /** The layers of the `outside` nodes that it is linked to. */
    outsideLayers: string[];
    /** The title as it is wrapped in a narrow box. */
    titleLines?: string[];
  };

export interface Line extends SceneEdge {
  /** The layer whose colour it has. */
  layer?: string;
  path: string;
  head?: string;
  thickness: number;
  /** The label as it is drawn. */
  text: string;
  textBox: Box;
}

export interface MapLayout {
  scene: Scene;
  nodes: PlacedNode[];
  lines: Line[];
  /** Edges that are drawn only for the node under the pointer or the focus. */
  latentEdges: SceneEdge[];
  /** The lines are too close for their labels, which show only for the node under the pointer or the focus. */
  areLabelsLatent?: boolean;
  captions: (Point & { text: string; anchor?: 'end' })[];
  bounds: Box;
}

export const NODE_PADDING = 9;
export const DOT_PITCH = 9;
export const TITLE_LINE_HEIGHT = 14;
export const LABEL_HEIGHT = 14;

/** By the square root, so that a single link still shows beside hundreds. */
export function thicknessOf(weight: number, heaviest: number, max: number): number {
  return 1 + (max - 1) * Math.sqrt((weight - 1) / Math.max(heaviest - 1, 12));
}

export function boxAround({ x, y }: Point, width: number, height: number): Box {
  return { x: x - width / 2, y: y - height / 2, width, height };
}

export function arrowHead(from: Point, tip: Point, size: number): string {
  const length = Math.hypot(tip.x - from.x, tip.y - from.y) || 1;
  const dx = ((tip.x - from.x) / length) * size;
  const dy = ((tip.y - from.y) / length) * size;
  return `M${tip.x} ${tip.y}l${-dx - dy / 2} ${-dy + dx / 2}l${dy} ${-dx}z`;
}

const DIRECTIONS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** The node that a key leads to. An arrow takes the nearest in its direction, and prefers one straight ahead. */
export function nextNode({ nodes }: MapLayout, from: PlacedNode, key: string): PlacedNode | undefined {
  if (key === 'Home') return nodes[0];
  if (key === 'PageDown') return nodes[nodes.indexOf(from) + 1];
  if (key === 'PageUp') return nodes[nodes.indexOf(from) - 1];
  const direction = DIRECTIONS[key];
  if (!direction) return undefined;
  const start = centreOf(from);
  const candidates = nodes.flatMap((node) => {
    const { x, y } = centreOf(node);
    const ahead = (x - start.x) * direction.x + (y - start.y) * direction.y;
    const aside = Math.abs((x - start.x) * direction.y) + Math.abs((y - start.y) * direction.x);
    const clearance = direction.x === 0 ? from.height / 2 : from.width / 2;
    return ahead > clearance ? [{ node, distance: ahead + 2 * aside }] : [];
  });
  return candidates.sort((a, b) => a.distance - b.distance)[0]?.node;
}
