import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { cardMarkdown } from '../../../src/editor/text/card';
import {
  BOOKING,
  git,
  HUB,
  MODEL,
  PLANNER,
  PLANNER_UUID,
  ROSTER,
  TIDES,
  write,
} from '../../support/workspaces';
import { openHarbour } from './harbour';

describe('the outline', () => {
  it('counts staged elements, and lists a deleted one without counting it', async () => {
    const { model } = openHarbour('night');
    const { layers, changesets } = await model.lookup('outline', undefined);
    expect(layers.find(({ id }) => id === 'application')).toMatchObject({ count: 2, staged: 3 });
    expect(changesets).toMatchObject([{ name: 'Night Watch', active: true }]);
    const listed = await model.lookup('elementsOfType', {
      layer: 'application',
      type: 'applicationcomponent',
    });
    expect(listed).toMatchObject([
      { id: ROSTER, staged: 'added' },
      { id: TIDES, staged: 'deleted' },
    ]);
  });

  it('sorts numbers in names as numbers', async () => {
    const listed = await openHarbour().model.lookup('elementsOfType', { layer: 'ux', type: 'view' });
    expect(listed.slice(9, 11).map(({ name }) => name)).toEqual(['Screen 9', 'Screen 10']);
  });
});

describe('suggestions', () => {
  it.each([
    ['', HUB],
    ['berth pl', PLANNER],
    ['api.op', BOOKING],
    [PLANNER_UUID, PLANNER],
    ['planer', PLANNER],
  ])('for %j begin with %s', async (text, id) => {
    const [first] = await openHarbour().model.lookup('suggestElements', { text, limit: 5 });
    expect(first?.id).toBe(id);
  });
});

describe('the state of a source', () => {
  it('is on an element in the tree, in suggestions and in the diagram', async () => {
    const { model } = openHarbour();
    const gone = expect.objectContaining({ id: BOOKING, sourceState: 'symbol-gone' });
    expect(await model.lookup('elementsOfType', { layer: 'api', type: 'operation' })).toEqual([gone]);
    expect(await model.lookup('suggestElements', { text: 'book', limit: 1 })).toEqual([gone]);
    const { nodes } = await model.lookup('diagram', {
      id: PLANNER,
      mode: 'impact',
      depth: 1,
      direction: 'up',
    });
    expect(nodes).toContainEqual(gone);
    expect(nodes[0].sourceState).toBeUndefined();
  });

  it('is in a card, for the element, each of its sources and the elements that it links to', async () => {
    const { model, root } = openHarbour();
    const card = async (id: string) =>
      cardMarkdown(root, await model.lookup('describeElement', id)).replaceAll('\\', '');
    expect(await card(BOOKING)).toMatch(
      /source symbol gone[^]*src\/план\.ts \(renamedSince\) — \*\*symbol gone/,
    );
    expect(await card(PLANNER)).toMatch(
      /Source: src\/план\.ts \(BerthPlanner\)\n[^]*Book Berth.* \(source symbol gone\)/,
    );
    write(root, 'src/план.ts', 'export class BerthPlaner {}\n');
    expect(await card(PLANNER)).toMatch(/source reference outdated[^]*\*\*symbol outdated/);
    rmSync(path.join(root, 'src/план.ts'));
    expect(await card(PLANNER)).toMatch(/source file gone[^]*\(BerthPlanner\) — \*\*file gone/);
  });
});

describe('an element', () => {
  it('has a card that says how many links it leaves out', async () => {
    const { model, root } = openHarbour();
    const card = cardMarkdown(root, await model.lookup('describeElement', HUB));
    expect(card).toContain('150 links, 150 dependents');
    expect(card).toContain('- and 142 more');
  });

  it('is known by the old spellings of its layer', async () => {
    const { model, root } = openHarbour();
    write(root, `${MODEL}/08_data-model/schema.yaml`, 'ship:\n  id: data_model.schema.ship\n  name: Ship\n');
    const { names } = await model.lookup('namesOf', 'data-model.schema.ship');
    expect(names).toEqual(['data_model.schema.ship', 'data-model.schema.ship']);
  });
});

it('covers source files, the folders above them, and all that is inside a covered folder', async () => {
  const { model, root } = openHarbour();
  const { paths, folders } = await model.lookup('coveredPaths', undefined);
  const within = (...files: string[]) => files.map((file) => path.join(root, file)).sort();
  expect(paths.sort()).toEqual(within('.', 'src', 'src/gate.ts', 'src/tides', 'src/план.ts'));
  expect(folders.sort()).toEqual(within('src/tides', 'src/tides/moon'));
});

it.each(['', 'night'] as const)(
  'shows a changeset as a before and after, with the marker %j',
  async (marker) => {
    const { before = '', after = '' } =
      (await openHarbour(marker).model.lookup('changesetText', 'night')) ?? {};
    const only = (one: string, other: string) =>
      one.split('\n').filter((line) => !other.split('\n').includes(line));
    expect(only(after, before)).toEqual([
      '  name: Pilot Roster',
      '  description: About Pilot Roster',
      '  source files: src/roster.ts',
      '  description: Plans by night',
      `  - ${ROSTER} --uses--> ${PLANNER}`,
    ]);
    expect(only(before, after)).toEqual(
      expect.arrayContaining([
        '  description: About Berth Planner',
        '  name: Tide Table',
        `  - ${PLANNER} --uses--> ${TIDES}`,
      ]),
    );
  },
);

it('reviews the branch only when nothing is uncommitted and the branch has commits', async () => {
  const { model, root } = openHarbour();
  const verdict = () => model.lookup('onlyCommittedChanges', undefined);
  expect(await verdict()).toBe(false);
  git(root, 'init', '-b', 'main');
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Start');
  git(root, 'switch', '-c', 'feature');
  expect(await verdict()).toBe(false);
  write(root, 'src/gate.ts', 'changed\n');
  expect(await verdict()).toBe(false);
  git(root, 'commit', '-am', 'Change');
  expect(await verdict()).toBe(true);
});
