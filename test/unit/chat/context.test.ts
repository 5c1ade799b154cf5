import path from 'node:path';
import { expect, test } from 'vitest';
import { describeAttachment } from '../../../src/chat/context/attachments';
import { MAX_PROMPT_BYTES, systemPrompt } from '../../../src/chat/context/systemPrompt';
import type { ChatHost } from '../../../src/chat/chatHost';
import { chatModelOf } from '../../../src/chat/context/chatModel';
import { catalogue } from '../../../src/queries/catalogue';
import {
  copyOfSample,
  folderWith,
  MANIFEST,
  MODEL,
  serviceFor,
  writeFiles,
  type Files,
} from '../../support/modelFolder';

async function promptFor(root: string, hasDr = false) {
  return systemPrompt(await serviceFor(root).lookup('chatSummary', undefined), {
    hasDr,
    mayRunCommands: true,
  });
}

test('the prompt outlines the model and every query, and speaks of dr only when it is installed', async () => {
  const [without, withDr] = [await promptFor(copyOfSample()), await promptFor(copyOfSample(), true)];
  expect(without).toMatch(/Name: Allotment Irrigation\nSpec version: 0\.9\.0\nDescription: Soil sensors/);
  expect(without).toMatch(
    /- security \(3\): .*NIST.*- testing \(3\).*Most recently changed:\n- product\.feature\.frost-protection/s,
  );
  for (const { name } of catalogue) expect(without).toContain(`\n- ${name}`);
  expect(without).not.toContain('dr upgrade');
  expect(withDr).toContain('`dr upgrade` loses data');
});

test.each([
  ['0.8.3', 12],
  ['0.9.0', 13],
])('the prompt for spec %s has %i layers', async (version, layers) => {
  const prompt = await promptFor(folderWith({ [`${MODEL}/manifest.yaml`]: `spec_version: ${version}\n` }));
  expect(prompt.match(/^- [a-z-]+ \(0\): .+ \[.+\]$/gm)).toHaveLength(layers);
});

test('no model can make the prompt large, or start a section of it', async () => {
  const long = `\\n# Orders ${'界'.repeat(5000)}`;
  const files: Files = {
    [`${MODEL}/manifest.yaml`]: `project: { name: "${long}", description: "${long}" }\n`,
  };
  for (let n = 0; n < 200; n++) {
    files[`${MODEL}/${n + 20}_layer${n}/a.yaml`] =
      `e: { id: "${n}${long}", name: "${long}", metadata: { updated_at: 2026-01-01 } }\n`;
  }
  const prompt = await promptFor(folderWith(files), true);
  expect(Buffer.byteLength(prompt)).toBeLessThanOrEqual(MAX_PROMPT_BYTES);
  expect(prompt).toContain('- testing (0)');
  expect(prompt).not.toMatch(/^# Orders/m);
});

test('an update names what was added, changed and removed; a rewrite that changes nothing is no update', async () => {
  const file = `${MODEL}/07_api/a.yaml`;
  const root = folderWith({ ...MANIFEST, [file]: 'a: { id: api.op.a }\nb: { id: api.op.b }\n' });
  const model = serviceFor(root);
  const { revision: since } = await model.lookup('chatSummary', undefined);
  const update = async (content: string) => {
    writeFiles(root, { [file]: content });
    return (await model.lookup('chatBriefing', { search: '', since, skip: [] })).update?.split('\n').slice(1);
  };
  expect(await update('# A note\na: { id: api.op.a }\nb: { id: api.op.b }\n')).toBeUndefined();
  expect(await update('a: { id: api.op.a, uses: api.op.c }\nc: { id: api.op.c }\n')).toEqual([
    'Elements added: api.op.c',
    'Elements changed: api.op.a',
    'Elements removed: api.op.b',
    'Links added: api.op.a --uses--> api.op.c',
  ]);
});

test.each<[string, Files[string], [number, number] | undefined, RegExp]>([
  ['some lines', 'one\r\ntwo\r\nthree', [2, 9], /^Lines 2 to 3 .*:\ntwo\nthree$/],
  ['UTF-16', Buffer.from('\ufeffGröße', 'utf16le'), undefined, /:\nGröße$/],
  ['a binary file', Uint8Array.of(1, 0, 2), undefined, /binary/],
  ['a long file', 'x'.repeat(50_000), undefined, /\[2000 more characters are left out\]$/],
])('an attachment of %s', async (_, content, lines, expected) => {
  const root = folderWith({ ...MANIFEST, 'a b.txt': content });
  const chatModel = chatModelOf({ folders: () => [root] } as ChatHost, serviceFor(root));
  expect(
    (await describeAttachment(chatModel, { kind: 'file', path: path.join(root, 'a b.txt'), lines })).text,
  ).toMatch(expected);
});

test.each<[string, Partial<ChatHost>]>([
  ['with no editor', {}],
  [
    'that the editor decodes with replacement characters',
    { decode: async (bytes) => Buffer.from(bytes).toString() },
  ],
  ['with unsaved edits to its garbled text', { unsavedText: () => 'Gr\uFFFD\uFFFDe!' }],
])('an attachment in a legacy encoding is refused, %s', async (_, host) => {
  const root = folderWith({ ...MANIFEST, 'old.txt': Buffer.from('Größe', 'latin1') });
  const chatModel = chatModelOf({ folders: () => [root], ...host } as ChatHost, serviceFor(root));
  await expect(describeAttachment(chatModel, { kind: 'file', path: 'old.txt' })).rejects.toThrow(
    /old\.txt is not valid UTF-8.*save it as UTF-8/,
  );
});
