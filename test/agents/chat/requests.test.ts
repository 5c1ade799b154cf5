// The requests that steer a chat between and during its turns.
import { expect, test } from 'vitest';
import { until } from '../../support/agentTurns';
import { git, write } from '../../support/scratchFiles';
import { COMPONENTS, FAKE, VALVE, world } from './setUp';

test('questions wait their turn, and one can be taken back', async () => {
  const rig = (await world()).open({ agents: FAKE });
  const sent = ['!permission', 'two', 'three'].map((message) => rig.send(message));
  const { request_id } = await until(() => rig.all('chat.permission.request')[0]);
  await rig.request('chat.unqueue', { ...rig.here, entry_id: rig.conversation.queued[0]!.id });
  await rig.request('chat.permission.answer', { ...rig.here, request_id, decision: 'allow' });
  expect(await Promise.all(sent)).toMatchObject([
    { status: 'complete' },
    { status: 'cancelled' },
    { full_response: 'Answer 2 to: three' },
  ]);
  expect(rig.all('chat.queue').at(-1)?.queued).toEqual([]);
});

test('Stop hands back the questions that wait', async () => {
  const rig = (await world()).open({ agents: FAKE });
  const sent = ['!hang', 'two'].map((message) => rig.send(message));
  await until(() => rig.all('chat.response.chunk').length);
  await rig.request('chat.cancel', rig.here);
  expect(await Promise.all(sent)).toMatchObject([{ status: 'cancelled' }, { status: 'cancelled' }]);
  expect(rig.all('chat.queue').at(-1)).toMatchObject({ queued: [], returned: [{ text: 'two' }] });
});

test('"Allow for this chat" covers later turns of that chat, but not readOnly or another chat', async () => {
  const rig = (await world()).open({ agents: FAKE });
  rig.listeners.add(({ method, params }) => {
    if (method !== 'chat.permission.request') return;
    const { conversation_id, request_id } = params;
    void rig.request('chat.permission.answer', { conversation_id, request_id, decision: 'allowForChat' });
  });
  for (let turn = 0; turn < 2; turn++) await rig.send('!permission');
  expect(rig.all('chat.permission.request')).toHaveLength(1);
  await rig.request('chat.send', { message: '!permission' });
  expect(rig.all('chat.permission.request')).toHaveLength(2);
  rig.settings.permissions = 'readOnly';
  expect((await rig.send('!permission')).full_response).toBe('Answer 3 to: !permission');
  expect(rig.all('chat.tool.result')).toMatchObject([
    { is_error: false },
    { is_error: false },
    { is_error: false },
    { is_error: true },
  ]);
});

test('a picked language model answers from the next turn, and one that is not offered is refused', async () => {
  const { open, api } = await world();
  const rig = open();
  await rig.send('one');
  await expect(rig.request('chat.setModel', { ...rig.here, model: '--help' })).rejects.toMatchObject({
    code: -32602,
  });
  await rig.request('chat.setModel', { ...rig.here, model: 'haiku' });
  await rig.send('two');
  expect(api.requests.map(({ body }) => body.model)).toEqual([
    expect.not.stringContaining('haiku'),
    expect.stringContaining('haiku'),
  ]);
});

test('a correction tells the agent what was not found, and is refused when all was', async () => {
  const rig = (await world()).open({ agents: FAKE });
  await rig.send(`${VALVE} or ${VALVE}s`);
  await rig.request('chat.correct', rig.here);
  expect(rig.all('chat.started')[1]?.entry.context).toMatchObject([
    { kind: 'correction', text: expect.stringContaining(`${VALVE}s (the nearest is ${VALVE})`) },
  ]);
  await expect(rig.request('chat.correct', rig.here)).rejects.toMatchObject({ code: -32602 });
});

test('a review sends the touched elements with the diff, and is refused for a result that is gone', async () => {
  const { open, api, root } = await world();
  git(root, 'init');
  git(root, 'add', '.');
  git(root, 'commit', '-m', 'Start');
  write(root, 'src/watering/valveController.ts', 'export const alwaysOpen = true;\n');
  const rig = open();
  await rig.request('chat.query', { ...rig.here, command: '/changes' });
  const entry_id = rig.conversation.transcript.entries[0]!.id;
  expect(await rig.request('chat.review', { ...rig.here, entry_id })).toMatchObject({ status: 'complete' });
  const sent = JSON.stringify(api.requests[0]!.body.messages);
  expect(sent).toContain('+export const alwaysOpen = true;');
  expect(sent).toContain(VALVE);
  await expect(rig.request('chat.review', { ...rig.here, entry_id: 'gone' })).rejects.toMatchObject({
    code: -32602,
  });
});

test('@ completes elements and files', async () => {
  const { open, root } = await world();
  const rig = open({ host: { files: async () => [`${root}/${COMPONENTS}`, `${root}/valve-log.txt`] } });
  const complete = async (prefix: string) =>
    (await rig.request('context.complete', { ...rig.here, prefix })).items[0]?.attachment;
  expect(await complete('valve contr')).toEqual({ kind: 'element', id: VALVE });
  expect(await complete('valve')).toMatchObject({ kind: 'element' });
  expect(await complete('valve-log')).toEqual({ kind: 'file', path: 'valve-log.txt' });
  expect(await complete('component.yaml')).toEqual({ kind: 'file', path: COMPONENTS });
});
