// Review with DrBot: what is sent, and when nothing is.
import path from 'node:path';
import { expect, test } from 'vitest';
import type { RigOptions } from '../../support/chatRig';
import { writeFiles } from '../../support/modelFolder';
import { git, write } from '../../support/scratchFiles';
import { world } from './setUp';

const SOURCE = 'src/watering/valveController.ts';
const EDIT = 'export const alwaysOpen = true;\n';

const lines = (label: string, count: number) =>
  Array.from({ length: count }, (_, n) => `${label} ${n} ${'x'.repeat(40)}\n`).join('');

async function repository(options?: (root: string) => RigOptions) {
  const { open, api, root } = await world();
  const commit = () => {
    git(root, 'add', '.');
    git(root, 'commit', '-m', 'Work');
  };
  writeFiles(root, { 'package-lock.json': '{}\n', 'data/a-table.csv': '', 'zz/notes.txt': '' });
  git(root, 'init');
  commit();
  const rig = open(options?.(root));
  const results = () => rig.conversation.transcript.entries.filter((entry) => entry.kind === 'query');
  const run = async (command = '/changes') => {
    await rig.request('chat.query', { ...rig.here, command });
    return results().at(-1)!;
  };
  const review = (entry_id: string) => rig.request('chat.review', { ...rig.here, entry_id });
  const sentDiff = () => rig.all('chat.started')[0]!.entry.context.find(({ kind }) => kind === 'diff')!;
  return { api, root, rig, commit, results, run, review, sentDiff };
}

test('modelled code comes first, no large file crowds out a small one, and what is missing is named', async () => {
  const { api, root, run, review, sentDiff } = await repository();
  writeFiles(root, {
    'package-lock.json': lines('locked', 6000),
    'data/a-table.csv': lines('row', 40_000),
    'data/legacy.txt': Buffer.from('Größe\n', 'latin1'),
    'zz/notes.txt': 'a small note\n',
    'zz/new "quoted" é.txt': 'a new file\n',
    [SOURCE]: EDIT,
  });
  await review((await run()).id);

  const { label, text } = sentDiff();
  expect(label).toBe('Diff, 3 files cut or left out');
  expect(text.split('\n')[0]).toMatch(
    /data\/a-table\.csv \(cut\), data\/legacy\.txt \(left out, as it is not UTF-8\), package-lock\.json \(left out\)/,
  );
  expect(text.split('\n')[1]).toContain(SOURCE);
  for (const line of [EDIT, 'a small note', 'a new file', 'row 1000 ']) expect(text).toContain(`+${line}`);
  expect(Buffer.byteLength(text)).toBeLessThan(121_000);
  expect(api.requests[0]!.userTexts.join()).toContain(text);
});

test('a double click sends one review', async () => {
  const { api, root, run, review, sentDiff } = await repository();
  write(root, SOURCE, EDIT);
  const { id } = await run();
  expect(await Promise.all([review(id), review(id)])).toMatchObject([
    { status: 'complete' },
    { status: 'complete' },
  ]);
  expect(api.requests).toHaveLength(1);
  expect(sentDiff().label).toBe('Diff');
});

test('after a commit nothing is sent, and the old result does not go with the next question', async () => {
  const { api, root, rig, commit, results, run, review } = await repository();
  write(root, SOURCE, EDIT);
  const { id } = await run();
  commit();
  await expect(review(id)).rejects.toThrow(/Nothing was sent.*\/changes HEAD~1/);
  expect(results()).toMatchObject([{ nothingToReview: false, withheld: true }, { nothingToReview: true }]);
  expect(api.requests).toEqual([]);
  await rig.send('And now?');
  expect(api.requests[0]!.raw).not.toContain('valves-fail-shut');
});

test('after further edits the new result is shown and sent, in place of the old', async () => {
  const { api, root, results, run, review } = await repository();
  write(root, SOURCE, EDIT);
  const { id } = await run();
  write(root, 'zz/notes.txt', 'a small note\n');
  await review(id);
  expect(results()[1]!.text).toContain('zz/notes.txt');
  expect(api.requests[0]!.userTexts.filter((block) => block.includes('The user ran'))).toEqual([
    expect.stringContaining(results()[1]!.text),
  ]);
});

test('an empty result offers no review, and names the files that are unsaved', async () => {
  const { run } = await repository((root) => ({
    host: { unsavedFiles: () => [path.join(root, SOURCE), path.join(root, '../elsewhere.ts')] },
  }));
  const { text, nothingToReview } = await run();
  expect(nothingToReview).toBe(true);
  expect(text).toMatch(
    /No files differ.*\nUnsaved edits are not compared: src\/watering\/valveController\.ts\. Save/s,
  );
});
