import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { highlightOf } from '../../../src/chat/proposals/proposalHighlight';
import { parseMapView } from '../../../src/editor/diagram/mapView';
import { reviewOverlayFor } from '../../../src/protocol/reviewOverlay';
import { fit, legibleWidth, MIN_LEGIBLE_SCALE } from '../../../webview/diagram/camera';
import { overlaps } from '../../../webview/diagram/geometry';
import { buildAtlas, MAX_ELEMENTS, search } from '../../../webview/diagram/map/atlas';
import { layOutGraph, MAX_LINES } from '../../../webview/diagram/map/graphLayout';
import { buildScene, isModelled } from '../../../webview/diagram/map/scene';
import { layOutStack } from '../../../webview/diagram/map/stackLayout';
import { scopedSummary } from '../../../webview/diagram/map/summary';
import {
  BOOKING,
  edit,
  git,
  GOAL,
  HOSTILE,
  LINKS_FILE,
  PLANNER,
  ROSTER,
  TIDES,
  write,
} from '../../support/workspaces';
import { openHarbour } from '../editor/harbour';
import { measure } from './drawnDiagram';

const labels = ({ overlay }) => Object.fromEntries(overlay.marks.map(({ id, label }) => [id, label]));

describe('an overlay', () => {
  it('marks drift', async () => {
    const { model, root } = openHarbour();
    rmSync(path.join(root, 'src/gate.ts'));
    const marked = labels(await model.lookup('systemMap', { overlay: 'drift' }));
    expect(marked[HOSTILE]).toBe('code gone');
    expect(marked).not.toHaveProperty([PLANNER]);
  });

  it('adds the links that only the code has, and says so when there is no index', async () => {
    const { model, root } = openHarbour();
    const source = "import { BerthPlanner } from '../план';\nexport const planner = new BerthPlanner();\n";
    write(root, 'src/tides/table.ts', source);
    const { graph } = await model.lookup('systemMap', { overlay: 'code' });
    expect(graph.links.filter(({ mark }) => mark)).toEqual([
      { source: TIDES, target: PLANNER, predicate: 'imports', mark: 'code' },
    ]);
    const without = openHarbour('', { usesCodeIndex: () => false }).model;
    expect((await without.lookup('systemMap', { overlay: 'code' })).overlay.isUnavailable).toBe(true);
  });

  it.each(['', 'night'] as const)(
    'shows a changeset with what it deletes, under the marker %j',
    async (marker) => {
      const map = await openHarbour(marker).model.lookup('systemMap', {
        overlay: 'changeset',
        changeset: 'night',
      });
      expect(labels(map)).toEqual({
        [PLANNER]: 'updated',
        [ROSTER]: 'added',
        [TIDES]: 'deleted',
        [HOSTILE]: 'relinked',
      });
      expect(map.overlay.summary).toBe('"Night Watch" changes 3 elements and 3 links.');
      expect(buildAtlas(map.graph).elements.get(TIDES).isAbsent).toBe(true);
    },
  );

  it('shows what a review touches, and why there is none outside a repository', async () => {
    const outside = await openHarbour().model.lookup('systemMap', { overlay: 'review' });
    expect(outside.overlay).toMatchObject({
      isUnavailable: true,
      summary: expect.stringContaining('not in a git'),
    });
    const { model, root } = openHarbour();
    git(root, 'init', '-b', 'main');
    git(root, 'add', '.');
    git(root, 'commit', '-m', 'Start');
    write(root, 'src/tides/moon/phase.ts', 'export const phase = 1;\n');
    expect(labels(await model.lookup('systemMap', { overlay: 'review' }))).toMatchObject({
      [TIDES]: 'touched',
      [PLANNER]: 'within reach',
    });
  });

  it('marks the concerns of a review too, though they do not depend on what it touches', async () => {
    const { model, root } = openHarbour();
    edit(root, LINKS_FILE, /^/, `- { source: ${HOSTILE}, predicate: uses, target: ${BOOKING} }\n`);
    git(root, 'init', '-b', 'main');
    git(root, 'add', '.');
    git(root, 'commit', '-m', 'Start');
    write(root, 'src/gate.ts', 'export const open = true;\n');
    const { data } = await model.query('changes', {});
    expect(data).toMatchObject({ dependents: [], concerns: { apis: [{ id: BOOKING }] } });
    const map = await model.lookup('systemMap', { overlay: 'review' });
    expect(labels(map)).toEqual({ [HOSTILE]: 'touched', [BOOKING]: 'within reach' });
    expect(map.overlay.summary).toContain('1 element touched, 1 within reach (1 API)');
  });

  it('says what the dashes of an active changeset are', async () => {
    const { overlay } = await openHarbour('night').model.lookup('systemMap', { overlay: 'none' });
    expect(overlay.summary).toContain('staged links are dashed');
  });

  it('says when the model has what a proposal adds, and not before', async () => {
    const changes = [
      { op: 'add', id: ROSTER },
      { op: 'delete', id: TIDES },
    ];
    const view = parseMapView({ highlight: { label: 'Plan', ids: [ROSTER, TIDES], changes } });
    const summaryOf = async (marker) =>
      (await openHarbour(marker).model.lookup('systemMap', view)).overlay.summary;
    expect(await summaryOf('')).not.toContain('have been made');
    expect(await summaryOf('night')).toContain('have been made');
  });

  it('tells what is marked in an open layer from what is in the whole model', async () => {
    const atlas = buildAtlas((await openHarbour().model.lookup('systemMap', { overlay: 'none' })).graph);
    const marks = new Map([[PLANNER, { id: PLANNER, label: 'touched', tone: 'strong' as const }]]);
    const summaryIn = (layer) => scopedSummary(buildScene(atlas, { layer }), marks, '1 element.');
    expect(summaryIn(undefined)).toBe('1 element.');
    expect(summaryIn('application')).toBe('In this layer: 1 touched. In the whole model: 1 element.');
    expect(summaryIn('api')).toBe('In this layer: nothing is marked. In the whole model: 1 element.');
  });

  it('highlights ids, and accounts for those that the model lacks', async () => {
    const view = parseMapView({ highlight: { label: 'Plan', ids: [GOAL, GOAL, ROSTER, 'nonsense'] } });
    const map = await openHarbour().model.lookup('systemMap', view);
    expect(labels(map)).toEqual({ [GOAL]: 'touched', [ROSTER]: 'not in the model' });
    expect(map.overlay.summary).toContain('Not found, and not drawn: nonsense.');
    expect(parseMapView({ highlight: { ids: GOAL } })).toBeUndefined();
  });

  it('shows what the ticked changes of a proposal would do, and counts only the links that the model has', async () => {
    const { model } = openHarbour();
    const operations = [
      { op: 'add', layer: 'application', type: 'applicationcomponent', name: 'Pilot Roster' },
      { op: 'link', source: 'Berth Planner', predicate: 'uses', target: 'Pilot Roster' },
      { op: 'delete', id: TIDES },
      { op: 'update', id: GOAL, description: 'Unticked' },
    ];
    const { data } = await model.query('propose', { operations });
    const highlight = highlightOf({ ...data, title: 'Plan', unticked: [3] });
    const plain = await model.lookup('systemMap', { overlay: 'none' });
    const map = await model.lookup('systemMap', parseMapView({ highlight }));
    expect(labels(map)).toEqual({ [ROSTER]: 'added', [PLANNER]: 'relinked', [TIDES]: 'deleted' });
    expect(buildAtlas(map.graph).elements.get(ROSTER)).toMatchObject({
      name: 'Pilot Roster',
      isAbsent: true,
    });
    const fromPlanner = map.graph.links.filter(({ source, mark }) => source === PLANNER && mark);
    expect(fromPlanner).toMatchObject([
      { target: TIDES, mark: 'deleted' },
      { target: ROSTER, mark: 'added' },
    ]);
    expect(map.graph.links.filter(isModelled)).toHaveLength(plain.graph.links.length);
  });

  it('does not call the code and the model agreed when there is no code', async () => {
    const { model, root } = openHarbour();
    rmSync(path.join(root, 'src'), { recursive: true });
    expect((await model.lookup('systemMap', { overlay: 'code' })).overlay).toMatchObject({
      isUnavailable: true,
      summary: expect.stringContaining('No element points at code'),
    });
  });
});

it('offers the map only for a review that an overlay repeats', () => {
  expect(reviewOverlayFor('changes', {})).toBe('review');
  expect(reviewOverlayFor('changes', { branch: true, depth: 2 })).toBe('branch');
  for (const input of [{ ref: 'v1' }, { depth: 'all' }, { base: true }])
    expect(reviewOverlayFor('changes', input)).toBeUndefined();
  expect(reviewOverlayFor('drift', {})).toBeUndefined();
});

it('finds elements by words of the name or id, best name first', async () => {
  const atlas = buildAtlas((await openHarbour().model.lookup('systemMap', { overlay: 'none' })).graph);
  expect(search(atlas, ' BERTH').map(({ id }) => id)).toEqual([PLANNER, GOAL, BOOKING]);
  expect(search(atlas, 'operation book').map(({ id }) => id)).toEqual([BOOKING]);
});

describe('an open layer', () => {
  const elements = Array.from({ length: 8 }, (_, n) => ({
    id: `ux.${n}`,
    name: `Step ${n}`,
    type: 't',
    description: '',
  }));
  const links = elements
    .slice(1)
    .map(({ id }, n) => ({ source: `ux.${n}`, target: id, predicate: 'flows-to' }));
  const scene = buildScene(buildAtlas({ layers: [{ id: 'ux', elements }], links, undrawnLinks: 0 }), {
    layer: 'ux',
  });

  it.each([
    ['down', { width: 900, height: 750 }, 'x'],
    ['across', { width: 1800, height: 300 }, 'y'],
  ])('runs a chain %s where that makes it fit', (_, view, level) => {
    const { nodes, bounds } = layOutGraph(scene, measure, view);
    expect(fit(bounds, view).scale).toBeGreaterThanOrEqual(MIN_LEGIBLE_SCALE);
    expect(new Set(nodes.map((node) => node[level])).size).toBe(1);
  });

  it('wraps names only where wide boxes would not fit', () => {
    const named = elements.map((each) => ({ ...each, name: `Harbour Master Approval ${each.name}` }));
    const long = buildScene(buildAtlas({ layers: [{ id: 'ux', elements: named }], links, undrawnLinks: 0 }), {
      layer: 'ux',
    });
    const view = { width: 1350, height: 200 };
    const { nodes, bounds } = layOutGraph(long, measure, view);
    expect(fit(bounds, view).scale).toBeGreaterThanOrEqual(MIN_LEGIBLE_SCALE);
    expect(nodes[0].titleLines).toEqual(['Harbour Master', 'Approval Step 0']);
    expect(layOutGraph(long, measure, { width: 2600, height: 200 }).nodes[0].titleLines).toBeUndefined();
  });

  it('ends a line that runs down on the top of its box, and labels it in words', () => {
    const { nodes, lines } = layOutGraph(scene, measure, { width: 900, height: 750 });
    const { x, y, width } = nodes.find(({ key }) => key === lines[0].to);
    expect(lines[0].head).toContain(`M${x + width / 2} ${y}l`);
    expect(lines[0].text).toBe('flows to');
  });
});

describe('a model of 3,000 elements', () => {
  const layers = Object.entries({ api: 150, application: 2800, ux: 50 }).map(([id, length]) => ({
    id,
    elements: Array.from({ length }, (_, n) => ({
      id: `${id}.${n}`,
      name: `Item ${n}`,
      type: `t${n % 3}`,
      description: '',
    })),
  }));
  const all = layers.flatMap(({ elements }) => elements);
  const links = layers.flatMap(({ elements }) =>
    elements.flatMap(({ id }, n) =>
      [elements[n >> 2], elements[(n + 1) % elements.length], all[(n * 37 + 200) % all.length]]
        .filter((target) => target.id !== id)
        .map((target) => ({ source: id, target: target.id, predicate: 'uses' })),
    ),
  );
  const atlas = buildAtlas({ layers, links, undrawnLinks: 0 });
  const layerOf = (id: string) => atlas.elements.get(id).layer;
  const weightOf = (edges) => edges.reduce((sum, { weight }) => sum + weight, 0);

  it('weighs every link between two layers once', () => {
    const { lines } = layOutStack(buildScene(atlas, {}), measure);
    expect(weightOf(lines)).toBe(
      links.filter(({ source, target }) => layerOf(source) !== layerOf(target)).length,
    );
  });

  it('fits the layers, and the rows of an open one, into a narrow panel', () => {
    const room = legibleWidth(300);
    expect(layOutStack(buildScene(atlas, {}), measure, room).bounds.width).toBeLessThanOrEqual(room);
    const unlinked = buildScene(buildAtlas({ layers, links: [], undrawnLinks: 0 }), { layer: 'ux' });
    expect(layOutGraph(unlinked, measure, { width: 300, height: 400 }).bounds.width).toBeLessThanOrEqual(
      room,
    );
  });

  it('has each element of a large layer in one part of a bounded size', () => {
    const sizes = buildScene(atlas, { layer: 'application' })
      .nodes.filter(({ kind }) => kind === 'part')
      .map(({ members }) => members.length);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(MAX_ELEMENTS);
    expect(sizes.reduce((sum, size) => sum + size)).toBe(2800);
  });

  it('lays out a crowded layer with no overlap, and keeps the links that it does not draw', () => {
    const { nodes, lines, latentEdges } = layOutGraph(buildScene(atlas, { layer: 'api' }), measure, {
      width: 1200,
      height: 700,
    });
    expect(nodes.filter((a) => nodes.some((b) => a !== b && overlaps(a, b))).map(({ key }) => key)).toEqual(
      [],
    );
    expect(lines).toHaveLength(MAX_LINES);
    const ofLayer = links.filter(({ source, target }) => [source, target].map(layerOf).includes('api'));
    expect(weightOf(lines) + weightOf(latentEdges)).toBe(ofLayer.length);
  });
});
