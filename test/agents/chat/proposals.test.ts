// A proposal's card, from the real agents' tool calls to the files.
import { appendFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { chosenOperations, relevantWarnings } from '../../../src/protocol/proposalCard';
import { ADAPTER } from '../../support/agentBench';
import { drbot } from '../../support/drbotProcess';
import { snapshotOf, textIn } from '../../support/proposalRig';
import { sequence, toolUse } from '../../support/scriptedApi';
import { COMPONENTS, VALVE, world } from './setUp';
import { commitAll, git } from '../../support/modelFolder';

const GAUGE = {
  op: 'add',
  layer: 'application',
  type: 'applicationcomponent',
  name: 'Rain Gauge',
  reason: 'It is new.',
};
const OPERATIONS = [
  GAUGE,
  { op: 'link', source: 'Rain Gauge', predicate: 'uses', target: VALVE },
  { op: 'update', id: VALVE, description: 'Opens and shuts each valve.' },
];
const proposing = (...operations: unknown[]) => [toolUse('mcp__dr__propose', { operations })];

/** A chat on the sample with no changeset active, and the means to press a card's buttons. */
async function chatWith(script, options = {}) {
  const scene = await world(script);
  rmSync(path.join(scene.root, 'documentation-robotics/changesets'), { recursive: true });
  const rig = scene.open(options);
  const cards = () => rig.conversation.transcript.entries.filter((entry) => entry.kind === 'proposal');
  const card = () => cards().at(-1)!;
  const act = (action) => rig.request('proposal.act', { ...rig.here, entry_id: card().id, action });
  const tick = (operation: number, ticked: boolean) =>
    rig.request('proposal.tick', { ...rig.here, entry_id: card().id, operations: [operation], ticked });
  const lastRequest = () => JSON.stringify(scene.api.requests.at(-1)!.body.messages);
  return { ...scene, rig, cards, card, act, tick, lastRequest };
}

describe.each([
  ['Claude Code', {}],
  ['the ACP adapter', { agent: 'adapter', agents: ADAPTER }],
])('with %s', (_, options) => {
  test('only a valid proposal becomes a card, a later one folds it, and the agent hears what the user did', async () => {
    const invalid = proposing({ op: 'delete', id: 'No Such Thing' });
    const script = sequence(
      invalid,
      proposing(GAUGE),
      proposing(...OPERATIONS),
      'Proposed.',
      'Noted.',
      'Again.',
    );
    const { rig, root, cards, card, act, tick, lastRequest } = await chatWith(script, options);
    const before = snapshotOf(root);
    await rig.send('Add a rain gauge.');
    expect(rig.all('chat.tool.result')[0]?.result).toContain('No element has the id or name');
    const calls = rig.conversation.transcript.entries.filter((entry) => entry.kind === 'tool');
    expect(calls.map(({ problemCount }) => problemCount)).toEqual([1, undefined, undefined]);
    expect(cards().map(({ state }) => state)).toEqual(['replaced', 'waiting']);
    expect(snapshotOf(root)).toEqual(before);

    await tick(0, false);
    expect(chosenOperations(card())).toEqual([OPERATIONS[2]]);
    await act('apply');
    expect(textIn(root, COMPONENTS)).toContain('Opens and shuts each valve.');
    expect(textIn(root, COMPONENTS)).not.toContain('Rain Gauge');

    await rig.send('And now?');
    expect(lastRequest()).toMatch(
      /The user applied your proposal.*Update Valve Controller.*left these out.*Add Rain Gauge/,
    );
    await rig.send('And then?');
    expect(lastRequest().match(/The user applied/g)).toHaveLength(1);
    await act('undo');
    expect(snapshotOf(root)).toEqual(before);
  });
});

test('ticking a link ticks the element that it needs', async () => {
  const { rig, card, tick } = await chatWith();
  await rig.request('chat.query', { ...rig.here, command: `/propose ${JSON.stringify(OPERATIONS)}` });
  await tick(0, false);
  await tick(1, true);
  expect(card().unticked).toEqual([]);
});

test('ticking an element again brings back its links, but for one that was unticked by itself', async () => {
  const { rig, card, tick } = await chatWith();
  const operations = [...OPERATIONS, { op: 'link', source: VALVE, predicate: 'uses', target: 'Rain Gauge' }];
  await rig.request('chat.query', { ...rig.here, command: `/propose ${JSON.stringify(operations)}` });
  await tick(3, false);
  await tick(0, false);
  await tick(0, true);
  expect(chosenOperations(card())).toEqual(OPERATIONS);
});

test('a warning goes once every change that gives it is unticked, and comes back with one', async () => {
  const { rig, card, tick } = await chatWith();
  const operations = [
    GAUGE,
    { op: 'link', source: 'Rain Gauge', predicate: 'drips-on', target: VALVE },
    { op: 'link', source: VALVE, predicate: 'drips-on', target: 'Rain Gauge' },
    { op: 'update', id: VALVE, sources: [{ file: 'src', symbol: 'Valve' }] },
  ];
  const aboutLinks = expect.stringContaining('drips-on');
  const aboutSource = expect.stringContaining('Valve in src was not checked');
  await rig.request('chat.query', { ...rig.here, command: `/propose ${JSON.stringify(operations)}` });
  await tick(1, false);
  expect(relevantWarnings(card())).toEqual([aboutLinks, aboutSource]);
  await tick(0, false);
  expect(relevantWarnings(card())).toEqual([aboutSource]);
  await tick(3, false);
  await tick(2, true);
  expect(relevantWarnings(card())).toEqual([aboutLinks]);
});

test('a change that would overwrite an edit made since the preview is unticked', async () => {
  const { rig, root, card, act } = await chatWith();
  await rig.request('chat.query', { ...rig.here, command: `/propose ${JSON.stringify(OPERATIONS)}` });
  const edited = textIn(root, COMPONENTS).replace(
    /(name: Valve Controller[^]*?description: ).*/,
    '$1By hand.',
  );
  writeFileSync(path.join(root, COMPONENTS), edited);
  await act('apply');
  expect(card().refusal).toMatch(/have been unticked: Update Valve Controller\.$/);
  await act('apply');
  expect(textIn(root, COMPONENTS)).toContain('name: Rain Gauge');
  expect(textIn(root, COMPONENTS)).toContain('description: By hand.');
});

test("the files in an agent's reasons are checked, and kept with the card", async () => {
  const reason = 'See src/watering/valveController.ts:3 and src/rain.ts:4.';
  const { rig, open, card } = await chatWith(sequence(proposing({ ...GAUGE, reason }), 'Proposed.'));
  await rig.send('Add a rain gauge.');
  const reloaded = await open().conversations.open(rig.conversation.id);
  expect(reloaded.transcript.find(card().id).references).toMatchObject([
    { text: 'src/watering/valveController.ts:3', found: true },
    { text: 'src/rain.ts:4', found: false },
  ]);
});

test('the tally of the answer that made a proposal follows Apply and Undo', async () => {
  const answer = 'I propose `application.applicationcomponent.rain-gauge`.';
  const { rig, act } = await chatWith(sequence(proposing(GAUGE), answer));
  const citations = () => rig.conversation.transcript.entries.find(({ kind }) => kind === 'end').citations;
  await rig.send('Add a rain gauge.');
  await act('apply');
  expect(citations()).toMatchObject([{ found: true }]);
  await act('undo');
  expect(citations()).toMatchObject([{ found: false }]);
});

test('two clicks, or two windows, apply once, and Undo works after a reload', async () => {
  const { rig, root, open, card, act } = await chatWith(sequence(proposing(...OPERATIONS), 'Proposed.'));
  const before = snapshotOf(root);
  await rig.send('Add a rain gauge.');
  const other = open();
  const second = await other.conversations.open(rig.conversation.id);
  const target = { ...rig.here, entry_id: card().id };

  await Promise.all([act('apply'), act('apply')]);
  await act('apply');
  expect(card()).toMatchObject({ state: 'applied', refusal: undefined });
  const applied = snapshotOf(root);
  expect(textIn(root, COMPONENTS).match(/name: Rain Gauge/g)).toHaveLength(1);

  const reloaded = open();
  await reloaded.conversations.open(rig.conversation.id);
  await other.request('proposal.act', { ...target, action: 'apply' });
  expect(second.transcript.find(card().id)).toMatchObject({
    refusal: expect.stringContaining('has changed'),
  });
  expect(snapshotOf(root)).toEqual(applied);

  await reloaded.request('proposal.act', { ...target, action: 'undo' });
  expect(snapshotOf(root)).toEqual(before);
});

test('a model that changed since the preview is checked and shown again before anything is written', async () => {
  const { rig, root, card, act } = await chatWith(sequence(proposing(...OPERATIONS), 'Proposed.'));
  await rig.send('Add a rain gauge.');
  appendFileSync(path.join(root, COMPONENTS), '# A note\n');
  await act('apply');
  expect(card()).toMatchObject({
    state: 'waiting',
    refusal: expect.stringContaining('has changed since this preview'),
  });
  expect(textIn(root, COMPONENTS)).not.toContain('Rain Gauge');

  await act('apply');
  expect(card().state).toBe('applied');
  expect(textIn(root, COMPONENTS)).toMatch(/name: Rain Gauge[^]*# A note/);
});

test('unsaved edits refuse an Apply, on the card', async () => {
  const unsaved: string[] = [];
  const host = { unsavedFiles: () => unsaved };
  const { rig, root, card, act } = await chatWith(sequence(proposing(GAUGE), 'Proposed.'), { host });
  await rig.send('Add a rain gauge.');
  unsaved.push(path.join(root, COMPONENTS));
  await act('apply');
  expect(card()).toMatchObject({ state: 'waiting', refusal: expect.stringContaining('unsaved edits') });
});

test('a sync is a card with no agent, and one request hands what it left open to the agent', async () => {
  const { rig, root, api, card, lastRequest } = await chatWith();
  renameSync(path.join(root, 'src/ui/router.ts'), path.join(root, 'src/router.ts'));
  rmSync(path.join(root, 'src/security/signature.ts'));
  await rig.request('chat.query', { ...rig.here, command: '/sync' });
  expect(card().changes.flatMap(({ details }) => details)).toContainEqual(
    expect.stringContaining('→ src/router.ts'),
  );
  expect(api.requests).toEqual([]);

  await rig.request('proposal.followUp', { ...rig.here, entry_id: card().id, follow_up: 'open' });
  expect(lastRequest()).toMatch(/DrBot left these open.*signature\.ts/);
});

test("a review's to-do list becomes a proposal, with what would be a guess left open", async () => {
  const { rig, root, card, act } = await chatWith();
  commitAll(root);
  git(root, 'mv', 'src/watering/valveController.ts', 'src/watering/valves.ts');
  git(root, 'rm', 'src/security/signature.ts');
  await rig.request('chat.query', { ...rig.here, command: '/changes' });
  const [result] = rig.conversation.transcript.entries;
  expect(result).toMatchObject({ repair: 'todo' });

  await rig.request('proposal.fromResult', { ...rig.here, entry_id: result!.id });
  expect(card().open).toMatchObject([{ summary: expect.stringContaining('signed-readings') }]);
  await act('apply');
  expect(textIn(root, COMPONENTS)).toContain('file: src/watering/valves.ts');
});

test('in a terminal a proposal ends with the command that applies it', async () => {
  const { home, root } = await chatWith(sequence(proposing(GAUGE), 'Proposed.'));
  const { stderr } = await drbot(home, ['ask', 'Add a rain gauge.', '-C', root]).ended;
  const file = /drbot apply "(.*)"/.exec(stderr)![1]!;
  expect(stderr).toContain('Add Rain Gauge');
  expect(await drbot(home, ['apply', file, '-C', root]).ended).toMatchObject({ code: 0 });
  expect(textIn(root, COMPONENTS)).toContain('name: Rain Gauge');
});
