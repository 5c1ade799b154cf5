import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { Conversations } from '../../../src/chat/conversation/conversations';
import { decodeHistory } from '../../../src/chat/history/format';
import { toMarkdown } from '../../../src/chat/history/markdown';
import { HistoryStore } from '../../../src/chat/history/store';
import type { ChatHost } from '../../../src/chat/chatHost';
import { recoverAnswer } from '../../../src/chat/session/reconcileHistory';
import { silentLog } from '../../../src/base/log';
import { folderWith, type Files } from '../../support/modelFolder';

/** Users have files like this one. It is never edited: a later format gets a fixture of its own. */
const FORMAT_1 = readFileSync('test/fixtures/chat-format-1.jsonl', 'utf8').trimEnd();

function stored(content: Files[string]) {
  const folder = folderWith({ 'old.jsonl': content });
  const history = new HistoryStore(folder, (warning) => expect.fail(warning));
  const window = () =>
    new Conversations({ history, log: silentLog } as ChatHost, { notify: () => undefined });
  const open = async () => (await window().open('old')).transcript;
  return { history, window, open, file: () => readFileSync(path.join(folder, 'old.jsonl'), 'utf8') };
}

test('a conversation of format 1 opens whole, and opening writes nothing', async () => {
  const { open, file } = stored(FORMAT_1);
  const transcript = await open();
  const written = new Map(
    FORMAT_1.split('\n')
      .flatMap((line) => JSON.parse(line).entry ?? [])
      .map((entry) => [entry.id, entry]),
  );
  expect(transcript.details).toEqual({
    root: '/projects/garden',
    title: 'Größe of valves',
    agent: 'claude',
    session: expect.any(String),
    model: 'haiku',
  });
  expect(transcript.entries).toEqual([
    ...'q1 u1 h1 p1 t1 a1 a2 n1 x1 e1 u2 e2 u3'.split(' ').map((id) => written.get(id)),
    { kind: 'text', id: 'x3', text: 'Then they shut', streaming: false },
    expect.objectContaining({ kind: 'end', status: 'error' }),
  ]);
  await transcript.save();
  expect(file()).toBe(FORMAT_1);
});

test.each([
  ['CRLF and a mark', `\ufeff${FORMAT_1.replaceAll('\n', '\r\n')}\r\n`],
  ['a torn last line', `${FORMAT_1}\n{"type":"entry","entry":{"kind":"te`],
])('a file with %s reads the same, and can be added to', async (_, content) => {
  const { open, window } = stored(content);
  expect((await open()).entries).toEqual((await stored(FORMAT_1).open()).entries);
  await window().rename('old', 'Renamed');
  expect((await open()).details.title).toBe('Renamed');
});

test.each([
  ['a newer version', FORMAT_1.replace('"format":1', '"format":2'), /newer DrBot/],
  ['an editor that saved UTF-16', [...FORMAT_1].join('\0'), /cannot be read/],
  ['something else', 'Dear diary, today I wrote a long line that is no header.', /cannot be read/],
])('a file from %s is listed, refused and left untouched', async (_, content, message) => {
  const { history, window, file } = stored(content);
  expect(await history.list()).toHaveLength(1);
  await expect(window().rename('old', 'Mine')).rejects.toThrow(message);
  expect(file()).toBe(content);
});

test('damaged lines are marked once, where they stand, and the mark is never written', async () => {
  const content = FORMAT_1.replace(/^.*"id":"u2"/m, 'garbage\n{"type":"entry"}\n$&');
  const { open, file } = stored(content);
  const transcript = await open();
  const marks = transcript.entries.flatMap((entry, at) =>
    entry.kind === 'notice' && entry.text.includes('damaged') ? transcript.entries[at + 1]?.id : [],
  );
  expect(marks).toEqual(['u2']);
  await transcript.save();
  expect(file()).toBe(content);
});

test('damage to one line costs at most that line’s record', () => {
  const lines = FORMAT_1.split('\n');
  const whole = decodeHistory(FORMAT_1);
  const damage = fc.oneof(fc.string({ unit: 'binary' }), fc.json(), fc.constant(''));
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: lines.length - 1 }),
      fc.nat(400),
      fc.nat(40),
      damage,
      (at, from, cut, junk) => {
        const line = lines[at]!;
        const read = decodeHistory(
          lines.with(at, line.slice(0, from) + junk + line.slice(from + cut)).join('\n'),
        );
        if (read.state !== 'readable' || whole.state !== 'readable')
          expect.fail('The file should be readable.');
        const lost = whole.entries.filter(
          ({ id }) => !id.endsWith('-cut') && !read.entries.some((entry) => entry.id === id),
        );
        expect(lost.length).toBeLessThanOrEqual(1);
        expect(toMarkdown('Title', read.entries)).toContain('## You');
      },
    ),
    { seed: 11, numRuns: 500 },
  );
});

test('an export holds the questions, answers, tools and tallies', async () => {
  const markdown = toMarkdown('Valves', (await stored(FORMAT_1).open()).entries);
  expect(markdown).toMatch(
    /^# Valves\n.*## You\n\nValves\?\n\nSent with: Water.*````\nNot now ```\n````.*1 not: `api\.operation\.x`.*Then they shut/s,
  );
});

test.each([
  ['And then?', 'Then they shut for the night.'],
  ['Another question', 'Then they shut'],
])('an agent’s replay of %j leaves the cut answer as %j', async (question, expected) => {
  const transcript = await stored(FORMAT_1).open();
  const count = transcript.entries.length;
  recoverAnswer(transcript, [
    { role: 'user', text: question },
    { role: 'assistant', text: 'Then they shut for the night.' },
  ]);
  await transcript.save();
  expect([transcript.entries.length, transcript.entries.at(-2)]).toMatchObject([count, { text: expected }]);
});
