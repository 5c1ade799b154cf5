import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { MANIFEST, MODEL, SAMPLE, folderWith } from '../../support/modelFolder';

it.each([
  ['overview', '44 elements'],
  ['overview --base', '42 elements'],
])('one call answers %s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));

it('overview orders changes by their time, whatever its zone', async () => {
  const root = folderWith({
    ...MANIFEST,
    [`${MODEL}/07_api/a.yaml`]:
      'a: { updated_at: "2026-03-01T12:00:00+05:30" }\nb: { updated_at: "2026-03-01T09:00:00Z" }',
  });
  expect((await ask(root, 'overview')).data).toMatchObject({
    recentlyChanged: [{ name: 'b' }, { name: 'a' }],
  });
});
