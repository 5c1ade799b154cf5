/**
 * Places the columns on either side of the middle element. Each arrow starts as a straight stretch beside its
 * own row and carries its label there, so that no two labels can overlap however many links there are.
 */
import { layerTitle, type DiagramNode } from '../../src/protocol/diagram';
import { badgesOf } from './badges';
import {
  ARROW_PITCH,
  columnHeight,
  GROUP_GAP,
  groupHeight,
  HEADER_HEIGHT,
  nodeKey,
  rowHeight,
  type Bundle,
  type Column,
  type Group,
  type DiagramRow,
} from './columns';
import { clamp, union, type Box } from './geometry';
import { wrap, type Measure } from './text';

/** Something that can take the focus. A `group` is its header or, when folded, the whole of it. */
export type Item = Box & { key: string; step: number } & (
    | { kind: 'middle'; node: DiagramNode; lines: string[] }
    | { kind: 'row'; node: DiagramNode }
    | { kind: 'group'; group: Group }
  );

export interface Arrow extends Bundle {
  /** The item that it starts beside. */
  owner: string;
  y: number;
  /** The straight stretch runs from the owner's edge to the bend. */
  edge: number;
  bend: number;
  /** The items that it curves on to. */
  targets: Item[];
  /** The ways round the columns between it and its furthest target, outermost first. */
  lanes: Lane[];
}

/** A level stretch above or below a column and its labels. A line behind the column would seem to end at a row. */
export interface Lane {
  step: number;
  outerX: number;
  innerX: number;
  y: number;
}

export interface Caption {
  step: number;
  /** The elements that are drawn, of the `total` at this step. */
  count: number;
  total: number;
  x: number;
  y: number;
}

export interface Layout {
  items: Item[];
  frames: (Box & { group: Group })[];
  arrows: Arrow[];
  captions: Caption[];
  /** The lanes above and below each column, nearest first. */
  bypasses: { above: Lane; below: Lane }[];
  bounds: Box;
}

export const PADDING = 10;
export const MIDDLE_LINE = 18;
/** The room between a name and its badges. */
const BADGE_GAP = 10;
export const BADGE_LINE = 16;
/** The room on an arrow's straight stretch that its label cannot have. */
export const LABEL_MARGIN = 22;
const MIDDLE_WIDTH = 168;
const MIN_COLUMN_WIDTH = 130;
const MAX_NAMES_WIDTH = 230;
const CAPTION_HEIGHT = 26;
const LANE_GAP = 12;

export function layOut(middle: DiagramNode, columns: Column[], measure: Measure): Layout {
  const lines = wrap(middle.name, MIDDLE_WIDTH - 2 * PADDING, 4, (text) => measure(text, 'title'));
  const height = lines.length * MIDDLE_LINE + badgesOf(middle).length * BADGE_LINE + 48;
  const box = { x: -MIDDLE_WIDTH / 2, y: -height / 2, width: MIDDLE_WIDTH, height };
  const first: Item = { ...box, kind: 'middle', key: nodeKey(0, middle.id), step: 0, node: middle, lines };
  const layout: Layout = { items: [first], frames: [], arrows: [], captions: [], bypasses: [], bounds: box };
  /** The item that stands for each node: its row, or its folded group. */
  const anchors = new Map<string, Item>([[first.key, first]]);
  for (const column of columns) placeColumn(column, layout, anchors, measure);
  return layout;
}

function placeColumn(column: Column, layout: Layout, anchors: Map<string, Item>, measure: Measure): void {
  const { step, groups, total } = column;
  const side = Math.sign(step);
  const height = columnHeight(column);
  const badgeWidths = groups.flatMap(({ rows }) => rows.map(({ node }) => badgeWidth(node, measure)));
  const maxWidth = MAX_NAMES_WIDTH + widest(badgeWidths);
  const width = clamp(
    widest(groups.map((group) => contentWidth(group, measure))),
    MIN_COLUMN_WIDTH,
    maxWidth,
  );
  const labels = groups.flatMap(shownBundles).map((bundle) => measure(bundle.label, 'label'));
  const straight = clamp(widest(labels) + LABEL_MARGIN, 48, 150);
  const { bounds } = layout;
  const start = side < 0 ? bounds.x : bounds.x + bounds.width;
  const bend = start + side * (Math.abs(step) === 1 ? clamp(height / 9, 20, 56) : clamp(height / 9, 36, 90));
  const edge = bend + side * straight;
  const x = side < 0 ? edge - width : edge;

  const add = (item: Item, bundles: Bundle[], rows: DiagramRow[]) => {
    layout.items.push(item);
    for (const row of rows) anchors.set(row.key, item);
    bundles
      .toSorted((a, b) => meanTargetY([a], anchors) - meanTargetY([b], anchors))
      .forEach((bundle, index) => {
        const y = item.y + item.height / 2 + (index - (bundles.length - 1) / 2) * ARROW_PITCH;
        const targets = [...new Set(bundle.ends.flatMap((end) => anchors.get(end) ?? []))];
        const lanes = lanesTo(targets, layout, side, y);
        layout.arrows.push({ ...bundle, owner: item.key, y, edge, bend, targets, lanes });
        for (const lane of lanes) layout.bounds = union(layout.bounds, { x, y: lane.y, width, height: 0 });
      });
  };

  let top = -height / 2;
  for (const group of groups) {
    const frame = { x, y: top, width, height: groupHeight(group) };
    const header = { ...frame, kind: 'group', key: group.key, step, group } as const;
    layout.frames.push({ ...frame, group });
    top += frame.height + GROUP_GAP;
    if (group.folded) {
      add(header, group.bundles, group.rows);
      continue;
    }
    add({ ...header, height: HEADER_HEIGHT }, [], []);
    let y = frame.y + HEADER_HEIGHT;
    for (const row of orderRows(group.rows, anchors)) {
      const { key, node, bundles } = row;
      add({ kind: 'row', key, step, node, x, y, width, height: rowHeight(row) }, bundles, [row]);
      y += rowHeight(row);
    }
  }
  const count = groups.reduce((sum, group) => sum + group.rows.length, 0);
  layout.captions.push({ step, count, total, x, y: -height / 2 - 9 });
  const lane = { step, outerX: edge + side * (width + LANE_GAP), innerX: bend };
  layout.bypasses.push({
    above: { ...lane, y: -height / 2 - CAPTION_HEIGHT - LANE_GAP / 2 },
    below: { ...lane, y: height / 2 + LANE_GAP },
  });
  layout.bounds = union(layout.bounds, {
    x,
    y: -height / 2 - CAPTION_HEIGHT,
    width,
    height: height + CAPTION_HEIGHT,
  });
}

/** For an arrow of the column that is being placed, at height `y` on one side of the middle. */
function lanesTo(targets: Item[], { bypasses }: Layout, side: number, y: number): Lane[] {
  const furthest = Math.min(...targets.map(({ step }) => Math.abs(step)));
  return bypasses
    .map(({ above, below }) => (y < 0 ? above : below))
    .filter(({ step }) => side * step > furthest)
    .reverse();
}

/** Rows in the order of what they lead to, which keeps arrows from crossing, and then by name. */
function orderRows(rows: DiagramRow[], anchors: Map<string, Item>): DiagramRow[] {
  return rows
    .map((row) => ({ row, y: meanTargetY(row.bundles, anchors) }))
    .sort((a, b) => a.y - b.y || a.row.node.name.localeCompare(b.row.node.name))
    .map(({ row }) => row);
}

/** The mean height of what some arrows lead to. */
function meanTargetY(bundles: Bundle[], anchors: Map<string, Item>): number {
  const heights = bundles.flatMap((bundle) => bundle.ends.map((end) => anchors.get(end)?.y ?? 0));
  return Math.round(heights.reduce((sum, y) => sum + y, 0) / Math.max(1, heights.length));
}

function shownBundles(group: Group): Bundle[] {
  return group.folded ? group.bundles : group.rows.flatMap((row) => row.bundles);
}

function contentWidth(group: Group, measure: Measure): number {
  const header = measure(`${layerTitle(group.layer)} ${group.rows.length}`, 'title') + 20;
  const rows = group.folded
    ? [150]
    : group.rows.map(({ node }) => measure(node.name, 'name') + badgeWidth(node, measure));
  return widest([header, ...rows]) + 2 * PADDING + 1;
}

/** The room that a row's badges take from its name. */
export function badgeWidth(node: DiagramNode, measure: Measure): number {
  return badgesOf(node).reduce((sum, { text }) => sum + measure(text, 'badge') + BADGE_GAP, 0);
}

const widest = (widths: number[]) => Math.ceil(widths.reduce((max, width) => Math.max(max, width), 0));
