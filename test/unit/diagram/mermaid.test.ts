// What Copy Mermaid gives, as Mermaid itself draws it.
import mermaid from 'mermaid';
import { expect, it } from 'vitest';
import { buildAtlas } from '../../../webview/diagram/map/atlas';
import { mapToMermaid } from '../../../webview/diagram/map/mapMermaid';
import { buildScene } from '../../../webview/diagram/map/scene';
import { layOutStack } from '../../../webview/diagram/map/stackLayout';
import { toMermaid } from '../../../webview/diagram/mermaid';
import { openHarbour } from '../editor/harbour';
import { crowd, draw, measure, type Spec } from './drawnDiagram';

async function render(source: string) {
  const { svg } = await mermaid.render('test', source);
  const textOf = (markup: string) => markup.replace(/<\/tspan><tspan/g, '> <').replace(/<[^>]*>/g, '');
  const all = (pattern: RegExp) => [...svg.matchAll(pattern)];
  const nodes = all(/class="node [^>]*translate\(([\d.]+),[^]*?<text[^>]*>([^]*?)<\/text>/g);
  return {
    xOf: Object.fromEntries(nodes.map(([, x, text]) => [textOf(text), Number(x)])),
    titles: all(/class="cluster-label"[^>]*>([^]*?)<\/text>/g).map(([, text]) => textOf(text)),
    labels: all(/class="edgeLabel"[^]*?<text[^>]*>([^]*?)<\/text>/g).map(([, text]) => textOf(text)),
  };
}

it('keeps each side and its caption, whichever way the links are written', async () => {
  const layout = draw([
    ['goal', 'motivation', -1, 'hub', 'realizes'],
    ['server', 'technology', 1, 'hub', 'serves'],
  ]);
  for (const arrow of layout.arrows) arrow.head = arrow.head === 'inward' ? 'outward' : 'inward';
  const { xOf, titles, labels } = await render(toMermaid(layout, 'impact'));
  expect(xOf.goal).toBeLessThan(xOf.hub);
  expect(xOf.server).toBeGreaterThan(xOf.hub);
  expect(titles).toEqual(expect.arrayContaining(['Depends on it · 1', 'It depends on · 1']));
  expect(labels.sort()).toEqual(['← realizes', '← serves']);
});

it("shares a folded group's count among its arrows", async () => {
  const tests = Array.from({ length: 40 }, (_, n): Spec => [
    `test${n}`,
    'testing',
    -2,
    `ux${Math.min(n, 2)}`,
    'covers',
  ]);
  const layout = draw([...crowd(3, 'ux'), ...tests]);
  expect(layout.arrows.at(-1).label).toBe('covers ×40');
  const { labels } = await render(toMermaid(layout, 'impact'));
  expect(labels.filter((label) => label.startsWith('covers')).sort()).toEqual([
    'covers',
    'covers',
    'covers ×38',
  ]);
});

it('keeps a bridged element beyond the column that it passes', async () => {
  const specs: Spec[] = [
    ['near', 'api', -1],
    ['screen', 'ux', -1],
    ['far', 'motivation', -2, 'screen'],
  ];
  const { xOf } = await render(toMermaid(draw(specs, { hidden: ['ux'] }), 'impact'));
  expect(xOf.far).toBeLessThan(xOf.near);
});

it.each(['Set direction LR', 'direction TB', 'end', '1. First', 'a_b_c'])(
  'draws the name %j',
  async (name) => {
    const { xOf, labels } = await render(toMermaid(draw([[name, 'ux', 1, 'hub', name]]), 'impact'));
    expect(Object.keys(xOf).sort()).toEqual(['hub', name].sort());
    expect(labels).toEqual([name]);
  },
);

it("draws the system map's layers and weights", async () => {
  const { graph } = await openHarbour().model.lookup('systemMap', { overlay: 'none' });
  const layout = layOutStack(buildScene(buildAtlas(graph), {}), measure);
  const { xOf, labels } = await render(mapToMermaid(layout, new Map(), ['A note.']));
  expect(Object.keys(xOf)).toHaveLength(7);
  expect(xOf).toHaveProperty(['A note.']);
  expect(labels.sort()).toEqual(['1', '1', '1', '150']);
});
