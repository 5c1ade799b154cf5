import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { catalogue } from '../../../src/queries/catalogue';
import { ask } from '../../support/askQuery';
import { cloneOf } from '../../support/gitClones';
import { MANIFEST, MODEL, folderWith, git, serviceFor, writeFiles } from '../../support/modelFolder';

const uuid = (n: number) => `3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c5${n}`;
const id = (slug: string) => `application.applicationservice.${slug}`;
const service = (n: number, slug: string, more = {}) => ({
  id: uuid(n),
  path: id(slug),
  spec_node_id: 'application.applicationservice',
  type: 'applicationservice',
  name: slug,
  ...more,
});
const uses = (source: string, target: string) => ({ source, predicate: 'uses', target });

const model = (elements: { path: string }[], links: object[]) => ({
  ...MANIFEST,
  [`${MODEL}/05_application/services.yaml`]: stringify(
    Object.fromEntries(elements.map((each) => [each.path, each])),
  ),
  [`${MODEL}/relationships.yaml`]: stringify(links),
});

const FIRST = [
  service(1, 'cart', { attributes: { serviceType: 'batch' } }),
  service(2, 'pay'),
  service(3, 'fax'),
];
const FIRST_LINKS = [uses(id('cart'), id('pay')), uses(id('pay'), id('fax'))];
const SECOND = model(
  [
    service(4, 'mail'),
    service(2, 'checkout'),
    service(1, 'cart', { attributes: { serviceType: 'synchronous' } }),
  ],
  [uses(id('checkout'), id('mail')), uses(uuid(1), uuid(2))],
);

function commit(root: string, day: string, files: Record<string, string>) {
  writeFiles(root, files);
  git(root, 'add', '-A');
  const env = { ...process.env, GIT_COMMITTER_DATE: `${day}T12:00:00`, GIT_AUTHOR_DATE: `${day}T12:00:00` };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  execFileSync('git', [...identity, 'commit', '-qm', `On ${day}`], { cwd: root, env });
}

/** A commit with no model (`v0`), then two of a model (`v1`, and the head). */
function shop() {
  const root = folderWith();
  git(root, 'init', '-q', '-b', 'main');
  commit(root, '2026-01-01', { 'README.md': 'Shop\n' });
  git(root, 'tag', 'v0');
  commit(root, '2026-02-01', model(FIRST, FIRST_LINKS));
  git(root, 'tag', 'v1');
  commit(root, '2026-03-01', SECOND);
  return root;
}

describe('diff', () => {
  it('says what the model gained, lost and changed since a tag', async () => {
    const { data, text } = await serviceFor(shop()).query('diff', { from: 'v1' });
    expect(data.items).toMatchObject([
      { kind: 'element', change: 'added', id: id('mail') },
      { kind: 'element', change: 'removed', id: id('fax') },
      { kind: 'element', change: 'changed', id: id('checkout'), formerId: id('pay') },
      {
        kind: 'element',
        change: 'changed',
        id: id('cart'),
        fields: [{ field: 'attributes.serviceType', before: 'batch', after: 'synchronous' }],
      },
      { kind: 'link', change: 'added', ...uses(id('checkout'), id('mail')) },
      { kind: 'link', change: 'removed', ...uses(id('checkout'), id('fax')) },
    ]);
    expect(text).toContain(
      '1 element added, 1 element removed, 2 elements changed, 1 link added, 1 link removed.',
    );
  });

  it('takes two revisions, a range, a merge base or a date', async () => {
    const root = shop();
    git(root, 'branch', 'old', 'v1');
    const expected = await serviceFor(root).query('diff', { from: 'v1' });
    for (const range of [
      'v1 main',
      'v1..main',
      'old...',
      'old...main',
      '2026-02-01',
      '2026-02-28 2026-03-01',
    ]) {
      expect((await ask(root, `diff ${range}`)).data, range).toMatchObject({ items: expected.data.items });
    }
  });

  it('sees no change in another order, or in UUIDs for paths', async () => {
    const root = shop();
    writeFiles(root, model(FIRST.toReversed(), [uses(uuid(2), uuid(3)), uses(uuid(1), id('pay'))]));
    expect((await ask(root, 'diff v1')).text).toContain('no changes.');
  });

  it('names the last commits that touched the model when nothing changed', async () => {
    const root = shop();
    commit(root, '2026-04-01', { 'README.md': 'A shop\n' });
    const { text } = await ask(root, 'diff HEAD~1');
    expect(text).toMatch(/touched the model's files: \w+ \(2026-03-01\), \w+ \(2026-02-01\)\./);
  });

  it('reports the changeset that was active on the later side', async () => {
    const root = shop();
    commit(root, '2026-04-01', {
      'documentation-robotics/changesets/.active': 'one',
      'documentation-robotics/changesets/one/metadata.yaml': 'id: one\nname: One\nstatus: staged\n',
      'documentation-robotics/changesets/one/changes.yaml': `- { type: delete, elementId: ${id('mail')} }`,
    });
    const active = { activeChangeset: { id: 'one', name: 'One' } };
    expect((await ask(root, 'diff v1')).data).toMatchObject(active);
    expect((await ask(root, 'diff v1..HEAD~1')).data).toMatchObject({ activeChangeset: null });
    rmSync(path.join(root, 'documentation-robotics/changesets/.active'));
    expect((await ask(root, 'diff v1..HEAD')).data).toMatchObject(active);
  });

  it('sees only what changed in meaning across a change of layout', async () => {
    const root = folderWith();
    git(root, 'init', '-q', '-b', 'main');
    const flat = (slug: string) => ({
      id: id(slug),
      name: slug,
      type: 'ApplicationService',
      serviceType: 'batch',
    });
    commit(root, '2026-01-01', {
      ...MANIFEST,
      [`${MODEL}/04_application/services.yaml`]: stringify({ cart: flat('cart'), pay: flat('pay') }),
    });
    rmSync(path.join(root, MODEL), { recursive: true });
    const typed = (serviceType: string) => ({ attributes: { serviceType } });
    writeFiles(
      root,
      model([service(1, 'cart', typed('batch')), service(2, 'pay', typed('synchronous'))], []),
    );
    const { data } = await serviceFor(root).query('diff', { from: 'HEAD' });
    expect(data.items).toMatchObject([{ id: id('pay'), fields: [{ field: 'attributes.serviceType' }] }]);
  });

  it('says that a revision had no model', async () => {
    const root = shop();
    expect((await ask(root, 'diff v0')).text).toMatch(/3 elements added.*\nThere was no model at v0/);
    await expect(ask(root, 'diff v0 v0')).rejects.toThrow('There was no model at v0');
  });
});

describe('at', () => {
  it.each([
    ['list --at v1', id('fax')],
    ['find fax --at 2026-02-15', 'The model as it was at 2026-02-15'],
    ['impact fax --at HEAD~1', `${id('pay')} --uses-->`],
    ['sql SELECT group_concat(name ORDER BY name) FROM elements --at v1', 'cart,fax,pay'],
  ])('%s', async (line, expected) => {
    expect((await ask(shop(), line)).text).toContain(expected);
  });

  it('leaves the next query on the model as it stands', async () => {
    const service = serviceFor(shop());
    const statement = "SELECT count(*) FROM elements WHERE name = 'fax'";
    expect((await service.query('sql', { statement, at: 'v1' })).data.rows).toEqual([[1]]);
    expect((await service.query('sql', { statement })).data.rows).toEqual([[0]]);
  });

  it('is an input of exactly the queries that read only the model', () => {
    for (const { name, traits, jsonSchema } of catalogue)
      expect('at' in jsonSchema.properties, name).toBe(traits.readsOnlyModel);
  });

  it.each([
    ['list --at v0', 'There was no model at v0'],
    ['list --at 2025-01-01', 'no commit as old as 2025-01-01'],
    ['list --at nowhere', '"nowhere" is not a commit'],
    ['sql SELECT * FROM files --at v1', 'cannot be used with "at"'],
  ])('refuses %s', async (line, message) => {
    await expect(ask(shop(), line)).rejects.toThrow(message);
  });

  it('says when a revision lies beyond a shallow clone', async () => {
    const clone = cloneOf(shop(), '--depth=1');
    for (const line of ['list --at HEAD~1', 'list --at 2026-02-01', 'diff v1']) {
      await expect(ask(clone, line), line).rejects.toThrow('shallow clone');
    }
  });

  it('needs a repository, and trust', async () => {
    await expect(ask(folderWith(SECOND), 'list --at HEAD')).rejects.toThrow('not in a git repository');
    const untrusted = serviceFor(shop(), { mayStartProcesses: false });
    await expect(untrusted.query('diff', { from: 'v1' })).rejects.toThrow('trusted workspace');
  });
});

it('offers tags, branches and the commits that changed the model', async () => {
  const revisions = await serviceFor(shop()).lookup('knownRevisions', undefined);
  expect(revisions.map(({ kind, date }) => `${kind} ${date}`)).toEqual([
    ...['tag 2026-02-01', 'tag 2026-01-01', 'branch 2026-03-01'],
    ...['commit 2026-03-01', 'commit 2026-02-01'],
  ]);
});

it.each(['list --at v1', 'diff v1'])('%s says how a partial clone gets an old file', async (line) => {
  const clone = cloneOf(shop(), '--filter=blob:none');
  const { text } = await ask(clone, line);
  expect(text).toMatch(/\.yaml:1: git does not have this .* the clone is partial/);
  const [, remedy] = /"git (fetch [^"]*)"/.exec(text)!;
  git(clone, ...remedy.split(' '));
  expect((await ask(clone, line)).text).not.toContain('could not be read');
});

it.each([
  [[], 'diff main...', 'This clone has it as origin/main.'],
  [['--single-branch'], 'diff main...', 'run "git fetch origin main:main"'],
  [['--single-branch'], 'diff origin/main...', 'run "git fetch origin main:refs/remotes/origin/main"'],
  [['--single-branch'], 'changes --branch', 'If that was not cloned, fetch it'],
])('in a clone of another branch %j, %s says how to get main', async (options, line, advice) => {
  const origin = shop();
  git(origin, 'branch', 'topic');
  await expect(ask(cloneOf(origin, '--branch=topic', ...options), line)).rejects.toThrow(advice);
});

it("marks no element with the state of today's source in a comparison of two commits", async () => {
  const root = shop();
  const scanner = service(5, 'scan', { source_reference: { locations: [{ file: 'scan.ts' }] } });
  commit(root, '2026-04-01', { ...model([scanner], []), 'scan.ts': 'export {};\n' });
  rmSync(path.join(root, 'scan.ts'));
  expect((await ask(root, 'diff HEAD~1')).text).toContain('[source file gone]');
  expect((await ask(root, 'diff HEAD~1 HEAD')).text).toMatch(/"scan"$/m);
  expect((await ask(root, 'changes HEAD~1..HEAD')).text).not.toContain('[source file gone]');
});
