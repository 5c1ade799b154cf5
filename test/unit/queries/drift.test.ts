/** What the code's imports add to `drift`, `impact`, `trace`, `path` and `gaps`. */
import { expect, it } from 'vitest';
import { ask } from '../../support/askQuery';
import { codeProject, service } from '../../support/codeProject';
import { serviceFor } from '../../support/modelFolder';
import { specFiles } from '../../support/specFiles';

const REQUIREMENT = 'motivation.requirement.fair-prices';

const CODE = {
  'src/prices.ts': 'export function priceOf() {}\nexport function taxOf() {}\n',
  'src/index.ts': "export * from './prices';\n",
  'src/orders.ts': `import { priceOf } from './index';
import { log } from './log';
import { Ledger } from './ledger';
export class Checkout {
  pay() {
    log(new Ledger().post(priceOf()));
  }
}
export const checkout = new Checkout();
export class Returns {}
`,
  'src/ledger.ts': 'export class Ledger {\n  post() {}\n  audit() {}\n}\n',
  'src/log.ts': 'export function log() {}\n',
  'src/report.ts':
    "import { priceOf } from './prices';\nimport { log } from './log';\nexport const report = () => log(priceOf());\n",
  'test/prices.test.ts': "import { priceOf } from '../src/prices';\npriceOf();\n",
};

const ELEMENTS = {
  [service('prices')]: ['src/prices.ts priceOf'],
  [service('tax')]: ['src/prices.ts taxOf'],
  [service('checkout')]: ['src/orders.ts checkout'],
  [service('returns')]: ['src/orders.ts Returns'],
  [service('posting')]: ['src/ledger.ts Ledger.post'],
  [service('auditing')]: ['src/ledger.ts Ledger.audit'],
  [service('lost')]: ['src/lost.ts'],
  [service('renamed')]: ['src/prices.ts discountOf'],
  [REQUIREMENT]: ['src/orders.ts'],
};

const LINKS = [
  `${service('checkout')} depends-on ${service('posting')}`,
  `${service('tax')} depends-on ${service('auditing')}`,
  `${service('tax')} flows-to ${service('returns')}`,
  `${service('tax')} depends-on ${service('lost')}`,
  `${service('prices')} satisfies ${REQUIREMENT}`,
];

const shop = () => codeProject(CODE, ELEMENTS, LINKS);

it('drift lists each kind of disagreement, and nothing else', async () => {
  const { data, text } = await serviceFor(shop()).query('drift', {});
  expect(data.items).toMatchObject([
    { kind: 'missing-source', id: service('lost'), file: 'src/lost.ts' },
    { kind: 'missing-symbol', id: service('renamed'), symbol: 'discountOf' },
    { kind: 'uncovered', file: 'src/log.ts', importers: 2 },
    { kind: 'uncovered', file: 'src/report.ts', importers: 0 },
    {
      kind: 'unmodelled-link',
      source: service('checkout'),
      target: service('prices'),
      file: 'src/orders.ts',
      line: 1,
    },
    { kind: 'unsupported-link', source: service('tax'), target: service('auditing') },
  ]);
  expect(text).toContain('No element covers 2 of 5 source files.');
});

it('drift puts some of every kind on its first page, and pages through all', async () => {
  const lost = Object.fromEntries(
    Array.from({ length: 60 }, (_, number) => [service(`lost-${number}`), [`lost${number}.ts`]]),
  );
  const model = serviceFor(codeProject(CODE, { ...ELEMENTS, ...lost }, LINKS));
  const first = (await model.query('drift', {})).data;
  const second = (await model.query('drift', { offset: first.items.length })).data;
  expect(new Set(first.items.map(({ kind }) => kind)).size).toBe(5);
  expect(new Set([...first.items, ...second.items].map(({ message }) => message)).size).toBe(first.total);
});

it('drift reports one dependency once, however many elements share its code', async () => {
  const twin = { 'application.applicationcomponent.till': ['src/orders.ts Checkout'] };
  const links = async (modelled: string[]) =>
    (
      await serviceFor(codeProject(CODE, { ...ELEMENTS, ...twin }, [...LINKS, ...modelled])).query('drift', {
        kind: 'unmodelled-link',
      })
    ).data.total;
  expect(await links([])).toBe(1);
  expect(await links([`application.applicationcomponent.till realizes ${service('prices')}`])).toBe(0);
});

it('drift passes over a file that only re-exports what another element defines', async () => {
  const code = {
    'src/index.ts': "export * from './prices/list';\n",
    'src/prices/list.ts': 'export function priceOf() {}\n',
    'src/till/pay.ts': "import { priceOf } from '../index';\nexport const pay = () => priceOf();\n",
  };
  const elements = {
    [service('entry')]: ['src/index.ts'],
    [service('prices')]: ['src/prices'],
    [service('till')]: ['src/till'],
  };
  const { data } = await serviceFor(codeProject(code, elements)).query('drift', { kind: 'unmodelled-link' });
  expect(data.items).toMatchObject([{ source: service('till'), target: service('prices') }]);
});

it('drift holds a model to examples only where it describes some', async () => {
  const code = Object.fromEntries(
    ['src/a.ts', 'src/b.ts', 'docs/site.ts', 'examples/one.ts', 'examples/two.ts'].map((file) => [
      file,
      'export function run() {}\n',
    ]),
  );
  const root = codeProject(code, { [service('a')]: ['src/a.ts'], [service('one')]: ['examples/one.ts'] });
  const { data } = await serviceFor(root).query('drift', { kind: 'uncovered' });
  expect(data.items.map(({ file }) => file).sort()).toEqual(['examples/two.ts', 'src/b.ts']);
});

it('drift sees that a modelled dependency runs against the import', async () => {
  const root = codeProject(CODE, ELEMENTS, [`${service('prices')} depends-on ${service('checkout')}`]);
  const { text } = await ask(root, 'drift');
  expect(text).toContain(`${service('checkout')} uses ${service('prices')}`);
  expect(text).toContain('the import runs the other way');
});

it('folders depend on each other, in Python too', async () => {
  const root = codeProject(
    {
      'shop/__init__.py': '',
      'shop/web/views.py':
        'from shop.db.store import save\nfrom .forms import check\n\ndef post():\n    save(check())\n',
      'shop/web/forms.py': 'def check():\n    pass\n',
      'shop/db/store.py': 'def save(row):\n    pass\n',
    },
    { [service('web')]: ['shop/web'], [service('db')]: ['shop/db/'] },
  );
  expect((await ask(root, 'drift')).data).toMatchObject({
    items: [
      {
        kind: 'unmodelled-link',
        source: service('web'),
        target: service('db'),
        file: 'shop/web/views.py',
        line: 1,
      },
    ],
  });
});

it('impact says who imports the code, whether or not an element covers the importer', async () => {
  const { data, text } = await serviceFor(shop()).query('impact', { id: 'prices' });
  expect(data.inCode).toEqual([
    { file: 'src/index.ts', line: 1, elements: [], isTest: false },
    { file: 'src/orders.ts', line: 1, elements: [service('checkout')], isTest: false },
    { file: 'src/report.ts', line: 1, elements: [], isTest: false },
    { file: 'test/prices.test.ts', line: 1, elements: [], isTest: true },
  ]);
  expect(data.items.map(({ id }) => id)).toEqual([REQUIREMENT]);
  expect(text).toContain('src/report.ts:1 (no element)');
});

it('impact claims that nothing imports an element only where it has code', async () => {
  const root = shop();
  expect((await ask(root, 'impact returns')).text).toContain('no other file imports it');
  for (const name of ['lost', 'renamed'])
    expect((await ask(root, `impact ${name}`)).text, name).not.toContain('imports it.');
});

it('impact says what implements a requirement', async () => {
  const { data, text } = await serviceFor(shop()).query('impact', { id: REQUIREMENT });
  expect(data).toMatchObject({ total: 0, implementedBy: [{ id: service('prices') }] });
  expect(text).toContain('Implemented by 1 element');
});

it('the code flag follows what an element uses, and only that', async () => {
  const model = serviceFor(shop());
  const reached = async (id: string, code: boolean) => {
    const { items } = (await model.query('trace', { id, direction: 'down', depth: 1, code })).data;
    return items.map(({ name, link }) => `${name} ${link.via}`);
  };
  expect(await reached('checkout', false)).toEqual(['posting declared']);
  expect(await reached('checkout', true)).toEqual(['prices code', 'posting declared']);
  expect(await reached('returns', true)).toEqual([]);
  expect(await reached(REQUIREMENT, true)).toEqual([]);
  expect((await model.query('impact', { id: 'prices', code: true, links: 'declared' })).text).toContain(
    `${service('checkout')} --imports--> ${service('prices')} [seen in code: src/orders.ts:1]`,
  );
  expect((await model.query('path', { from: 'checkout', to: REQUIREMENT })).data.total).toBe(0);
  expect((await model.query('path', { from: 'checkout', to: REQUIREMENT, code: true })).data.total).toBe(1);
});

it('gaps takes a test that imports an element as evidence', async () => {
  const model = serviceFor(shop());
  const gaps = async (code: boolean) =>
    (await model.query('gaps', { layer: 'application', to: 'testing', code })).data;
  expect((await gaps(false)).total).toBe(8);
  expect(await gaps(true)).toMatchObject({
    total: 7,
    testedInCode: [{ id: service('prices'), file: 'test/prices.test.ts', line: 1 }],
  });
});

it.each([
  ['drift', {}],
  ['check', {}],
  ['impact', { id: 'prices' }],
  ['trace', { id: 'prices', code: true }],
  ['path', { from: 'prices', to: 'checkout', code: true }],
  ['gaps', { code: true }],
])('%s says so when it lacks the index', async (name, input) => {
  const { text } = await serviceFor(shop(), { usesCodeIndex: () => false }).query(name, input);
  expect(text).toContain('The code index is turned off');
});

it('an instance or a factory stands for its class, and an event is not the class that sends it', async () => {
  const root = codeProject(
    {
      'store.py':
        'class OrderStore:\n    def save(self):\n        pass\n\nshared = OrderStore()\n\ndef get_store():\n    return OrderStore()\n\ndef unrelated():\n    pass\n',
      'a.py': 'from store import shared\n\ndef first():\n    shared.save()\n',
      'b.py': 'from store import get_store\n\ndef second():\n    get_store().save()\n',
      'c.py': 'from store import unrelated\n\ndef third():\n    unrelated()\n',
    },
    {
      [service('store')]: ['store.py OrderStore'],
      'application.applicationevent.order-saved': ['store.py OrderStore'],
      [service('a')]: ['a.py first'],
      [service('b')]: ['b.py second'],
      [service('c')]: ['c.py third'],
    },
  );
  const dependents = async (id: string) =>
    (await serviceFor(root).query('impact', { id, code: true })).data.items.map(({ name }) => name);
  expect(await dependents('store')).toEqual(['a', 'b']);
  expect(await dependents('order-saved')).toEqual([]);
});

it('drift only counts a dependency that the spec lets no link express', async () => {
  const root = codeProject({ ...CODE, ...specFiles() }, ELEMENTS, LINKS);
  const { data, text } = await serviceFor(root).query('drift', { kind: 'unmodelled-link' });
  expect(data).toMatchObject({ total: 0, summary: { inexpressibleLinks: 1 } });
  expect(text).toContain('Not listed: 1 dependency');
});

it('sync refuses without the index, and says how to get it', async () => {
  const model = serviceFor(shop(), { usesCodeIndex: () => false });
  await expect(model.query('sync', {})).rejects.toThrow('Turn on the setting drbot.codeIndex');
});
