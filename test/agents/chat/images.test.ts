// Images in a question: what the API is sent, what is refused, and what is stored.
import { readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { redact } from '../../../src/agents/redact';
import { toMarkdown } from '../../../src/chat/history/markdown';
import { MEDIA_TYPES, type ImageFormat } from '../../../src/protocol/images';
import { ADAPTER, CLAUDE_VERSIONS } from '../../support/agentBench';
import type { Rig } from '../../support/chatRig';
import { fakeAcpAgent, receivedByFake } from '../../support/fakeAcpAgent';
import { HEIC, imagesSent, whiteboard } from '../../support/sampleImages';
import { httpError } from '../../support/scriptedApi';
import { world } from './setUp';

const TEXT_ONLY = { agent: 'plain', agents: { acpAgents: { plain: fakeAcpAgent() } } };
const FORMATS = ['png', 'jpg', 'gif', 'webp'] as const;

const base64 = (format: ImageFormat) => whiteboard(format).toString('base64');
const asSent = (format: ImageFormat) => ({ media_type: MEDIA_TYPES[format], data: base64(format) });

async function add(rig: Rig, format: ImageFormat, name = `board.${format}`) {
  const { attachment } = await rig.request('image.add', { name, data: base64(format) });
  return attachment;
}

function storedImages({ historyFolder }: Rig): string[] {
  const entries = readdirSync(path.join(historyFolder, 'images'), { recursive: true, withFileTypes: true });
  return entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
}

test.each([
  ...CLAUDE_VERSIONS.map(([name, agents]) => [name, { agents }] as const),
  ['the ACP adapter', { agent: 'adapter', agents: ADAPTER }] as const,
])('images reach the API through %s, once, after a reload and Retry too', async (_name, options) => {
  const { open, api } = await world(() => httpError(400, 'invalid_request_error', 'Not today'));
  const rig = open(options);
  const images = await Promise.all(FORMATS.map((format) => add(rig, format, 'image.png')));
  expect(await rig.send('Model this', images)).toMatchObject({ status: 'error' });
  await rig.close();

  api.script(() => 'Three boxes.');
  expect(await open(options).request('chat.retry', rig.here)).toMatchObject({ status: 'complete' });
  expect(imagesSent(api.requests.at(-1)!)).toEqual(FORMATS.map(asSent));
  expect(api.requests.at(-1)!.raw).toContain('Model this');
});

test('an image needs no text, and its bytes are in no history line or notification', async () => {
  const { open, api } = await world(() => 'Three boxes.');
  const rig = open();
  await rig.send('', [await add(rig, 'png', 'my_board.png')]);
  expect(imagesSent(api.requests[0]!)).toEqual([asSent('png')]);
  expect(api.requests[0]!.raw).toContain('Say what the attached images show');

  const { details, entries } = rig.conversation.transcript;
  expect(details.title).toBe('my_board.png');
  expect(toMarkdown('Chat', entries)).toContain('Image (not in this export): `my_board.png`');
  const start = base64('png').slice(0, 40);
  const history = readFileSync(path.join(rig.historyFolder, `${rig.conversation.id}.jsonl`), 'utf8');
  expect(history).toContain('my_board.png');
  expect(history).not.toContain(start);
  expect(JSON.stringify(rig.notifications)).not.toContain(start);
  expect(redact(JSON.stringify(asSent('png')))).not.toContain(start);
});

test('an agent that declares no images is sent nothing, and the message comes back whole', async () => {
  const { open, home } = await world();
  const rig = open(TEXT_ONLY);
  const attachments = [await add(rig, 'png')];
  const sent = rig.request('chat.send', { ...rig.here, message: 'Model this', message_id: 'm', attachments });
  await expect(sent).rejects.toThrow('Nothing was sent. plain does not take images. Remove them');
  expect(receivedByFake(home.home, 'session/prompt')).toEqual([]);
  expect(rig.kinds()).toEqual([]);
  const { messages } = await rig.request('chat.takeReturned', rig.here);
  expect(messages).toMatchObject([{ text: 'Model this', attachments }]);
  expect(await rig.send('Hello')).toMatchObject({ full_response: 'You said: Hello' });
});

test('a queued image comes back on Stop, and can be sent in another chat', async () => {
  const { open, api } = await world(() => new Promise(() => undefined));
  const rig = open();
  const image = await add(rig, 'jpg');
  const turns = [rig.send('one'), rig.send('two', [image])];
  await expect.poll(() => rig.conversation.queued[0]?.labels).toEqual([{ label: 'board.jpg' }]);
  await rig.request('chat.cancel', rig.here);
  await Promise.all(turns);
  const { messages } = await rig.request('chat.takeReturned', rig.here);

  api.script(() => 'Seen.');
  const other = await rig.request('chat.send', { message: 'two', attachments: messages[0]!.attachments });
  expect(imagesSent(api.requests.at(-1)!)).toEqual([asSent('jpg')]);

  await rig.conversations.delete(rig.conversation.id);
  expect(await rig.request('image.read', { attachment: image })).toEqual(asSent('jpg'));
  await rig.conversations.delete(other.conversation_id);
  expect(storedImages(rig)).toEqual([]);
});

test('an agent that has lost the chat gets its images again, and one that is gone is named', async () => {
  const { open, api } = await world(() => 'Seen.');
  const rig = open();
  await rig.send('Model this', [await add(rig, 'png'), await add(rig, 'gif')]);
  rig.conversation.transcript.update({ session: '' });
  await rig.conversation.link.close();
  rmSync(storedImages(rig).find((file) => file.endsWith('.gif'))!);

  await rig.send('And the red box?');
  expect(imagesSent(api.requests.at(-1)!)).toEqual([asSent('png')]);
  const leftOut = 'board.gif (its stored copy is missing or damaged)';
  expect(api.requests.at(-1)!.raw).toContain(leftOut);
  expect(rig.conversation.transcript.entries).toContainEqual(
    expect.objectContaining({
      kind: 'notice',
      text: `These earlier images were not sent again: ${leftOut}.`,
    }),
  );
});

test('an attached image file goes as an image, whatever its name', async () => {
  const { open, api, root } = await world(() => 'Seen.');
  writeFileSync(path.join(root, 'board.dat'), whiteboard('webp'));
  writeFileSync(path.join(root, 'photo.heic'), HEIC);
  const rig = open();
  await expect(rig.send('This', [{ kind: 'file', path: 'photo.heic' }])).rejects.toThrow(
    'photo.heic is a HEIC image',
  );
  await rig.send('This', [{ kind: 'file', path: 'board.dat' }]);
  expect(api.requests.map(imagesSent)).toEqual([[asSent('webp')]]);
});

describe('the store', () => {
  test('reports a copy that is damaged or missing, and nothing is sent', async () => {
    const { open, api } = await world();
    const rig = open();
    const image = await add(rig, 'png');
    const [file = ''] = storedImages(rig);
    writeFileSync(file, whiteboard('gif'));
    await expect(rig.send('This', [image])).rejects.toThrow(
      'The stored copy of board.png is damaged. Attach',
    );
    rmSync(file);
    await expect(rig.request('image.read', { attachment: image })).rejects.toThrow('board.png is missing');
    expect(api.requests).toEqual([]);
  });

  test('takes only its own ids, base64, and ten images a message', async () => {
    const rig = (await world()).open();
    const attachment = { kind: 'image' as const, id: '../board.png', name: 'a' };
    await expect(rig.request('image.read', { attachment })).rejects.toThrow('expected an id from image.add');
    await expect(rig.request('image.add', { name: 'a', data: 'data:,' })).rejects.toThrow('expected base64');
    const images = [];
    for (let count = 0; count <= 10; count++) {
      const data = Buffer.concat([whiteboard('png'), Buffer.alloc(count)]).toString('base64');
      images.push((await rig.request('image.add', { name: 'a', data })).attachment);
    }
    await expect(rig.send('These', images)).rejects.toThrow('11 images, over the limit of 10');
  });

  test('deletes the old images that were never sent, and no others', async () => {
    const { open } = await world(() => 'Seen.');
    const rig = open();
    await rig.send('Sent', [await add(rig, 'png')]);
    await add(rig, 'gif');
    const refusing = open(TEXT_ONLY);
    await expect(refusing.send('Refused', [await add(rig, 'webp')])).rejects.toThrow('Nothing was sent');
    await refusing.close();
    const longAgo = new Date(Date.now() - 15 * 24 * 60 * 60_000);
    for (const file of storedImages(rig)) {
      utimesSync(file, longAgo, longAgo);
      utimesSync(path.dirname(file), longAgo, longAgo);
    }
    await add(rig, 'jpg');

    await rig.conversations.host.history!.deleteUnusedImages();
    expect(
      storedImages(rig)
        .map((file) => path.extname(file))
        .sort(),
    ).toEqual(['.jpg', '.png']);
  });
});
