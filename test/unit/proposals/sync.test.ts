import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { repairFinding } from '../../../src/proposals/sync/planSync';
import { codeProject, service } from '../../support/codeProject';
import { commitAll, git, serviceFor, writeFiles } from '../../support/modelFolder';
import { applyIn, contextIn, snapshotOf } from '../../support/proposalRig';

const CART = service('cart');
const syncIn = async (root: string) => (await serviceFor(root).query('sync', {})).data;
const body = (name: string) =>
  `export class ${name} {\n${'  // A line that lets git see the rename.\n'.repeat(20)}}\n`;

const subclass = (member = '') =>
  `import { Store } from './b';\nexport class Cart extends Store {\n  ${member}\n}\n`;
const STORE = 'export class Store {\n  save() {}\n}\n';

/** The sources that a sync gives the element, after a commit that writes `after` and removes the files set to null. */
async function repaired(
  source: string,
  before: Record<string, string>,
  after: Record<string, string | null> = {},
) {
  const root = commitAll(codeProject(before, { [CART]: [source] }));
  for (const [file, text] of Object.entries(after)) {
    if (text === null) rmSync(path.join(root, file), { recursive: true });
    else writeFiles(root, { [file]: text });
  }
  if (Object.keys(after).length > 0) commitAll(root);
  const { operations, open, problems } = await syncIn(root);
  expect(problems).toEqual([]);
  if (operations.length === 0) expect(open.map(({ element }) => element)).toContain(CART);
  else expect(operations).toMatchObject([{ op: 'update', id: CART, reason: expect.stringMatching(/\w/) }]);
  return operations[0]?.sources.map(({ file, symbol }) => (symbol ? `${file} ${symbol}` : file)).join();
}

it.each([
  [
    'a renamed file',
    'a.ts Cart',
    { 'a.ts': body('Cart') },
    { 'a.ts': null, 'lib/b.ts': body('Cart') },
    'lib/b.ts Cart',
  ],
  ['a renamed folder', 'old', { 'old/a.ts': body('Cart') }, { old: null, 'new/a.ts': body('Cart') }, 'new'],
  [
    'a class renamed with its file',
    'Cart.ts Cart',
    { 'Cart.ts': body('Cart') },
    { 'Cart.ts': null, 'Basket.ts': body('Basket') },
    'Basket.ts Basket',
  ],
  [
    'a misspelt path',
    'src/shoppingCrat.ts Cart',
    { 'src/shoppingCart.ts': body('Cart') },
    {},
    'src/shoppingCart.ts Cart',
  ],
  ['a misspelt symbol', 'a.ts ShopingCart', { 'a.ts': body('ShoppingCart') }, {}, 'a.ts ShoppingCart'],
  [
    'a misspelt method',
    'a.ts Cart.chekout',
    { 'a.ts': 'export class Cart {\n  checkout() {}\n}\n' },
    {},
    'a.ts Cart.checkout',
  ],
  [
    "a file's name for its export",
    'cartStore.ts cartStore',
    { 'cartStore.ts': 'export const useCartStore = 1;\n' },
    {},
    'cartStore.ts useCartStore',
  ],
  [
    "a file's name for the whole file",
    'pricing.ts pricing',
    { 'pricing.ts': 'export const total = 1;\n' },
    {},
    'pricing.ts',
  ],
  [
    'a symbol that moved',
    'a.ts Cart',
    { 'a.ts': body('Cart') },
    { 'a.ts': 'export const a = 1;\n', 'b.ts': body('Cart') },
    'b.ts Cart',
  ],
  [
    'a symbol that its old file now imports',
    'a.ts Cart',
    { 'a.ts': body('Cart'), 'other.ts': body('Cart') },
    { 'a.ts': "import { Cart } from './b';\nnew Cart();\n", 'b.ts': body('Cart') },
    'b.ts Cart',
  ],
  [
    'a method that moved up two bases',
    'a.ts Cart.save',
    { 'a.ts': subclass('save() {}') },
    {
      'a.ts': subclass(),
      'b.ts': "import { Saved } from './c';\nexport class Store extends Saved {}\n",
      'c.ts': 'export class Saved {\n  save() {}\n}\n',
    },
    'c.ts Saved.save',
  ],
  [
    'a method that moved to a base, and is still called',
    'a.ts Cart.save',
    { 'a.ts': subclass('save() {}') },
    { 'a.ts': subclass('pay() { this.save(); }'), 'b.ts': STORE },
    'b.ts Store.save',
  ],
  [
    'a field that a base sets, though a method has nearly its name',
    'a.ts Cart._closed',
    {
      'a.ts': subclass('close() {}'),
      'b.ts': 'export class Store {\n  constructor(readonly _closed: boolean) {}\n}\n',
    },
    {},
    'b.ts Store._closed',
  ],
])('repairs %s', async (_, source, before, after, expected) => {
  expect(await repaired(source, before, after)).toBe(expected);
});

it.each([
  ['code that is gone', 'a.ts Cart', { 'a.ts': body('Cart') }, { 'a.ts': null }],
  [
    'a namesake file',
    'a/cart.ts',
    { 'a/cart.ts': body('Cart'), 'b/cart.ts': 'export const b = 1;\n' },
    { 'a/cart.ts': null },
  ],
  [
    'a namesake symbol',
    'a.ts Cart',
    { 'a.ts': body('Cart'), 'b.ts': 'export class Cart {}\n' },
    { 'a.ts': '' },
  ],
  [
    'a symbol with two definitions',
    'a.ts Cart',
    { 'a.ts': '', 'b.ts': body('Cart'), 'c.ts': body('Cart') },
    {},
  ],
  [
    'a neighbour with a like name',
    'a.ts CartLoader',
    { 'a.ts': body('CartLoader') + body('CardLoader') },
    { 'a.ts': body('CardLoader') },
  ],
  ['a name that is only similar', 'a.ts getUser', { 'a.ts': 'export function getUsers() {}\n' }, {}],
  [
    "a deleted class of its file's name",
    'Cart.ts Cart',
    { 'Cart.ts': body('Cart') },
    { 'Cart.ts': 'export const limit = 1;\n' },
  ],
  [
    'an override that was removed',
    'a.ts Cart.save',
    { 'a.ts': subclass('save() {}'), 'b.ts': STORE },
    { 'a.ts': subclass() },
  ],
  [
    'a member of a namesake class',
    'a.ts Cart.save',
    { 'a.ts': 'export class Cart {}\n' },
    { 'b.ts': 'export class Cart {\n  save() {}\n}\n' },
  ],
  [
    'a near miss that a base in a library may have',
    'a.ts Cart._closed',
    { 'a.ts': subclass('close() {}') },
    {},
  ],
  ...['Left, Right', 'Thread, Left'].map((bases) => [
    `a member of a class that extends ${bases}`,
    'a.py Cart.save',
    {
      'a.py': `from threading import Thread\nfrom b import Left, Right\nclass Cart(${bases}):\n    pass\n`,
      'b.py':
        'class Base:\n    def save(self): return 0\nclass Left(Base):\n    pass\nclass Right(Base):\n    def save(self): return 1\n',
    },
    {},
  ]),
])('leaves open %s', async (_, source, before, after) => {
  expect(await repaired(source, before, after)).toBeUndefined();
});

it.each([
  ['has it', { 'b.ts': STORE }, / It inherits Store\.save, which is at b\.ts:2\.$/],
  ['lacks it', { 'b.ts': 'export class Store {}\n' }, /from outside the file\.$/],
  ['is not in the repository', {}, / It may be inherited\.$/],
])('check says of a missing member whose base %s', async (_, base, ending) => {
  const root = codeProject({ 'a.ts': subclass(), ...base }, { [CART]: ['a.ts Cart.save'] });
  const { items } = (await serviceFor(root).query('check', {})).data;
  expect(items.map(({ message }) => message)).toEqual([expect.stringMatching(ending)]);
});

it.each([
  ['follows the one copy', ['lib/b.ts'], [{ sources: [{ file: 'lib/b.ts' }] }]],
  ['leaves two copies', ['lib/b.ts', 'lib/c.ts'], []],
])('for a file that was moved and not staged, %s', async (_, copies, expected) => {
  const root = commitAll(codeProject({ 'a.ts': body('Cart') }, { [CART]: ['a.ts'] }));
  rmSync(path.join(root, 'a.ts'));
  writeFiles(root, Object.fromEntries(copies.map((file) => [file, body('Cart')])));
  expect((await syncIn(root)).operations).toMatchObject(expected);
});

it('adds the links of repaired sources too, so that a second sync proposes nothing', async () => {
  const root = commitAll(
    codeProject(
      {
        'cart.ts': `import { Prices } from './prices';\n${body('Cart').replace('{\n', '{\n  prices = new Prices();\n')}`,
        'prices.ts': body('Prices'),
        'extra.ts': 'export function extra() {}\n',
      },
      { [CART]: ['cart.ts Cart', 'lost.ts'], [service('prices')]: ['prices.ts Prices'] },
    ),
  );
  git(root, 'mv', 'cart.ts', 'basket.ts');
  const before = snapshotOf(path.join(root, 'documentation-robotics'));
  const { operations, open } = await syncIn(root);
  expect(snapshotOf(path.join(root, 'documentation-robotics')), 'the model after a sync').toEqual(before);
  expect(operations).toEqual([
    {
      op: 'update',
      id: CART,
      sources: [{ file: 'basket.ts', symbol: 'Cart' }, { file: 'lost.ts' }],
      reason: expect.stringContaining('git shows'),
    },
    {
      op: 'link',
      source: CART,
      predicate: 'depends-on',
      target: service('prices'),
      reason: 'basket.ts:1 imports Prices, and uses it at line 3.',
    },
  ]);
  expect(open.map(({ file }) => file)).toEqual(['lost.ts', 'extra.ts']);
  await applyIn(root, ...operations);
  const stillOpen = open.map(({ summary }) => ({ summary }));
  expect(await syncIn(root)).toMatchObject({ operations: [], open: stillOpen });
  expect(open[0].summaryParts).toMatchObject([{ name: 'cart' }, ' points at lost.ts, which is gone.']);
});

it.each([
  ['has no known predicate', { 'application.applicationevent.priced': ['prices.ts Prices'] }, 'No predicate'],
  [
    'may be that of another element',
    { [service('a')]: ['prices.ts'], [service('b')]: ['prices.ts'] },
    'may be theirs',
  ],
])('leaves open a link that %s', async (_, targets, doubt) => {
  const code = {
    'cart.ts': "import { Prices } from './prices';\nexport const cart = new Prices();\n",
    'prices.ts': body('Prices'),
  };
  const { operations, open } = await syncIn(codeProject(code, { [CART]: ['cart.ts'], ...targets }));
  expect(operations).toEqual([]);
  expect(open).toMatchObject([{ summary: expect.stringContaining(doubt) }]);
});

it('repairs one finding of check, and leaves the other sources as they are', async () => {
  const root = codeProject(
    { 'a.ts': body('ShoppingCart') + body('PriceList') },
    { [CART]: ['a.ts ShopingCart', 'a.ts PriceLsit', 'lost.ts'] },
  );
  const { items } = (await serviceFor(root).query('check', {})).data;
  const repairs = (subject: string) =>
    repairFinding(
      contextIn(root),
      items.find((item) => item.subject === subject)!,
    );
  expect(await repairs('PriceLsit')).toMatchObject([
    { sources: [{ symbol: 'ShopingCart' }, { symbol: 'PriceList' }, { file: 'lost.ts' }] },
  ]);
  expect(await repairs('lost.ts')).toEqual([]);
});

const totalling = (name: string, start = 0) =>
  `export function ${name}(prices: number[]) {\n  const sum = prices.reduce((a, b) => a + b, ${start});\n  return sum + ${start};\n}\n`;

it.each([
  ['follows the same lines', totalling('total'), totalling('amountDue'), 'a.ts amountDue'],
  ['leaves other lines', totalling('total'), totalling('amountDue', 1), undefined],
  ['leaves two heirs', totalling('total'), totalling('amountDue') + totalling('balance'), undefined],
  [
    'leaves two that became one',
    totalling('total') + totalling('balance'),
    totalling('amountDue'),
    undefined,
  ],
  [
    'leaves a twin that was there',
    totalling('total') + totalling('balance'),
    totalling('balance'),
    undefined,
  ],
  ['leaves a single line', 'export function total() {}\n', 'export function amountDue() {}\n', undefined],
])('for a symbol under a new name, %s', async (_, before, after, expected) => {
  expect(await repaired('a.ts total', { 'a.ts': before }, { 'a.ts': after })).toBe(expected);
});
