// What the API is sent after a turn has failed.
import { describe, expect, test } from 'vitest';
import { ADAPTER, CLAUDE_VERSIONS } from '../../support/agentBench';
import { write } from '../../support/scratchFiles';
import { httpError, sequence, toolUse, type ApiRequest } from '../../support/scriptedApi';
import { VALVE, world } from './setUp';

const REFUSED = httpError(400, 'invalid_request_error', 'Not today');
const NOTES = [{ kind: 'file' as const, path: 'notes.txt' }];

const occurrences = ({ body }: ApiRequest, word: string) =>
  JSON.stringify(body.messages).split(word).length - 1;

describe.each([
  ...CLAUDE_VERSIONS.map(([name, agents]) => [name, { agents }] as const),
  ['the ACP adapter', { agent: 'adapter', agents: ADAPTER }] as const,
])('with %s', (name, options) => {
  test('Retry sends the question and its attachments once, without a removed result, and keeps the earlier turns', async () => {
    const { open, api, root } = await world(() => 'Noted: marigold.');
    write(root, 'notes.txt', 'foxglove');
    const rig = open(options);
    await rig.send('Remember a flower');
    await rig.request('chat.query', { ...rig.here, command: '/gaps' });
    const entry_id = rig.conversation.transcript.entries.at(-1)!.id;
    api.script(() => REFUSED);
    expect(await rig.send('Any quinces?', NOTES)).toMatchObject({ status: 'error' });
    expect(await rig.request('chat.retry', rig.here)).toMatchObject({ status: 'error' });
    await rig.request('chat.withhold', { ...rig.here, entry_id });
    api.script(() => 'Two.');
    await rig.request('chat.retry', rig.here);
    await rig.close();
    await open(options).request('chat.send', { ...rig.here, message: 'And later?' });

    for (const request of api.requests.slice(-2)) {
      expect(occurrences(request, 'Any quinces?'), 'the question').toBe(1);
      expect(occurrences(request, 'foxglove'), 'the attachment').toBe(1);
      expect(occurrences(request, 'marigold'), 'the earlier answer').toBe(1);
      expect(request.raw).not.toContain('The user ran');
      if (name !== 'the ACP adapter') expect(request.raw).not.toContain("from DrBot's transcript");
    }
  });
});

test('a first question that fails after a query is retried once, in a reloaded window too', async () => {
  const { open, api } = await world(sequence([toolUse('mcp__dr__find', { id: VALVE })], REFUSED));
  const rig = open();
  expect(await rig.send('Any quinces?')).toMatchObject({ status: 'error' });
  await rig.close();
  api.script(() => 'Two.');
  expect(await open().request('chat.retry', rig.here)).toMatchObject({ full_response: 'Two.' });
  expect(occurrences(api.requests.at(-1)!, 'Any quinces?')).toBe(1);
});

test('a message that the API refuses does not make the next one fail', async () => {
  const { open, api } = await world(({ raw }) => (raw.includes('poison') ? REFUSED : 'Noted: marigold.'));
  const rig = open();
  await rig.send('one');
  expect(await rig.send('poison')).toMatchObject({ status: 'error' });
  expect(await rig.send('three')).toMatchObject({ status: 'complete' });
  expect(api.requests.at(-1)!.raw).toContain('marigold');
});

test('an agent that ran a command before the failure still knows that it did', async () => {
  const { open, api, root } = await world(sequence([toolUse('Bash', { command: 'echo planted' })], REFUSED));
  const rig = open();
  write(root, 'notes.txt', 'foxglove');
  expect(await rig.send('Plant it', NOTES)).toMatchObject({ status: 'error' });
  expect(await rig.request('chat.retry', rig.here)).toMatchObject({ status: 'error' });
  api.script(() => 'Done already.');
  await rig.request('chat.retry', rig.here);
  expect(api.requests.at(-1)!.raw).toContain('echo planted');
  expect(occurrences(api.requests.at(-1)!, 'Plant it'), 'the question').toBe(1);
  expect(occurrences(api.requests.at(-1)!, 'foxglove'), 'the attachment').toBe(1);
});

test('Retry keeps the card of a proposal that the user made after the failure', async () => {
  const { open, api } = await world(() => REFUSED);
  const rig = open();
  await rig.send('Any quinces?');
  const operations = [{ op: 'update', id: VALVE, description: 'Opens each valve.' }];
  await rig.request('chat.query', { ...rig.here, command: `/propose ${JSON.stringify(operations)}` });
  api.script(() => 'Two.');
  await rig.request('chat.retry', rig.here);
  expect(rig.kinds()).toEqual(['proposal', 'user', 'text', 'end']);
});

test.each(CLAUDE_VERSIONS)(
  'a checkpoint that %s has lost leads to a new session and a recap',
  async (_, agents) => {
    const { open, api } = await world(() => 'Noted: marigold.');
    const rig = open({ agents });
    await rig.send('one');
    await rig.conversation.link.close();
    rig.conversation.transcript.update({ resumeAt: '00000000-0000-4000-8000-000000000000' });
    expect(await rig.send('two')).toMatchObject({ status: 'complete' });
    expect(api.requests[1]!.userTexts.join()).toContain('You: Noted: marigold.');
  },
);
