import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { stringify } from 'yaml';
import { addSubmodule, cloneOf } from '../../support/gitClones';
import {
  MANIFEST,
  MODEL,
  commitAll,
  folderWith,
  git,
  serviceFor,
  writeFiles,
  type Files,
} from '../../support/modelFolder';

const element = (slug: string, file: string, symbol?: string) => [
  slug,
  {
    id: `application.applicationcomponent.${slug}`,
    name: slug,
    source_reference: { locations: [{ file, symbol }] },
  },
];
const id = (slug: string) => `application.applicationcomponent.${slug}`;

const SHOP: Files = {
  ...MANIFEST,
  [`${MODEL}/05_application/components.yaml`]: stringify(
    Object.fromEntries([
      element('store', './src/store.ts', 'Store'),
      element('cart', 'src/cart.ts', 'Cart'),
      element('screens', 'src/screens/'),
      element('fax', 'src/fax.ts'),
      element('till', 'src/store.ts', 'Till'),
    ]),
  ),
  'src/store.ts': '// Keeps things.\nexport class Store {\n  put() {}\n}\n',
  'src/cart.ts':
    "import fs from 'node:fs';\nimport { Store } from './store';\nexport class Cart {\n  store = new Store();\n}\n",
  'src/screens/home.ts': "import { Store } from '../store';\nexport const home = new Store();\n",
  'src/cart.test.ts': "import './cart';\n",
};

const shop = () => commitAll(folderWith(SHOP));
const rows = async (root: string, statement: string) =>
  (await serviceFor(root).query('sql', { statement })).data.rows;
const IMPORTERS = `SELECT DISTINCT s.element FROM imports i JOIN sources s ON i.file = s.file OR i.file GLOB s.file || '/*'
  WHERE i.target = 'src/store.ts' ORDER BY 1`;

it('finds the elements whose file or folder imports a given file', async () => {
  expect(await rows(shop(), IMPORTERS)).toEqual([[id('cart')], [id('screens')]]);
});

it('spells paths from the model when it is in a folder of the repository', async () => {
  const nested = Object.fromEntries(Object.entries(SHOP).map(([file, text]) => [`apps/shop/${file}`, text]));
  const root = path.join(commitAll(folderWith(nested)), 'apps/shop');
  expect(await rows(root, IMPORTERS)).toEqual([[id('cart')], [id('screens')]]);
});

it.each([
  [
    'SELECT file, symbol, state, line, end_line FROM sources ORDER BY element',
    [
      ['src/cart.ts', 'Cart', 'ok', 3, 5],
      ['src/fax.ts', null, 'file-gone', null, null],
      ['src/screens', null, 'ok', null, null],
      ['src/store.ts', 'Store', 'ok', 2, 4],
      ['src/store.ts', 'Till', 'symbol-gone', null, null],
    ],
  ],
  ['SELECT * FROM files WHERE is_test', [['src/cart.test.ts', 'typescript', 1, 1]]],
  ["SELECT * FROM symbols WHERE kind = 'method'", [['src/store.ts', 'Store.put', 'method', 3, 3]]],
  ['SELECT * FROM imports WHERE target IS NULL', [['src/cart.ts', null, 'node:fs', 1]]],
  ['SELECT count(*) FROM sources JOIN imports USING (file)', [[2]]],
  [
    'SELECT * FROM code_links ORDER BY source',
    [
      [id('cart'), id('store'), 'src/cart.ts', 2],
      [id('screens'), id('store'), 'src/screens/home.ts', 1],
    ],
  ],
])('%s', async (statement, expected) => {
  expect(await rows(shop(), statement)).toEqual(expected);
});

it('keeps the tables in step with the code', async () => {
  const root = shop();
  const service = serviceFor(root);
  const statement =
    "SELECT (SELECT count(*) FROM imports), (SELECT count(*) FROM sources WHERE state = 'ok')";
  expect((await service.query('sql', { statement })).data.rows).toEqual([[4, 3]]);
  rmSync(path.join(root, 'src/cart.ts'));
  writeFiles(root, { 'src/screens/home.ts': 'export const home = 1;\n' });
  expect((await service.query('sql', { statement })).data.rows).toEqual([[1, 2]]);
});

it('builds the code index only for a statement that reads it', async () => {
  const onCodeIndexChange = vi.fn();
  const service = serviceFor(shop(), { onCodeIndexChange });
  await service.query('sql', { statement: 'SELECT count(*) AS files FROM sources' });
  expect(onCodeIndexChange).not.toHaveBeenCalled();
  await service.query('sql', { statement: 'SELECT count(*) FROM files' });
  expect(onCodeIndexChange).toHaveBeenCalled();
});

it('says when the code index is off, and when a path is mistyped', async () => {
  const root = shop();
  const statement = "SELECT file FROM imports WHERE target = 'src/stores.ts'";
  await expect(serviceFor(root, { usesCodeIndex: () => false }).query('sql', { statement })).rejects.toThrow(
    'turned off',
  );
  expect((await serviceFor(root).query('sql', { statement })).text).toMatch(
    /Nothing has the target 'src\/stores.ts'.*src\/store\.ts/,
  );
});

it("does not judge a past model's sources by today's files", async () => {
  const { data } = await serviceFor(shop()).query('sql', {
    statement: 'SELECT DISTINCT state FROM sources',
    at: 'HEAD',
  });
  expect(data.rows).toEqual([['unverified']]);
});

function withoutScreens() {
  const root = shop();
  git(root, 'sparse-checkout', 'set', '--no-cone', '/*', '!/src/screens/');
  return root;
}

function withoutSubmodule() {
  const root = shop();
  addSubmodule(root, 'src/kiosk', { 'kiosk.ts': 'export const kiosk = 1;\n' });
  return cloneOf(root);
}

it.each([
  ['src/screens/home.ts', withoutScreens],
  ['src/kiosk', withoutSubmodule],
])('says that %s is not checked out, and counts no rule on the code as passed', async (absent, create) => {
  const root = create();
  writeFiles(root, {
    '.drbot/rules/code.sql': 'SELECT path FROM files WHERE lines > 99',
    '.drbot/rules/model.sql': 'SELECT id FROM elements WHERE line > 999',
  });
  const service = serviceFor(root);
  const note = new RegExp(`Some code is not checked out.*Not read: ${absent}\\.`);
  const result = await service.query('sql', { statement: IMPORTERS });
  expect(result.data.isPartial).toBe(true);
  expect(result.text).toMatch(note);
  expect((await service.query('drift', {})).text).toMatch(note);
  expect((await service.query('impact', { id: id('store'), code: true })).text).toMatch(note);
  const { rules } = (await service.query('check', { kind: 'rule' })).data;
  expect(rules).toEqual({ total: 2, passed: 1, notes: [expect.stringMatching(note)] });
});

it('does not miss documents or vendored code that are not checked out', async () => {
  const root = commitAll(folderWith({ ...SHOP, 'docs/guide.md': 'Guide\n', 'vendor/lib.js': 'lib();\n' }));
  git(root, 'sparse-checkout', 'set', 'src', MODEL);
  const { data } = await serviceFor(root).query('sql', { statement: IMPORTERS });
  expect(data).toMatchObject({ total: 2, isPartial: false });
});
