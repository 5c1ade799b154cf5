import { renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { commitAll, folderWith, git, serviceFor, writeFiles } from '../../support/modelFolder';
import { matchesOf, modelOf } from '../../support/reviewModels';

const CART = `export class Cart {
  add(item: string) {
    this.items.push(item);
  }

  total() {
    const prices = this.items.map(priceOf);
    return prices.reduce(sum, 0);
  }
}

export function discount() {
  return 0.1;
}
`;
const MAILER = 'export class Mailer {\n  send() {}\n}\n';

function shop(links = '[]'): string {
  const model = modelOf(
    {
      cart: 'src/cart.ts#Cart',
      add: 'src/cart.ts#Cart.add',
      total: 'src/cart.ts#Cart.total',
      discount: 'src/cart.ts#discount',
      mailer: 'src/mail/mailer.ts#Mailer',
      jobs: 'src/jobs',
      port: 'config.json#server.port',
      report: 'report.py#Report.render',
    },
    links,
  );
  return commitAll(
    folderWith({
      ...model,
      'src/cart.ts': CART,
      'src/mail/mailer.ts': MAILER,
      'src/mail/index.ts': "export * from './mailer';\n",
      'src/jobs/nightly.ts': 'export function nightly() {}\n',
      'config.json': '{\n  "server": {\n    "port": 80,\n    "host": "a"\n  }\n}\n',
      'report.py': 'class Report:\n    @cached\n    def render(self):\n        return 1\n',
      'package.json': '{\n  "dependencies": {\n    "old": "1"\n  }\n}\n',
    }),
  );
}

const review = (root: string, input = {}) => serviceFor(root).query('changes', input);
const reviewOf = (files: Record<string, string>, root = shop()) => {
  writeFiles(root, files);
  return review(root);
};
const ADD_LINE = '    this.items.push(item);\n';
const ONLY_NEARBY = { cart: 'nearby', add: 'nearby', total: 'nearby', discount: 'nearby' };

describe('matches', () => {
  it.each([
    [
      'an edit inside a method',
      { 'src/cart.ts': CART.replace('push', 'unshift') },
      { ...ONLY_NEARBY, cart: 'symbol', add: 'symbol' },
    ],
    [
      'a line that is only deleted',
      { 'src/cart.ts': CART.replace(ADD_LINE, '') },
      { ...ONLY_NEARBY, cart: 'symbol', add: 'symbol' },
    ],
    [
      'a symbol that is deleted',
      { 'src/cart.ts': CART.replace(/export function[^]*/, '') },
      { ...ONLY_NEARBY, discount: 'symbol' },
    ],
    ['lines that shift every symbol', { 'src/cart.ts': `// One\n// Two\n${CART}` }, ONLY_NEARBY],
    [
      'other line ends and a byte-order mark',
      { 'src/cart.ts': `\uFEFF${CART.replaceAll('\n', '\r\n')}` },
      ONLY_NEARBY,
    ],
    [
      'a key',
      { 'config.json': '{\n  "server": {\n    "port": 81,\n    "host": "a"\n  }\n}\n' },
      { port: 'symbol' },
    ],
    [
      'another key',
      { 'config.json': '{\n  "server": {\n    "port": 80,\n    "host": "b"\n  }\n}\n' },
      { port: 'nearby' },
    ],
    [
      'a decorator',
      { 'report.py': 'class Report:\n    @timed\n    def render(self):\n        return 1\n' },
      { report: 'symbol' },
    ],
    ['a file in a folder', { 'src/jobs/weekly.ts': 'export function weekly() {}\n' }, { jobs: 'file' }],
  ])('%s', async (_, files, expected) => {
    const { data } = await reviewOf(files);
    expect(matchesOf(data)).toEqual(expected);
  });

  it('are ranked, and what only shares a file is folded and has no dependents', async () => {
    const root = shop(
      '[{ source: mailer, predicate: uses, target: add }, { source: jobs, predicate: uses, target: discount }]',
    );
    const { data, text } = await reviewOf({ 'src/cart.ts': CART.replace('0.1', '0.2') }, root);
    expect(data.items[0]).toMatchObject({
      id: 'discount',
      symbols: [
        { change: 'modified', line: 12, endLine: 14, changedLine: 13, linesAdded: 1, linesRemoved: 1 },
      ],
    });
    expect(data.dependents.map(({ id }) => id)).toEqual(['jobs']);
    expect(text).toContain('touching 1 element. 3 more only share a file');
    expect(text).toContain('src/cart.ts: cart, add, total');
    expect(data.todo).toEqual([]);
  });

  it("list all of a folder's many files in JSON, and the first few in text", async () => {
    const files = Object.fromEntries(
      Array.from({ length: 120 }, (_, index) => [`src/jobs/${index}.txt`, '']),
    );
    const { data, text } = await reviewOf(files);
    expect(data.items[0]?.files).toHaveLength(120);
    expect(text).toContain('and 116 more files');
  });
});

it("a generator's new timestamp touches nothing, and any other edit touches a symbol that names the file", async () => {
  const client = (time: string, body = '') => `// Generated at ${time}\nexport class Client {${body}}\n`;
  const root = commitAll(
    folderWith({ ...modelOf({ named: 'api.ts#api', whole: 'api.ts' }), 'api.ts': client('noon') }),
  );
  expect(matchesOf((await reviewOf({ 'api.ts': client('night') }, root)).data)).toEqual({
    named: 'nearby',
    whole: 'nearby',
  });
  expect(matchesOf((await reviewOf({ 'api.ts': client('night', 'a = 1') }, root)).data)).toEqual({
    named: 'file',
    whole: 'file',
  });
});

describe('todo', () => {
  it("re-points a symbol that was a renamed file's name", async () => {
    const root = commitAll(folderWith({ ...modelOf({ named: 'api.ts#api' }), 'api.ts': MAILER }));
    git(root, 'mv', 'api.ts', 'client.ts');
    expect((await review(root)).data.todo).toMatchObject([{ kind: 'repoint', to: { file: 'client.ts' } }]);
  });

  it('lists a lost source once while a changeset is active', async () => {
    const files = {
      ...modelOf({ mailer: 'api.ts#Mailer' }),
      'api.ts': MAILER,
      'documentation-robotics/changesets/.active': 'one',
      'documentation-robotics/changesets/one/metadata.yaml': 'status: staged',
      'documentation-robotics/changesets/one/changes.yaml': '[]',
    };
    const root = commitAll(folderWith(files));
    git(root, 'mv', 'api.ts', 'client.ts');
    expect((await review(root)).data.todo).toMatchObject([{ kind: 'repoint', to: { file: 'client.ts' } }]);
  });

  it('re-points a package that moved to another list', async () => {
    const manifest = (list: string) => JSON.stringify({ dependencies: {}, [list]: { vite: '6' } }, null, 2);
    const files = {
      ...modelOf({ vite: 'package.json#dependencies.vite' }),
      'package.json': manifest('dependencies'),
    };
    const { data } = await reviewOf(
      { 'package.json': manifest('devDependencies') },
      commitAll(folderWith(files)),
    );
    expect(data.todo).toMatchObject([
      { kind: 'repoint', to: { file: 'package.json', symbol: 'devDependencies.vite' } },
    ]);
  });

  it('re-points a renamed file and folder, whether or not git saw the rename', async () => {
    const root = shop();
    git(root, 'mv', 'src/jobs', 'src/tasks');
    renameSync(path.join(root, 'src/mail/mailer.ts'), path.join(root, 'src/post.ts'));
    expect((await review(root)).data.todo).toMatchObject([
      { kind: 'repoint', element: { id: 'mailer' }, to: { file: 'src/post.ts', symbol: 'Mailer' } },
      { kind: 'repoint', element: { id: 'jobs' }, to: { file: 'src/tasks' }, evidence: 'git' },
    ]);
  });

  it('re-points a file that was renamed and edited, and is not staged', async () => {
    const root = commitAll(folderWith({ ...modelOf({ cart: 'src/cart.ts' }, '[]'), 'src/cart.ts': CART }));
    rmSync(path.join(root, 'src/cart.ts'));
    const { data } = await reviewOf({ 'src/basket.ts': CART.replace('0.1', '0.2') }, root);
    expect(data.todo).toMatchObject([
      { kind: 'repoint', to: { file: 'src/basket.ts' }, evidence: 'content' },
    ]);
  });

  it('re-points a renamed method, and a function that moved to another file', async () => {
    const [cart, discount] = CART.replace('total()', 'sum()').split(/(?=export function)/);
    const { data } = await reviewOf({ 'src/cart.ts': cart!, 'src/prices.ts': discount! });
    expect(data.todo).toMatchObject([
      { kind: 'repoint', element: { id: 'total' }, to: { file: 'src/cart.ts', symbol: 'Cart.sum' } },
      { kind: 'repoint', element: { id: 'discount' }, to: { file: 'src/prices.ts', symbol: 'discount' } },
    ]);
  });

  it('has a definition that was deleted while its uses stay', async () => {
    const cart = CART.replace(/export function[^]*/, 'console.log(discount());\n');
    const { data } = await reviewOf({ 'src/cart.ts': cart });
    expect(data.todo).toMatchObject([{ kind: 'code-gone', element: { id: 'discount' } }]);
  });

  it('tells code that is gone from new code that took its place', async () => {
    const root = shop();
    rmSync(path.join(root, 'src/jobs'), { recursive: true });
    const refund = 'export function refund() {\n  return pay(-1);\n}\nfunction helper() {}\n';
    const files = {
      'src/cart.ts': CART.replace(/export function[^]*/, refund),
      'src/cart.test.ts': 'export function check() {}\n',
    };
    const { data, text } = await reviewOf(files, root);
    expect(data.todo).toMatchObject([
      { kind: 'code-gone', element: { id: 'discount' } },
      { kind: 'code-gone', element: { id: 'jobs' } },
      { kind: 'new-code', file: 'src/cart.ts', definitions: [{ name: 'refund', line: 12 }] },
    ]);
    expect(text).toMatch(/To update in the model \(3\):(\n {2}.*){3}$/);
  });

  const mailingCart = `import { Mailer } from './mail';\n${CART.replace('return 0.1', 'new Mailer().send()')}`;

  it('has a new dependency only of the symbol that uses it, and only while the model lacks it', async () => {
    expect((await reviewOf({ 'src/cart.ts': mailingCart })).data.todo).toMatchObject([
      {
        kind: 'new-dependency',
        element: { id: 'discount' },
        target: { id: 'mailer' },
        file: 'src/cart.ts',
        line: 1,
      },
    ]);
    const linked = shop('[{ source: discount, predicate: uses, target: mailer }]');
    expect((await reviewOf({ 'src/cart.ts': mailingCart }, linked)).data.todo).toEqual([]);
  });

  it('has a package that is newly declared and imported', async () => {
    const { data } = await reviewOf({
      'package.json': '{\n  "dependencies": {\n    "old": "2",\n    "@pay/sdk": "1"\n  }\n}\n',
      'src/cart.ts': `import 'old';\nimport 'node:fs';\nimport '@pay/sdk/client';\n${CART}`,
    });
    expect(data.todo).toEqual([{ kind: 'new-package', package: '@pay/sdk', file: 'src/cart.ts', line: 3 }]);
  });

  it('of a range is that of its end, whatever the working tree has become', async () => {
    const root = shop();
    const expected = (await reviewOf({ 'src/cart.ts': mailingCart }, root)).data;
    git(commitAll(root), 'rm', '-rq', 'src/mail');
    commitAll(root);
    writeFiles(root, { 'src/cart.ts': '', 'untracked.ts': '' });
    const { data, text } = await review(root, { ref: 'HEAD~2..HEAD~1' });
    expect(matchesOf(data)).toEqual(matchesOf(expected));
    expect(data.todo).toMatchObject([{ kind: 'new-dependency', target: { id: 'mailer' } }]);
    expect(data.toCommit).toBe(git(root, 'rev-parse', 'HEAD~1'));
    expect(text).toContain('1 file changed in HEAD~1 against HEAD~2');
  });
});

it('A...B starts where B left A, and a range names the end that is no commit', async () => {
  const root = shop();
  git(root, 'switch', '-qc', 'topic');
  writeFiles(root, { 'topic.txt': '' });
  git(commitAll(root), 'switch', '-q', 'main');
  writeFiles(root, { 'main.txt': 'main\n' });
  expect((await review(commitAll(root), { ref: 'main...topic' })).data.uncovered).toEqual([
    { path: 'topic.txt', status: 'added' },
  ]);
  await expect(review(root, { ref: 'main..tpoic' })).rejects.toThrow('"tpoic" is not a commit');
});
