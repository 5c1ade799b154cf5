import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import {
  MANIFEST,
  MODEL,
  SAMPLE,
  commitAll,
  copyOfSample,
  folderWith,
  git,
  serviceFor,
} from '../../support/modelFolder';

it.each([['check', 'No findings']])('one call answers %s', async (line, text) =>
  expect((await ask(SAMPLE, line)).text).toContain(text),
);

it('check says where source files went', async () => {
  const root = commitAll(copyOfSample());
  git(root, 'mv', 'src/watering/scheduler.ts', 'src/watering/rounds.ts');
  commitAll(root);
  git(root, 'mv', 'src/watering/rounds.ts', 'src/rounds.ts');
  renameSync(path.join(root, 'src/security/signature.ts'), path.join(root, 'src/signature.ts'));
  rmSync(path.join(root, 'checks/access.ts'));
  const moves = async (mayStartProcesses: boolean) =>
    (await serviceFor(root, { mayStartProcesses }).query('check', {})).data.items.map((item) => item.movedTo);
  expect(await moves(true)).toEqual(['src/signature.ts', 'src/rounds.ts', undefined]);
  expect(await moves(false)).toEqual(['src/signature.ts', undefined, undefined]);
});

it("check does not take one of DR's own files for a source that moved", async () => {
  const root = folderWith({
    ...MANIFEST,
    '.dr/README.md': '',
    [`${MODEL}/07_api/a.yaml`]: 'a: { name: A, source_reference: { locations: [{ file: README.md }] } }',
  });
  expect((await ask(commitAll(root), 'check')).text).toMatch(/README\.md, which is gone\.$/);
});
