import { expect, it } from 'vitest';
import { parseView } from '../../../src/editor/diagram/view';
import type { DiagramView } from '../../../src/protocol/diagram';
import { BOOKING, GOAL, HOSTILE, PLANNER, ROSTER, TIDES } from '../../support/workspaces';
import { openHarbour } from '../editor/harbour';

const view = (given: object) => parseView(given) as DiagramView;
const steps = ({ nodes }: { nodes: { id: string; step: number }[] }) =>
  Object.fromEntries(nodes.map(({ id, step }) => [id, step]));

it('puts dependents on one side and dependencies on the other, with each link as written', async () => {
  const graph = await openHarbour().model.lookup('diagram', view({ id: PLANNER }));
  expect(steps(graph)).toEqual({ [PLANNER]: 0, [GOAL]: -1, [BOOKING]: -1, [TIDES]: 1 });
  expect(graph.links).toMatchObject([
    { outer: GOAL, predicate: 'realizes', outward: true },
    { outer: BOOKING, predicate: 'uses', outward: false },
    { outer: TIDES, predicate: 'uses', outward: true },
  ]);
});

it.each(['impact', 'trace'])('draws what the %s query lists for the same input', async (mode) => {
  const { model } = openHarbour();
  for (const input of [{ id: TIDES }, { id: PLANNER }, { id: TIDES, depth: 1 }, { id: GOAL, depth: 'all' }]) {
    const { data } = await model.query(mode as 'impact', input);
    const graph = await model.lookup('diagram', view({ ...input, mode }));
    expect(
      graph.nodes
        .slice(1)
        .map(({ id }) => id)
        .sort(),
    ).toEqual(data.items.map(({ id }) => id).sort());
  }
});

it('counts what lies beyond its depth', async () => {
  expect(await openHarbour().model.lookup('diagram', view({ id: TIDES }))).toMatchObject({
    beyond: 2,
    capped: false,
  });
});

it('draws a path step by step', async () => {
  const graph = await openHarbour().model.lookup(
    'diagram',
    view({ id: HOSTILE, to: GOAL, mode: 'path', direction: 'any' }),
  );
  expect(steps(graph)).toEqual({ [HOSTILE]: 0, [TIDES]: 1, [PLANNER]: 2, [GOAL]: 3 });
});

it('marks what the active changeset adds, updates and deletes', async () => {
  const { model } = openHarbour('night');
  const { nodes, links } = await model.lookup('diagram', view({ id: PLANNER }));
  const staged = nodes.filter((node) => node.staged).map(({ id, staged }) => [id, staged]);
  expect(staged).toEqual([
    [PLANNER, 'updated'],
    [ROSTER, 'added'],
    [TIDES, 'deleted'],
  ]);
  expect(links.filter((link) => link.staged)).toMatchObject([
    { outer: ROSTER, staged: 'added' },
    { outer: TIDES, staged: 'deleted' },
  ]);
  expect(steps(await model.lookup('diagram', view({ id: TIDES })))).toEqual({
    [TIDES]: 0,
    [PLANNER]: -1,
    [HOSTILE]: -1,
  });
});

it('takes loose input as an agent gives it, and refuses a view with no element', () => {
  expect(view({ id: 'a', mode: 'trace', depth: '3', direction: null })).toMatchObject({
    depth: 3,
    direction: 'both',
  });
  expect(view({ id: 'a', mode: 'spiral', depth: -1 })).toMatchObject({ mode: 'impact', depth: 1 });
  expect(parseView({ id: 7 })).toBeUndefined();
});
