import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fit, fitLegibly, onScreen, reveal, zoom } from '../../../webview/diagram/camera';
import { captionText } from '../../../webview/diagram/caption';
import { overlaps } from '../../../webview/diagram/geometry';
import { toMermaid } from '../../../webview/diagram/mermaid';
import { neighbour, pathToMiddle } from '../../../webview/diagram/navigation';
import { routeTo } from '../../../webview/diagram/route';
import { shorten, wrap } from '../../../webview/diagram/text';
import { HOSTILE_TEXT } from '../../support/workspaces';
import { crowd, draw, measure, type Spec } from './drawnDiagram';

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
        expect(boxes.some((a, index) => boxes.slice(index + 1).some((b) => overlaps(a, b)))).toBe(false);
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

it('says in a caption how many elements the hidden layers leave out', () => {
  const { captions } = draw([...crowd(3, 'ux'), ...crowd(2, 'api')], { hidden: ['ux'] });
  expect(captions.map((caption) => captionText(caption, 'impact'))).toEqual(['Depends on it · 2 of 5']);
});

it.each([-1, 1])('takes a bridge round the column that it passes, on side %i', (side) => {
  const rows = crowd(9, 'api').map(([id, layer]): Spec => [id, layer, side]);
  const layout = draw([...rows, ['screen', 'ux', side], ['goal', 'motivation', 2 * side, 'screen']], {
    hidden: ['ux'],
  });
  const bridge = layout.arrows.find(({ indirect }) => indirect);
  const points = routeTo(bridge, bridge.targets[0]);
  // Each stretch stays inside the box that its two ends span.
  const stretches = points.slice(1).map(({ x, y }, index) => ({
    x: Math.min(x, points[index].x),
    y: Math.min(y, points[index].y),
    width: Math.abs(x - points[index].x),
    height: Math.abs(y - points[index].y),
  }));
  const crossed = layout.items.filter((item) => stretches.some((stretch) => overlaps(stretch, item)));
  expect(crossed.map(({ key }) => key)).toEqual([]);
  expect(Math.max(...points.map(({ y }) => y))).toBeLessThanOrEqual(layout.bounds.y + layout.bounds.height);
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
    expect(toMermaid(draw(chain.slice(0, 2)), 'impact')).toBe(`flowchart LR
  n0["hub"]
  subgraph column0["Depends on it · 1"]
    subgraph n1["UX"]
      n2["screen"]
    end
  end
  subgraph column1["It depends on · 1"]
    subgraph n3["Data Store"]
      n4["store"]
    end
  end
  n2 -->|"uses"| n0
  n0 -->|"uses"| n4
  style n0 stroke-width:3px
`);
  });

  it('keeps model text inside its quotes, with no markup', () => {
    const text = `${HOSTILE_TEXT}\n%%{init}%% \`**b**\` fa:fa-bug`;
    const lines = toMermaid(draw([[text, text, 1, 'hub', text]]), 'impact')
      .trim()
      .split('\n');
    expect(lines).toHaveLength(9);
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
    expect(toMermaid(marked, 'impact')).toContain('n0["hub (code gone)"]');
    expect(toMermaid(marked, 'impact')).toContain('column (code gone, updated)"]');
  });

  it('is counted in a folded group, where an unverified one is not', () => {
    const marks = { ux1: gone, ux2: gone, ux3: { sourceState: 'unverified' } };
    expect(toMermaid(draw(crowd(100, 'ux'), { marks }), 'impact')).toContain('"UX (100, 2 with code gone)"');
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
