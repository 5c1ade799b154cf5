// What the chat does with faults that only a fake agent, or a bad disk, will produce.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { until } from '../../support/agentTurns';
import { expectRecoveryFromBadDisk } from './badDisk';
import { FAKE, processesIn, world } from './setUp';

test('an agent that dies keeps its partial answer and its exit code, and the chat goes on', async () => {
  const rig = (await world()).open({ agents: FAKE });
  expect(await rig.send('!die')).toMatchObject({ status: 'error', exit_code: 3, full_response: 'Answer 1 ' });
  expect(await rig.send('again')).toMatchObject({ status: 'complete', full_response: 'Answer 2 to: again' });
});

test('a launch that fails is error -32603, and one that hangs can be stopped', async () => {
  const { open, home } = await world();
  const launching = (how: string) =>
    open({ agents: { ...FAKE, env: { ...home.env, FAKE_CLAUDE_LAUNCH: how } } });
  const crashing = launching('crash');
  await expect(crashing.send('Hi')).rejects.toMatchObject({ code: -32603 });
  expect(crashing.all('chat.complete')).toMatchObject([{ status: 'error' }]);

  const silent = launching('silent');
  const ended = silent.send('Hi');
  await until(() => silent.all('chat.started').length && processesIn(home.home).length);
  await silent.request('chat.cancel', silent.here);
  expect(await ended).toMatchObject({ status: 'cancelled' });
  await until(() => processesIn(home.home).length === 0);
});

test('silence is reported and never ends a turn; a waiting approval is not silence', async () => {
  const rig = (await world()).open({ agents: FAKE, host: { limits: { silenceMs: 20 } } });
  const hung = rig.send('!deaf');
  await until(
    () => rig.all('chat.response.chunk').length && rig.conversation.turn?.activity.text?.includes('silent'),
  );
  await rig.request('chat.cancel', rig.here);
  expect(await hung).toMatchObject({ status: 'cancelled', full_response: 'Answer 1 ' });

  const asking = rig.send('!unannounced');
  const { request_id } = await until(() => rig.all('chat.permission.request')[0]);
  await new Promise((resolve) => setTimeout(resolve, 100));
  expect(rig.conversation.turn?.activity.text).toBeNull();
  await rig.request('chat.permission.answer', { ...rig.here, request_id, decision: 'allow' });
  expect(await asking).toMatchObject({ status: 'complete' });
});

test('a withdrawn request closes its card', async () => {
  const rig = (await world()).open({ agents: FAKE });
  await rig.send('!withdraw');
  expect(rig.conversation.transcript.entries).toContainEqual(
    expect.objectContaining({ kind: 'approval', state: 'withdrawn' }),
  );
});

test('at most three idle processes are kept, idle ones end, and a deleted chat leaves nothing', async () => {
  const { open, home } = await world();
  const rig = open({ agents: FAKE });
  const busy = rig.send('!hang');
  for (let chat = 0; chat < 5; chat++) await rig.request('chat.send', { message: 'Hi' });
  const withProcess = rig.conversations.all.flatMap(({ link }, index) => (link.open ? index : []));
  expect(withProcess, 'the busy chat and the three newest keep their process').toEqual([0, 3, 4, 5]);
  for (const { id } of rig.conversations.all) await rig.conversations.delete(id);
  expect(await busy).toMatchObject({ status: 'cancelled' });
  expect(readdirSync(rig.historyFolder)).toEqual([]);
  await until(() => processesIn(home.home).length === 0);

  const impatient = open({ agents: FAKE, host: { limits: { idleMs: 10 } } });
  await impatient.send('one');
  await until(() => processesIn(home.home).length === 0);
  expect((await impatient.send('two')).full_response).toBe('Answer 2 to: two');
});

test('a disk that is unwritable warns once, the chat goes on, and all is saved once it can be', () =>
  expectRecoveryFromBadDisk((folder) => writeFileSync(folder, '')));

test('a crash in mid-answer keeps what had streamed, and two windows can write one chat', async () => {
  const { open } = await world();
  const first = open({ agents: FAKE });
  const hung = first.send('!hang');
  await until(() => first.all('chat.response.chunk').length >= 2);
  await first.conversation.transcript.save();
  const second = open({ agents: FAKE });
  const { transcript } = await second.conversations.open(first.conversation.id);
  expect(transcript.entries).toMatchObject([
    { text: '!hang' },
    { text: 'Answer 1 ', streaming: false },
    { status: 'error' },
  ]);

  await first.request('chat.cancel', first.here);
  await hung;
  const long = 'x'.repeat(600_000);
  await Promise.all(
    [first, second].map((rig, n) => rig.request('chat.send', { ...first.here, message: `${n} ${long}` })),
  );
  const lines = readFileSync(path.join(first.historyFolder, `${first.conversation.id}.jsonl`), 'utf8').split(
    '\n',
  );
  const ends = lines.map((line) => JSON.parse(line)).filter(({ entry }) => entry?.kind === 'end');
  expect(ends.map(({ entry }) => entry.status)).toEqual(['cancelled', 'complete', 'complete']);
});
