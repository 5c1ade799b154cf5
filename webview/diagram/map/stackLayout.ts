/**
 * The layers as a stack, in the model's order. Links down the stack arc to the right and links up it to the left.
 * An arc is as wide as the layers that it spans, so that no two labels share a place.
 */
import { at } from '../../../src/base/collections';
import { clamp, union } from '../geometry';
import type { Measure } from '../text';
import {
  boxAround,
  LABEL_HEIGHT,
  thicknessOf,
  type Line,
  type MapLayout,
  type PlacedNode,
} from './mapLayout';
import type { Scene } from './scene';

const WIDTH = 250;
/** With less room than this, the boxes narrow and the arcs close up. */
const COMPACT_ROOM = 600;
const COMPACT_WIDTH = 150;
const MIN_ARC_PITCH = 6;
const HEIGHT = 42;
const PITCH = 52;
const MAX_THICKNESS = 8;
const CAPTION_HEIGHT = 22;
const CAPTION_GAP = 12;

export function layOutStack(scene: Scene, measure: Measure, room = Infinity): MapLayout {
  const isCompact = room < COMPACT_ROOM;
  const width = isCompact ? COMPACT_WIDTH : WIDTH;
  const nodes = scene.nodes.map((node, index): PlacedNode => ({
    ...node,
    x: -width / 2,
    y: index * PITCH,
    width,
    height: HEIGHT,
    outsideLayers: [],
  }));
  const ranks = new Map(nodes.map(({ key }, index) => [key, index]));
  const heaviest = Math.max(1, ...scene.edges.map(({ weight }) => weight));
  const widestLabel = Math.max(0, ...scene.edges.map(({ label }) => measure(`↓${label}`, 'label')));
  const spans = scene.edges.map(({ from, to }) => (ranks.get(to) ?? 0) - (ranks.get(from) ?? 0));
  const arcsAcross = Math.max(0, ...spans) - Math.min(0, ...spans) + 1;
  const roomyPitch = Math.max(30, widestLabel / 2 + 8);
  const fittedPitch = (room - width - widestLabel) / arcsAcross;
  const arcPitch = isCompact ? clamp(fittedPitch, MIN_ARC_PITCH, roomyPitch) : roomyPitch;

  const lines = scene.edges
    .toSorted((a, b) => a.weight - b.weight)
    .map((edge): Line => {
      const from = at(nodes, ranks.get(edge.from) ?? 0);
      const to = at(nodes, ranks.get(edge.to) ?? 0);
      const side = Math.sign(to.y - from.y);
      const span = Math.abs(to.y - from.y) / PITCH;
      // Longer arcs end nearer the middle of a box, so that those of one layer nest and do not cross.
      const offset = side * (HEIGHT / 2 - 4) * (1 - span / nodes.length);
      const startY = from.y + HEIGHT / 2 + offset;
      const endY = to.y + HEIGHT / 2 - offset;
      const x = (side * width) / 2;
      const reach = (span + 0.3) * arcPitch;
      const text = `${side > 0 ? '↓' : '↑'}${edge.label}`;
      const textWidth = measure(text, 'label') + 6;
      const apex = { x: x + side * Math.max(reach, textWidth / 2), y: (startY + endY) / 2 };
      return {
        ...edge,
        layer: from.layer,
        path: `M${x} ${startY}A${reach} ${Math.abs(endY - startY) / 2} 0 0 1 ${x} ${endY}`,
        thickness: thicknessOf(edge.weight, heaviest, MAX_THICKNESS),
        text,
        textBox: boxAround(apex, textWidth, LABEL_HEIGHT),
      };
    });

  const sides = new Set(lines.map(({ textBox }) => Math.sign(textBox.x)));
  const captionX = width / 2 + CAPTION_GAP;
  const captions: MapLayout['captions'] = [];
  if (sides.has(-1))
    captions.push({
      text: isCompact ? '↑ Up' : '↑ Links to a layer above',
      x: -captionX,
      y: -8,
      anchor: 'end',
    });
  if (sides.has(1))
    captions.push({ text: isCompact ? '↓ Down' : '↓ Links to a layer below', x: captionX, y: -8 });
  const extentOf = (anchor: 'end' | undefined) => {
    const caption = captions.find((each) => each.anchor === anchor);
    return caption ? captionX + measure(caption.text, 'label') : width / 2;
  };
  const stack = {
    x: -extentOf('end'),
    y: -CAPTION_HEIGHT,
    width: extentOf('end') + extentOf(undefined),
    height: CAPTION_HEIGHT + nodes.length * PITCH,
  };
  const bounds = lines.reduce((box, { textBox }) => union(box, textBox), stack);
  return { scene, nodes, lines, latentEdges: [], captions, bounds, areLabelsLatent: arcPitch < roomyPitch };
}
