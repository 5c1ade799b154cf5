import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { DiagramGraph, DiagramLink, DiagramNode } from '../../../src/protocol/diagram';
import { fit, fitLegibly, onScreen, reveal, zoom } from '../../../webview/diagram/camera';
import { arrangeColumns } from '../../../webview/diagram/columns';
import { layOut, type Box, type Item } from '../../../webview/diagram/layout';
import { toMermaid } from '../../../webview/diagram/mermaid';
import { neighbour, pathToMiddle } from '../../../webview/diagram/navigation';
import { shorten, wrap } from '../../../webview/diagram/text';
import { HOSTILE_TEXT } from '../../support/workspaces';

const measure = (text: string) => text.length * 7;

/** An element, with the one that it hangs from. */
type Spec = [id: string, layer: string, step: number, inner?: string, predicate?: string];

function draw(specs: Spec[], { hidden = [] as string[], open = [] as string[], marks = {} } = {}) {
  const all: Spec[] = [['hub', 'api', 0], ...specs];
  const nodes = all.map(([id, layer, step]): DiagramNode => ({
    id,
    name: id,
    layer,
    type: 't',
    description: '',
    step,
    ...marks[id],
  }));
  const links = specs.map(([outer, , step, inner = 'hub', predicate = 'uses']): DiagramLink => ({
    outer,
    inner,
    step,
    predicate,
    outward: step > 0,
  }));
  const graph: DiagramGraph = { nodes, links, layers: [], beyond: 0, capped: false };
  const choices = { hiddenLayers: new Set(hidden), folded: new Map(open.map((key) => [key, false])) };
  const layout = layOut(nodes[0] as DiagramNode, arrangeColumns(graph, choices), measure);
  return { ...layout, item: (key: string) => layout.items.find((item) => item.key === key) as Item };
}

const crowd = (count: number, layer: string): Spec[] =>
  Array.from({ length: count }, (_, n) => [`${layer}${n}`, layer, -1]);
const overlap = (a: Box, b: Box) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

describe('a hub with 150 dependents', () => {
  const hub = [...crowd(100, 'ux'), ...crowd(45, 'testing'), ...crowd(5, 'security')];

  it('fits a laptop screen by folding its large groups, which keep their counts', () => {
    const { frames, arrows, bounds } = draw(hub);
    const foldedByLayer = Object.fromEntries(frames.map(({ group }) => [group.layer, group.folded]));
    expect(foldedByLayer).toEqual({ ux: true, testing: true, security: false });
    expect(arrows.slice(0, 2).map(({ label }) => label)).toEqual(['uses ×100', 'uses ×45']);
    expect(fit(bounds, { width: 900, height: 600 }).scale).toBeGreaterThanOrEqual(1);
  });

  it('opens one group without folding another', () => {
    expect(draw(hub, { open: ['-1/ux'] }).items.filter(({ kind }) => kind === 'row')).toHaveLength(105);
  });
});

it('never overlaps two items or two labels, and joins every element to the middle', () => {
  const member = fc.tuple(
    fc.constantFrom('a', 'b', 'c'),
    fc.nat(),
    fc.constantFrom('p', 'q', 'r', 'a-long-predicate'),
    fc.constantFrom(-1, 1),
  );
  fc.assert(
    fc.property(
      fc.array(member, { maxLength: 120, size: 'max' }),
      fc.subarray(['a', 'b']),
      (members, hidden) => {
        const specs: Spec[] = [];
        members.forEach(([layer, pick, predicate, side], n) => {
          const [inner, , step] = (pick % 2 === 0 ? undefined : specs[pick % n]) ?? ['hub', '', 0];
          specs.push([`e${n}`, layer, step + (Math.sign(step) || side), inner, predicate]);
        });
        const layout = draw(
          specs.sort((a, b) => Math.abs(a[2]) - Math.abs(b[2])),
          { hidden },
        );
        const labels = layout.arrows.map(({ edge, bend, y }) => ({
          x: Math.min(edge, bend),
          y: y - 14,
          width: Math.abs(edge - bend),
          height: 14,
        }));
        const boxes = [...layout.items, ...labels].map((box) => ({
          ...box,
          x: box.x + 0.01,
          width: box.width - 0.02,
        }));
        expect(boxes.some((a, index) => boxes.slice(index + 1).some((b) => overlap(a, b)))).toBe(false);
        for (const item of layout.items.filter((each) => each.kind === 'row')) {
          expect(pathToMiddle(layout, item).at(-1)?.targets[0]?.kind).toBe('middle');
        }
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

const chain: Spec[] = [
  ['screen', 'ux', -1],
  ['store', 'data-store', 1],
  ['goal', 'motivation', -2, 'screen', 'supports'],
];

it('bridges a hidden layer, and does not pass the bridge off as a link', () => {
  const { arrows } = draw(chain, { hidden: ['ux'] });
  expect(arrows.at(-1)).toMatchObject({
    owner: '-2:goal',
    indirect: true,
    head: 'none',
    targets: [{ kind: 'middle' }],
  });
});

it.each([
  ['0:hub', 'ArrowRight', '1:store'],
  ['-1:screen', 'ArrowLeft', '-2:goal'],
  ['-1:screen', 'ArrowUp', '-1/ux'],
  ['-2:goal', 'Home', '0:hub'],
  ['1:store', 'ArrowRight', undefined],
])('moves from %s by %s to %s', (from, key, to) => {
  const layout = draw(chain);
  expect(neighbour(layout, layout.item(from), key)?.key).toBe(to);
});

describe('Mermaid', () => {
  it('has each arrow in the direction written', () => {
    expect(toMermaid(draw(chain.slice(0, 2)))).toBe(`flowchart LR
  n0["hub"]
  subgraph n1["UX"]
    n2["screen"]
  end
  subgraph n3["Data Store"]
    n4["store"]
  end
  n2 -->|"uses"| n0
  n0 -->|"uses"| n4
  style n0 stroke-width:3px
`);
  });

  it('keeps model text inside its quotes, with no markup', () => {
    const text = `${HOSTILE_TEXT}\n%%{init}%% \`**b**\` fa:fa-bug`;
    const lines = toMermaid(draw([[text, text, 1, 'hub', text]]))
      .trim()
      .split('\n');
    expect(lines).toHaveLength(7);
    for (const line of lines.filter((each) => each.includes('img')))
      expect(line).toMatch(/^[^"]*"[^"<>[\]%`*:|]*"[^"]*$/);
  });
});

describe('an element whose code is gone', () => {
  const gone = { sourceState: 'file-gone' };

  it('has room for its badges beside its name, and keeps them in Mermaid', () => {
    const row: Spec[] = [['a name that fills its column', 'ux', -1]];
    const marked = draw(row, { marks: { [row[0][0]]: { ...gone, staged: 'updated' }, hub: gone } });
    const key = `-1:${row[0][0]}`;
    expect(marked.item(key).width - draw(row).item(key).width).toBeGreaterThanOrEqual(
      measure('code gone updated'),
    );
    expect(toMermaid(marked)).toContain('n0["hub (code gone)"]');
    expect(toMermaid(marked)).toContain('column (code gone, updated)"]');
  });

  it('is counted in a folded group, where an unverified one is not', () => {
    const marks = { ux1: gone, ux2: gone, ux3: { sourceState: 'unverified' } };
    expect(toMermaid(draw(crowd(100, 'ux'), { marks }))).toContain('"UX (100, 2 with code gone)"');
  });
});

describe('the camera', () => {
  const size = { width: 800, height: 600 };

  it('keeps the middle in view when the picture is too large to fit legibly', () => {
    const camera = fitLegibly({ x: -5000, y: -50, width: 5100, height: 100 }, size);
    expect(camera.scale).toBe(0.8);
    expect(camera.x).toBeGreaterThan(size.width / 2);
    expect(camera.x).toBeLessThan(size.width);
  });

  it('zooms about the pointer, and pans to reveal', () => {
    const box = { x: 1000, y: 20, width: 100, height: 20 };
    const start = { x: 0, y: 0, scale: 1 };
    expect(onScreen(zoom(start, 2, 1000, 20), box)).toEqual({ ...box, width: 200, height: 40 });
    expect(onScreen(reveal(start, box, size), box)).toMatchObject({ x: 686, y: 20 });
  });
});

it('shortens and wraps text between characters and words', () => {
  expect(shorten('a👍🏽👍🏽b', 7 * 7, measure)).toBe('a👍🏽…');
  expect(wrap('Berth Planning Service', 15 * 7, 3, measure)).toEqual(['Berth Planning', 'Service']);
  expect(wrap('berthPlanningServiceFactory', 15 * 7, 3, measure)).toEqual([
    'berthPlanning',
    'ServiceFactory',
  ]);
});
