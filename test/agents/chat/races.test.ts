// What the user, the model or the agent does while a chat is in the middle of something else.
import { appendFileSync, existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { runCommand } from '../../../src/chat/conversation/queryResults';
import { until } from '../../support/agentTurns';
import { COMPONENTS, FAKE, world } from './setUp';

test('a mode that is changed just after Enter applies from the next turn', async () => {
  const rig = (await world()).open({ agents: FAKE });
  const start = vi.spyOn(rig.conversation.agent, 'start');
  const first = rig.conversation.send({ text: 'one', attachments: [] });
  rig.settings.permissions = 'bypass';
  await first;
  await rig.send('two');
  expect(start.mock.calls.map(([{ permissions }]) => permissions)).toEqual(['ask', 'bypass']);
});

test('a change to the model while the agent warms up goes with the first question', async () => {
  const { open, root } = await world();
  const rig = open({ agents: FAKE });
  const { agent } = rig.conversation;
  const start = agent.start.bind(agent);
  const slow = vi.spyOn(agent, 'start').mockImplementation(async (options) => {
    await until(() => rig.all('chat.started').length);
    return start(options);
  });
  void rig.conversation.warm();
  await until(() => slow.mock.calls.length);
  appendFileSync(path.join(root, COMPONENTS), '\nlate: { id: application.applicationcomponent.late }\n');
  await rig.send('one');
  expect(rig.all('chat.started')[0]?.entry.context[0]?.text).toContain(
    'Elements added: application.applicationcomponent.late',
  );
});

test('a result that went with a question stopped before the launch goes with the next', async () => {
  const rig = (await world()).open({ agents: FAKE });
  await rig.request('chat.query', { ...rig.here, command: '/overview' });
  const stopped = rig.conversation.send({ text: 'one', attachments: [] });
  rig.conversation.cancel();
  expect(await stopped).toMatchObject({ status: 'cancelled' });
  for (const message of ['two', 'three']) await rig.send(message);
  const questions = rig.all('chat.started').map(({ entry }) => entry);
  expect(questions.map(({ text }) => text)).toEqual(['one', 'two', 'three']);
  const withResult = questions.filter(({ context }) => context.some(({ kind }) => kind === 'query'));
  expect(withResult.map(({ text }) => text)).toEqual(['one', 'two']);
});

test('a chat that is reopened while it closes takes questions, and one being deleted stays gone', async () => {
  const rig = (await world()).open({ agents: FAKE });
  const { conversations, conversation } = rig;
  await rig.send('!linger');
  void conversations.close(conversation.id);
  expect((await rig.send('!linger')).full_response).toBe('Answer 2 to: !linger');

  const reopened = await conversations.open(conversation.id);
  const deleted = conversations.delete(conversation.id);
  await expect(conversations.open(conversation.id)).rejects.toThrow('There is no conversation');
  await deleted;
  await runCommand(reopened.transcript, await reopened.requireChatModel(), '/overview');
  await reopened.transcript.save();
  expect(readdirSync(rig.historyFolder)).toEqual([]);
});

test('a question that meets an agent on its way out goes to a new one, in the same turn', async () => {
  const rig = (await world()).open({ agents: FAKE });
  await rig.send('!last');
  expect(await rig.send('two')).toMatchObject({ status: 'complete', full_response: 'Answer 2 to: two' });
  expect(rig.kinds()).toEqual(['user', 'text', 'end', 'user', 'text', 'end']);
});

test('an agent that says nothing of itself is not asked its version, and fails a 401 at once', async () => {
  const { open, home } = await world();
  const rig = open({ agents: { ...FAKE, env: { ...home.env, FAKE_CLAUDE_LAUNCH: 'sparse' } } });
  expect(await rig.send('!refused')).toMatchObject({
    status: 'error',
    error_message: expect.stringContaining('claude auth login'),
  });
  expect(existsSync(path.join(home.home, 'asked-version'))).toBe(false);
});
