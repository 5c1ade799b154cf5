// A message and its attachments, from Enter until it is answered or back in the message box.
import { spawnSync } from 'node:child_process';
import { readFileSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { runSlashCommand } from '../../../src/chat/conversation/slashCommands';
import { sentChips } from '../../../src/protocol/chips';
import { commandNameOf } from '../../../src/protocol/commands';
import type { Attachment } from '../../../src/protocol/transcript';
import { until } from '../../support/agentTurns';
import { write } from '../../support/scratchFiles';
import { gate, httpError, sequence, text } from '../../support/scriptedApi';
import { FAKE, VALVE, world } from './setUp';

const ATTACHED: Attachment[] = [
  { kind: 'element', id: VALVE },
  { kind: 'file', path: 'db/schema.sql', lines: [1, 2] },
];
const RETURNED = {
  text: 'later',
  attachments: ATTACHED,
  labels: [{ label: 'Valve Controller', layer: 'application' }, { label: 'schema.sql:1-2' }],
};
const REFUSED = httpError(400, 'invalid_request_error', 'Not today');

/** A chat whose first answer is held, with `later` queued behind it. */
async function withQueuedMessage() {
  const held = gate();
  const setting = await world(
    sequence({ blocks: [text('First answer.')], holdAfterDeltas: 1, until: held.until }, 'Next.'),
  );
  const rig = setting.open();
  const first = rig.send('now');
  await until(() => rig.all('chat.response.chunk').length);
  const later = rig.send('later', ATTACHED);
  await until(() => rig.conversation.queued[0]?.labels.length);
  return { ...setting, rig, first, later, finishFirst: held.open };
}

test.each(['chat.cancel', 'chat.unqueue'] as const)(
  '%s returns a message with its attachments, to one page',
  async (method) => {
    const { rig, later } = await withQueuedMessage();
    await rig.request(method, { ...rig.here, entry_id: rig.conversation.queued[0]!.id });
    expect(await later).toMatchObject({ status: 'cancelled' });
    expect(rig.all('chat.queue').at(-1)).toMatchObject({ queued: [], returned: [RETURNED] });
    expect(await rig.request('chat.takeReturned', rig.here)).toMatchObject({ messages: [RETURNED] });
    expect(await rig.request('chat.takeReturned', rig.here)).toEqual({ messages: [] });
  },
);

test.each(['closed', 'stopped and closed', 'killed'])(
  'a queued message outlives a window that is %s',
  async (how) => {
    const { rig, open, api } = await withQueuedMessage();
    if (how === 'stopped and closed') await rig.request('chat.cancel', rig.here);
    await (how === 'killed' ? rig.conversation.transcript.save() : rig.close());

    const reloaded = open();
    expect(await reloaded.request('chat.takeReturned', rig.here)).toMatchObject({ messages: [RETURNED] });
    await reloaded.close();
    expect(await open().request('chat.takeReturned', rig.here)).toEqual({ messages: [] });
    expect(api.requests.map(({ userText }) => userText)).toEqual(['now']);
  },
);

test.each(['closes the chat', 'is killed'])(
  'a second window leaves the first one’s queue alone until that %s',
  async (how) => {
    const { rig, open } = await withQueuedMessage();
    await rig.conversation.transcript.save();
    // Both rigs run in this process, so the file is made to name another.
    const file = path.join(rig.historyFolder, `${rig.conversation.id}.jsonl`);
    const rename = (from: number, to: number) =>
      writeFileSync(file, readFileSync(file, 'utf8').replaceAll(`"pid":${from},`, `"pid":${to},`));
    rename(process.pid, process.ppid);

    const second = open({ agents: FAKE });
    expect(await second.request('chat.takeReturned', rig.here)).toEqual({ messages: [] });
    const refused = {
      message: 'mine',
      message_id: 'm',
      attachments: [{ kind: 'element' as const, id: 'no-such' }],
    };
    await expect(second.request('chat.send', { ...rig.here, ...refused })).rejects.toThrow('cannot be sent');
    expect(await second.request('chat.takeReturned', rig.here)).toMatchObject({
      messages: [{ text: 'mine' }],
    });
    await second.close();

    if (how === 'is killed') rename(process.ppid, spawnSync('true').pid);
    else await rig.close();
    expect(await open().request('chat.takeReturned', rig.here)).toMatchObject({ messages: [RETURNED] });
  },
);

test('a first message outlives a window that is killed before the message is in the transcript', async () => {
  const { open, model } = await world();
  const slowModel = gate();
  const rig = open({ agents: FAKE, host: { model: () => slowModel.until.then(() => model) } });
  const sent = rig.conversation.send({ text: 'later', attachments: ATTACHED });
  await rig.conversation.transcript.save();
  const { messages } = await open().request('chat.takeReturned', rig.here);
  expect(messages).toMatchObject([{ text: 'later', attachments: ATTACHED }]);
  slowModel.open();
  await sent;
});

test('a queued message goes with the file and the results as they were at Enter', async () => {
  const { rig, root, api, later, finishFirst } = await withQueuedMessage();
  write(root, 'db/schema.sql', '-- rewritten\n');
  await rig.request('chat.query', { ...rig.here, command: '/gaps' });
  finishFirst();
  await later;
  expect(api.requests[1]!.raw).toContain('Lines 1 to 2 of the attached file db/schema.sql');
  expect(api.requests[1]!.raw).not.toMatch(/rewritten|The user ran/);
  const chips = sentChips(rig.all('chat.started')[1]!.entry);
  expect(chips).toMatchObject(
    ATTACHED.map((attachment, index) => ({ attachment, ...RETURNED.labels[index] })),
  );

  for (const message of ['next', 'last']) await rig.send(message);
  expect(api.requests[2]!.userTexts.join()).toContain('The user ran /gaps');
  expect(api.requests[3]!.userTexts.join()).not.toContain('The user ran');
});

test('a queued message with a missing attachment comes back at once, and the others stay', async () => {
  const { rig } = await withQueuedMessage();
  await expect(rig.send('broken', [{ kind: 'file', path: 'gone.txt' }])).rejects.toThrow(
    'gone.txt is not in the workspace',
  );
  expect(rig.all('chat.queue').at(-1)).toMatchObject({
    queued: [{ text: 'later' }],
    returned: [{ text: 'broken' }],
  });
});

test.each(['chat.retry', 'chat.resume'] as const)(
  'after a failure the queue waits for %s',
  async (method) => {
    const held = gate();
    const { open, api } = await world(() => held.until.then(() => REFUSED));
    const rig = open();
    const [failed, ...waiting] = ['one', 'two', 'three'].map((message) => rig.send(message));
    await until(() => rig.conversation.queued.length === 2);
    held.open();
    expect(await failed).toMatchObject({ status: 'error' });
    expect(rig.all('chat.queue').at(-1)).toMatchObject({
      paused: true,
      queued: [{ text: 'two' }, { text: 'three' }],
    });
    expect(rig.conversation.turn).toBeUndefined();

    expect([...new Set(api.requests.splice(0).map(({ userText }) => userText))]).toEqual(['one']);
    api.script(() => 'Fine.');
    await rig.request(method, rig.here);
    expect(await Promise.all(waiting)).toMatchObject([{ status: 'complete' }, { status: 'complete' }]);
    const again = method === 'chat.retry' ? ['one'] : [];
    expect(api.requests.map(({ userText }) => userText)).toEqual([...again, 'two', 'three']);
    expect(rig.all('chat.queue').at(-1)).toMatchObject({ paused: false, queued: [] });
  },
);

test('an answer can be corrected after later ones, and a double click asks once with no error', async () => {
  const { open, api } = await world(sequence(`It is ${VALVE}s.`, 'Nothing named.'));
  const rig = open();
  await Promise.all([rig.send('Which one?'), rig.send('And then?')]);
  const entry_id = rig.conversation.transcript.entries.find(({ kind }) => kind === 'end')!.id;
  const clicks = [1, 2].map(() => rig.request('chat.correct', { ...rig.here, entry_id }));
  expect(await Promise.all(clicks)).toMatchObject([{ status: 'complete' }, { status: 'complete' }]);
  expect(api.requests).toHaveLength(3);
  expect(api.requests[2]!.userTexts.join()).toMatch(/your answer to "Which one\?".*valve-controllers/s);
  expect(rig.all('chat.started')[2]!.entry.corrects).toBe(entry_id);
});

test('a double click on Retry or on a starter asks once', async () => {
  const { open, api } = await world();
  const rig = open();
  await Promise.all(
    [1, 2].map(() => rig.request('chat.send', { ...rig.here, message: 'Hi', message_id: 'm1' })),
  );
  expect(api.requests).toHaveLength(1);
  await Promise.all([1, 2].map(() => rig.request('chat.retry', rig.here)));
  expect(api.requests).toHaveLength(2);
});

test('no slash command reaches the agent, however it is spelt', async () => {
  const { open, api } = await world();
  const rig = open();
  const actions = { help: vi.fn(), clear: vi.fn() };
  const run = (line: string) => runSlashCommand(rig.conversation, line, actions);
  for (const line of ['/help', '/HELP me', '/', '/clear', `/Trace ${VALVE}`]) await run(line);
  expect(actions.help).toHaveBeenCalledTimes(3);
  expect(actions.clear).toHaveBeenCalledTimes(1);
  expect(rig.conversation.transcript.entries).toMatchObject([{ name: 'trace', failed: false }]);
  await expect(run('/tracee x')).rejects.toThrow('Did you mean /trace?');
  await expect(run('/clera')).rejects.toThrow('Did you mean /clear?');
  await expect(run('/xyzzy now')).rejects.toThrow(/There are: .*\/find.*backticks/);
  await expect(run('/clear the cache')).rejects.toThrow('takes nothing after it');
  expect(api.requests).toEqual([]);
  expect(['/api/orders is slow', '`/health` fails', 'a /trace', '/etc.conf?'].filter(commandNameOf)).toEqual(
    [],
  );
});

test('renaming a chat keeps its date, and a new message does not', async () => {
  const rig = (await world()).open({ agents: FAKE });
  await rig.send('one');
  const lastYear = new Date('2025-03-01T10:00:00Z');
  utimesSync(path.join(rig.historyFolder, `${rig.conversation.id}.jsonl`), lastYear, lastYear);
  const listed = async () => (await rig.conversations.host.history!.list())[0]!;
  await rig.conversations.rename(rig.conversation.id, 'Spring');
  expect(await listed()).toMatchObject({ details: { title: 'Spring' }, modified: lastYear.getTime() });
  await rig.send('two');
  expect((await listed()).modified).toBeGreaterThan(lastYear.getTime());
});
