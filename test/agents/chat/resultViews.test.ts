// A larger view of a result in the chat, and running its query again.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { setupOf } from '../../../src/chat/setup';
import { sequence, text, toolUse } from '../../support/scriptedApi';
import { COMPONENTS, VALVE, world } from './setUp';

test('a result can be drawn larger until the model changes, and then be run again', async () => {
  const { open, root } = await world();
  const rig = open();
  const results = () => rig.conversation.transcript.entries.filter((entry) => entry.kind === 'query');
  await rig.request('chat.query', { ...rig.here, command: '/list application --limit 2 --offset 1' });
  const entry_id = results()[0]!.id;
  expect(results()[0]!.view).toMatchObject({ page: { shown: 2 } });

  const larger = await rig.request('chat.resultView', { ...rig.here, entry_id, size: 200 });
  expect(larger.view).toMatchObject({ page: { offset: 1, shown: expect.toSatisfy((shown) => shown > 2) } });

  rmSync(path.join(root, COMPONENTS));
  expect((await rig.request('chat.resultView', { ...rig.here, entry_id, size: 200 })).differs).toBe(true);

  await rig.request('chat.rerun', { ...rig.here, entry_id, changes: { limit: null, base: true } });
  expect(results().map(({ title }) => title)).toEqual([
    '/list application --limit 2 --offset 1',
    '/list application --base',
  ]);
  await expect(rig.request('chat.rerun', { ...rig.here, entry_id: 'none' })).rejects.toThrow(
    'no query result',
  );
});

test("an agent's query is drawn, with whether it still gives what the agent read", async () => {
  const { open, root } = await world(sequence([toolUse('mcp__dr__impact', { id: VALVE })], [text('Much.')]));
  const rig = open();
  await rig.send('What breaks?');
  const call = { ...rig.here, entry_id: rig.all('chat.tool.invoke')[0]!.tool_use_id, size: 50 };
  const view = { title: 'Impact of Valve Controller' };
  expect(await rig.request('chat.resultView', call)).toMatchObject({ view, differs: false });

  rmSync(path.join(root, 'checks/watering.ts'));
  expect(await rig.request('chat.resultView', call)).toMatchObject({ view, differs: true });

  rmSync(path.join(root, COMPONENTS));
  expect((await rig.request('chat.resultView', call)).view).toBeNull();
});

test('of a query that ran twice only the later result is sent', async () => {
  const { open } = await world();
  const rig = open();
  for (const command of ['/gaps', '/overview', '/gaps'])
    await rig.request('chat.query', { ...rig.here, command });
  await rig.send('And so?');
  const sent = rig.all('chat.started')[0]!.entry.context.filter(({ kind }) => kind === 'query');
  expect(sent.map(({ label }) => label)).toEqual(['Overview of Allotment Irrigation', 'Gaps']);
});

test("with no agent the page is told so even without a model, and a button's words are not searched for", async () => {
  const { open } = await world();
  const agents = { claudePath: '/no/such/claude' };
  const withoutModel = open({ agents, host: { model: async () => undefined } });
  expect(await setupOf(withoutModel.conversation)).toMatchObject({
    obstacle: { kind: 'no-model' },
    agent: { obstacle: { kind: 'unavailable' } },
  });

  const rig = open({ agents });
  await rig.request('chat.query', { ...rig.here, command: '/changeset active' });
  const entry_id = rig.conversation.transcript.entries[0]!.id;
  await expect(rig.request('chat.review', { ...rig.here, entry_id })).rejects.toThrow('not available');
  expect(rig.kinds()).toEqual(['query', 'user', 'end']);
});
