import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { MANIFEST, SAMPLE, folderWith } from '../../support/modelFolder';

it.each([
  [
    'changeset frost-protection',
    'after:  Runs the morning round, visiting the plots one at a time, unless frost',
  ],
])('one call answers %s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));

it("changeset reads the Python CLI's format, whose updates list only what changes", async () => {
  const root = folderWith({
    ...MANIFEST,
    '.dr/changesets/registry.yaml': 'changesets: { one: { name: One } }',
    '.dr/changesets/active': 'one',
    '.dr/changesets/one/metadata.yaml': 'name: One\nstatus: active\n',
    '.dr/changesets/one/changes.yaml': `changes:
  - { operation: add, element_id: api.operation.b, layer: api, data: { name: B } }
  - operation: update
    element_id: api.operation.a
    layer: api
    before: { name: A, method: GET, description: Old }
    after: { description: New }
  - { operation: delete, element_id: api.operation.c, layer: api, before: { name: C } }`,
  });
  expect((await ask(root, 'changeset One')).data).toMatchObject({
    activeChangeset: null,
    items: [
      { change: 'add', id: 'api.operation.b', name: 'B', layer: 'api' },
      { change: 'update', name: 'A', fields: [{ field: 'description', before: 'Old', after: 'New' }] },
      { change: 'delete', name: 'C' },
    ],
  });
  expect((await ask(root, 'check')).data).toMatchObject({ total: 0 });
});
