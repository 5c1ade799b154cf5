import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import {
  MANIFEST,
  MODEL,
  commitAll,
  copyOfSample,
  folderWith,
  git,
  serviceFor,
  writeFiles,
} from '../../support/modelFolder';

it('changes covers every kind of change, and what hangs on it', async () => {
  const root = commitAll(copyOfSample());
  expect((await ask(root, 'changes')).text).toContain('No files differ');
  git(root, 'mv', 'src/security/signature.ts', 'src/security/keys.ts');
  rmSync(path.join(root, 'checks/access.ts'));
  const links = git(root, 'show', `HEAD:${MODEL}/relationships.yaml`);
  writeFiles(root, {
    'src/watering/valveController.ts': 'export {};\n',
    'notes ü.md': 'New\n',
    [`${MODEL}/03_product/persona.yaml`]: git(root, 'show', `HEAD:${MODEL}/03_product/persona.yaml`).replace(
      'once a week',
      'daily',
    ),
    [`${MODEL}/relationships.yaml`]: `${links}\n- { source: ux.view.plot-dashboard, predicate: uses, target: data-model.objectschema.plot }\n`,
  });
  const { data, text } = await serviceFor(root).query('changes', {});
  expect(
    Object.fromEntries(
      data.items.map((item) => [item.name, item.files[0]?.status ?? item.edit ?? item.linkEdits[0]?.edit]),
    ),
  ).toEqual({
    'Neighbour Cannot Water': 'deleted',
    'Signed Readings': 'renamed',
    'Valve Controller': 'modified',
    'Weekend Gardener': 'updated',
    'Plot Dashboard': 'added',
  });
  expect(data.uncovered).toEqual([{ path: 'notes ü.md', status: 'untracked' }]);
  expect(text).toMatch(
    /Goals[^]*Save Water[^]*Requirements[^]*Valves Fail Shut[^]*Plot Ownership Policy[^]*APIs[^]*Tests[^]*Valve Time Is Capped/,
  );

  git(root, 'switch', '-qc', 'topic');
  commitAll(root);
  expect((await serviceFor(root).query('changes', { branch: true })).data).toMatchObject({
    ref: 'main',
    total: 5,
  });
});

it('changes shows what the active changeset has gained, and the links that a deletion leaves', async () => {
  const changes = 'documentation-robotics/changesets/one/changes.yaml';
  const first = '- { type: update, elementId: a, after: { description: Earlier } }\n';
  const root = folderWith({
    ...MANIFEST,
    [`${MODEL}/07_api/a.yaml`]: [...'abcd'].map((id) => `${id}: { id: ${id}, name: ${id} }\n`).join(''),
    [`${MODEL}/07_api/e.yaml`]: 'e: { id: e, name: e }',
    [`${MODEL}/relationships.yaml`]:
      '[{ source: a, predicate: uses, target: c }, { source: a, predicate: uses, target: e }]',
    'documentation-robotics/changesets/.active': 'one',
    'documentation-robotics/changesets/one/metadata.yaml': 'status: staged',
    [changes]: first,
  });
  writeFiles(commitAll(root), {
    [`${MODEL}/07_api/e.yaml`]: '',
    [changes]: `${first}- { type: update, elementId: b, after: { description: New } }
- { type: delete, elementId: c }
- { type: relationship-add, elementId: "d::uses::b" }`,
  });
  const { data, text } = await ask(root, 'changes');
  expect(data).toMatchObject({
    items: [
      { id: 'e', edit: 'deleted', dangling: [{ source: 'a' }] },
      { id: 'b', edit: 'updated', staged: 'updated', fields: [{ field: 'description', after: 'New' }] },
      { id: 'c', edit: 'deleted', staged: 'deleted', dangling: [{ source: 'a' }] },
      { id: 'd', linkEdits: [{ target: 'b', edit: 'added' }] },
    ],
  });
  expect(text).toMatch(/deleted in the changeset\n +still named by: a --uses--> c/);
  expect((await ask(root, 'changes --base')).data).toMatchObject({ items: [{ id: 'e' }] });
});

it('changes takes a range as the branch against its base', async () => {
  const root = commitAll(copyOfSample());
  git(root, 'switch', '-qc', 'topic');
  writeFiles(root, { 'new.ts': '' });
  expect((await ask(commitAll(root), 'changes main...HEAD')).text).toContain(
    '1 file changed against the merge base with main',
  );
});

it.each(['relationships.yaml', '03_product/persona.yaml'])(
  'changes does not take damage to %s for a deletion, nor its repair for an addition',
  async (name) => {
    const root = commitAll(copyOfSample());
    const file = `${MODEL}/${name}`;
    const sound = git(root, 'show', `HEAD:${file}`);
    const untouched = { total: 0, modelFiles: [{ path: file }] };
    writeFiles(root, { [file]: 'a: [' });
    expect((await ask(root, 'changes')).data).toMatchObject(untouched);
    writeFiles(commitAll(root), { [file]: sound });
    expect((await ask(root, 'changes')).data).toMatchObject(untouched);
  },
);

it('changes refuses where no process may start', async () => {
  await expect(
    serviceFor(commitAll(copyOfSample()), { mayStartProcesses: false }).query('changes', {}),
  ).rejects.toThrow(/untrusted/);
});
