/** Packs an open layer's blocks under their captions, in the way that suits the view best. */
import { at } from '../../../src/base/collections';
import { fit, fitLegibly, legibleWidth, MIN_LEGIBLE_SCALE, onScreen, type Size } from '../camera';
import { union } from '../geometry';
import type { Cluster } from './cluster';
import type { MapLayout } from './mapLayout';

export interface Section {
  caption: string;
  blocks: Cluster[];
  gap: number;
}

type Arrangement = Pick<MapLayout, 'nodes' | 'lines' | 'captions' | 'bounds'>;

const CAPTION_HEIGHT = 20;
const SECTION_GAP = 22;
/** Rows are tried at the width that the view has at each of these scales. */
const TRIED_SCALES = [0.8, 0.9, 1, 0.72, MIN_LEGIBLE_SCALE + 0.001];

/** The one that shows whole and largest, or else that shows the most boxes. Of equals, the first is kept. */
export function bestArrangement(choices: Section[][], view: Size): Arrangement {
  const widths = TRIED_SCALES.map((scale) => legibleWidth(view.width, scale));
  const scored = choices
    .flatMap((sections) => widths.map((width) => ({ width, arrangement: arrange(sections, width) })))
    // Rows are wider than a cropped view only for the sake of showing everything.
    .filter(({ width, arrangement }) => width <= legibleWidth(view.width) || showsWhole(arrangement, view))
    .map(({ arrangement }) => ({ arrangement, score: scoreOf(arrangement, view) }))
    .sort((a, b) => b.score - a.score);
  return at(scored, 0).arrangement;
}

function showsWhole({ bounds }: Arrangement, view: Size): boolean {
  return fit(bounds, view).scale >= MIN_LEGIBLE_SCALE;
}

/** Above 1 when all of it shows, and otherwise the share of its boxes that do. */
function scoreOf({ nodes, bounds }: Arrangement, view: Size): number {
  const { scale } = fit(bounds, view);
  if (scale >= MIN_LEGIBLE_SCALE) return 1 + Math.min(scale, 1);
  const camera = fitLegibly(bounds, view);
  const boxes = nodes.map((node) => onScreen(camera, node));
  const notAside = boxes.filter(({ x, width }) => x + width <= view.width);
  const shown = notAside.filter(({ y, height }) => y + height <= view.height);
  // A box below counts for most of one, since the wheel leads to it.
  return (shown.length + 3 * notAside.length) / (4 * nodes.length);
}

function arrange(sections: Section[], width: number): Arrangement {
  const layout: Arrangement = {
    nodes: [],
    lines: [],
    captions: [],
    bounds: { x: 0, y: 0, width: 0, height: 0 },
  };
  for (const section of sections) addSection(layout, section, width);
  return layout;
}

/** Puts each block as high as there is room for it, and then as far to the left. */
function addSection(layout: Arrangement, { caption, blocks, gap }: Section, width: number): void {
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
