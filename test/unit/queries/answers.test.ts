import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { catalogue, inputFromWords, queryNamed, splitWords } from '../../../src/queries/catalogue';
import {
  MANIFEST,
  MODEL,
  SAMPLE,
  commitAll,
  copyOfSample,
  folderWith,
  git,
  serviceFor,
  writeFiles,
} from '../../support/modelFolder';

function ask(root: string, line: string) {
  const [name = '', ...words] = splitWords(line);
  return serviceFor(root).query(name, inputFromWords(queryNamed(name)!, words));
}

describe('one call answers', () => {
  it.each([
    ['overview', '44 elements'],
    ['overview --base', '42 elements'],
    ['list product', 'frost-protection "Frost Protection" [staged: added]'],
    ['impact Valve Controller', 'valve-controller --satisfies--> motivation.requirement.valves-fail-shut'],
    ['impact Valve Controller', '12 more lie beyond depth 2'],
    [
      'gaps --type requirements --to testing',
      'testing.\nmotivation:\n  motivation.requirement.report-silent-sensors',
    ],
    ['path Plot Dashboard to Save Water', '4 shortest chains'],
    ['source src/sensors', 'implements 2 elements'],
    ['source sensorGateway.ts', 'applicationcomponent.sensor-gateway'],
    [
      'changeset frost-protection',
      'after:  Runs the morning round, visiting the plots one at a time, unless frost',
    ],
    ['check', 'No findings'],
    ['search forcast clinet --limit 1', 'forecast-client'],
    ['search verifyReading --limit 1', 'signed-readings'],
    ['search plotAccess.ts --limit 1', 'plot-ownership-policy'],
    ['search zzzz | who is paged when valves stick open --limit 1', 'valve-stuck-open'],
  ])('%s', async (line, text) => expect((await ask(SAMPLE, line)).text).toContain(text));

  it('every example in the help', async () => {
    for (const { name, examples } of catalogue.filter((query) => query.name !== 'changes')) {
      for (const example of examples) expect((await ask(SAMPLE, `${name} ${example}`)).text).not.toBe('');
    }
  });
});

it.each([
  ['find', { id: 'valve-controler' }, 'not-found', 'applicationcomponent.valve-controller'],
  ['find', { id: 'Frost Guard', base: true }, 'not-found', 'only in the active changeset'],
  ['find', {}, 'usage', '"id" is missing'],
  ['trace', { id: 'Plot', depth: 0 }, 'usage', 'a whole number from 1 or "all"'],
  ['list', { layer: 'apps' }, 'usage', 'Its layers are'],
  ['list', { colour: 'red' }, 'usage', 'no input "colour"'],
  ['teleport', {}, 'usage', 'The queries are'],
])('%s refuses %j', async (name, input, kind, message) => {
  await expect(serviceFor(SAMPLE).query(name, input)).rejects.toMatchObject({
    kind,
    message: expect.stringContaining(message),
  });
});

it('names thin data as thin', async () => {
  const { text } = await ask(
    folderWith({ ...MANIFEST, [`${MODEL}/07_api/a.yaml`]: 'a: { name: Alone }' }),
    'impact Alone',
  );
  expect(text).toContain('No links are modelled');
  expect(text).toContain('Thin data');
});

it('keeps huge and hostile text within a page, and pages through everything', async () => {
  const huge = `\x1b[31m${'語'.repeat(20_000)}`;
  const ids = Array.from({ length: 120 }, (_, n) => `api.operation.${'語'.repeat(80)}-${n}`);
  const elements = Object.fromEntries(ids.map((id) => [id, { id, name: huge.slice(0, 900), uses: 'hub' }]));
  const hub = {
    id: 'hub',
    name: huge,
    description: huge,
    ...Object.fromEntries(ids.map((id) => [id, huge.slice(0, 900)])),
  };
  const service = serviceFor(
    folderWith({ ...MANIFEST, [`${MODEL}/07_api/a.yaml`]: JSON.stringify({ hub, ...elements }) }),
  );
  for (const [name, input] of Object.entries({
    list: {},
    find: { id: 'hub' },
    impact: { id: 'hub' },
    search: { query: '語語' },
  })) {
    let seen = '';
    for (let offset: string | undefined = '0'; offset !== undefined;) {
      const { text }: { text: string } = await service.query(name, { ...input, limit: 500, offset });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(16_000);
      expect(text).not.toContain('\x1b');
      seen += text;
      offset = /repeat with offset (\d+)/.exec(text)?.[1];
    }
    expect(
      ids.filter((id) => !seen.includes(`${id} `)),
      name,
    ).toEqual([]);
  }
});

describe('with git', () => {
  it('check says where source files went', async () => {
    const root = commitAll(copyOfSample());
    git(root, 'mv', 'src/watering/scheduler.ts', 'src/watering/rounds.ts');
    commitAll(root);
    git(root, 'mv', 'src/watering/rounds.ts', 'src/rounds.ts');
    renameSync(path.join(root, 'src/security/signature.ts'), path.join(root, 'src/signature.ts'));
    rmSync(path.join(root, 'checks/access.ts'));
    const moves = async (mayStartProcesses: boolean) =>
      (await serviceFor(root, { mayStartProcesses }).query('check', {})).data.items.map(
        (item) => item.movedTo,
      );
    expect(await moves(true)).toEqual(['src/signature.ts', 'src/rounds.ts', undefined]);
    expect(await moves(false)).toEqual(['src/signature.ts', undefined, undefined]);
  });

  it('changes covers every kind of change, and what hangs on it', async () => {
    const root = commitAll(copyOfSample());
    expect((await ask(root, 'changes')).text).toContain('No files differ');
    git(root, 'mv', 'src/security/signature.ts', 'src/security/keys.ts');
    rmSync(path.join(root, 'checks/access.ts'));
    const links = git(root, 'show', `HEAD:${MODEL}/relationships.yaml`);
    writeFiles(root, {
      'src/watering/valveController.ts': 'export {};\n',
      'notes ü.md': 'New\n',
      [`${MODEL}/03_product/persona.yaml`]: git(
        root,
        'show',
        `HEAD:${MODEL}/03_product/persona.yaml`,
      ).replace('once a week', 'daily'),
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

  it("check does not take one of DR's own files for a source that moved", async () => {
    const root = folderWith({
      ...MANIFEST,
      '.dr/README.md': '',
      [`${MODEL}/07_api/a.yaml`]: 'a: { name: A, source_reference: { locations: [{ file: README.md }] } }',
    });
    expect((await ask(commitAll(root), 'check')).text).toMatch(/README\.md, which is gone\.$/);
  });

  it('changes refuses where no process may start', async () => {
    await expect(
      serviceFor(commitAll(copyOfSample()), { mayStartProcesses: false }).query('changes', {}),
    ).rejects.toThrow(/untrusted/);
  });
});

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

it('a type given as a layer is pointed out', () =>
  expect(ask(SAMPLE, 'gaps requirements')).rejects.toThrow('give the option type "requirement"'));
