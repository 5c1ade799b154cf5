import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { folderWith, MANIFEST, MODEL, serviceFor } from '../../support/modelFolder';

/** A model with one element for each source, which is `file` or `file#symbol`. No source file is written. */
function modelWith(sources: Record<string, string>, links: [string, string][] = []) {
  const idOf = (name: string) => `application.service.${name}`;
  const elements = Object.entries(sources).map(([name, source]) => {
    const [file, symbol] = source.split('#');
    return [name, { id: idOf(name), name, source_reference: { locations: [{ file, symbol }] } }];
  });
  const rows = links.map(([from, to]) => ({ source: idOf(from), predicate: 'uses', target: idOf(to) }));
  const root = folderWith({
    ...MANIFEST,
    [`${MODEL}/05_application/a.yaml`]: stringify(Object.fromEntries(elements)),
    [`${MODEL}/relationships.yaml`]: stringify(rows),
  });
  const service = serviceFor(root);
  const lineOf = (text: string, part: string) =>
    text.split('\n').findIndex((line) => line.includes(part)) + 1;
  return {
    service,
    root,
    async namesAt(file: string, text: string, from: string, to = from) {
      const lines = { line: lineOf(text, from), endLine: lineOf(text, to) };
      const elements = await service.lookup('elementsAtLines', { file: path.join(root, file), text, lines });
      return elements.map(({ name }) => name);
    },
    lenses: (file: string, text: string) => service.lookup('lenses', { file: path.join(root, file), text }),
  };
}

const CART = `import { log } from './log';

export class Cart {
  @audited
  add(item) {
    log('adding');
  }

  clear() {
    log('clearing');
  }
}

export function total() {
  return 0;
}

function helper() {
  log('helping');
}
`;
const CART_SOURCES = { cart: 'src/cart.ts#Cart', add: 'src/cart.ts#Cart.add', total: 'src/cart.ts#total' };

describe('the elements at a line of code', () => {
  it.each([
    ['inside a method', 'adding', 'add'],
    ['on its decorator', '@audited', 'add'],
    ['in the next method, which has no element', 'clearing', 'cart'],
    ['in a function', 'return 0', 'total'],
    ['after the end of the last symbol', 'helping', 'module'],
    ['above every symbol', 'import', 'module'],
  ])('%s', async (_, line, expected) => {
    const model = modelWith({ ...CART_SOURCES, module: 'src/cart.ts', folder: 'src' });
    expect(await model.namesAt('src/cart.ts', CART, line)).toEqual([expected]);
  });

  it('are those of the nearest folder where none is of the whole file, and else all that the file has', async () => {
    const inFolder = modelWith({ cart: 'src/shop/cart.ts#Cart', shop: 'src/shop', all: 'src' });
    expect(await inFolder.namesAt('src/shop/cart.ts', CART, 'helping')).toEqual(['shop']);
    const alone = modelWith({ ...CART_SOURCES, lost: 'src/cart.ts#Basket' });
    expect(await alone.namesAt('src/cart.ts', CART, 'helping')).toEqual(['cart', 'add', 'total']);
  });

  it('leave out a method that is gone from the class', async () => {
    const model = modelWith({ ...CART_SOURCES, lost: 'src/cart.ts#Cart.checkOut' });
    expect(await model.namesAt('src/cart.ts', CART, 'clearing')).toEqual(['cart']);
  });

  it('keep an element whose symbol is only spelt in another style', async () => {
    const model = modelWith({ cart: 'src/cart.ts#Cart', clear: 'src/cart.ts#Cart.Clear' });
    expect(await model.namesAt('src/cart.ts', CART, 'clearing')).toEqual(['clear']);
    expect((await model.lenses('src/cart.ts', CART))[1]).toMatchObject({ loss: { kind: 'outdated' } });
  });

  it('include each that starts inside a selection', async () => {
    expect(await modelWith(CART_SOURCES).namesAt('src/cart.ts', CART, 'adding', 'return 0')).toEqual([
      'add',
      'total',
    ]);
  });

  it('are those of the type in a Go method, which lies outside it', async () => {
    const code =
      'package a\n\ntype Cart struct{}\n\ntype Bag struct{}\n\nfunc (c *Cart) Add() {\n\tadding()\n}\n';
    const model = modelWith({ cart: 'a.go#Cart', bag: 'a.go#Bag', module: 'a.go' });
    expect(await model.namesAt('a.go', code, 'adding')).toEqual(['cart']);
  });

  it('are all that share a symbol, in the order of the lenses', async () => {
    const sources = Object.fromEntries([...'abcdefg'].map((name) => [name, 'src/cart.ts#total']));
    const model = modelWith(sources, [
      ['a', 'g'],
      ['b', 'g'],
      ['c', 'f'],
    ]);
    const names = await model.namesAt('src/cart.ts', CART, 'return 0');
    expect(names).toEqual([...'gfabcde']);
    expect((await model.lenses('src/cart.ts', CART)).map(({ name }) => name)).toEqual(names);
  });
});

describe('lenses', () => {
  it.each([
    ['LF', CART],
    ['CRLF and a byte-order mark', `\uFEFF${CART.replaceAll('\n', '\r\n')}`],
  ])('have the range of each symbol in text with %s', async (_, text) => {
    const lenses = await modelWith({ ...CART_SOURCES, lost: 'src/cart.ts#Basket' }).lenses(
      'src/cart.ts',
      text,
    );
    expect(lenses).toMatchObject([
      { name: 'cart', range: { line: 3, endLine: 12 }, loss: undefined },
      { name: 'add', range: { line: 4, endLine: 7 } },
      { name: 'total', range: { line: 14, endLine: 16 } },
      { name: 'lost', range: undefined, loss: { kind: 'gone' } },
    ]);
  });

  it('call no symbol gone in text that is half typed, or too large to parse', async () => {
    const model = modelWith({ total: 'src/cart.ts#total' });
    for (const text of [CART.replace('clear() {', 'clear( {{ `'), `// ${'x'.repeat(3_000_000)}`]) {
      expect(await model.lenses('src/cart.ts', text)).toMatchObject([{ name: 'total', loss: undefined }]);
    }
  });
});

describe('the line of a symbol', () => {
  it.each([
    ['a.ts', 'Cart', "import { Cart } from './x';\n// The Cart\nnew Cart();\n>export class Cart {}"],
    ['a.ts', 'Cart', 'class CartItem {}\n>class Cart {}'],
    ['a.py', 'total', 'x = total()\n>def total(): pass'],
    ['a.go', 'Total', 'package a\nvar x = c.Total()\n>func (c *Cart) Total() int { return 0 }'],
    [
      'A.java',
      'total()',
      'class A { int b() {\n  total();\n  return total(1); }\n>  public static int total(int a) { return a; } }',
    ],
    ['a.ts', 'Cart.add', 'class Bag {\n  add() {}\n}\nclass Cart {\n>  async add(item) {}\n}'],
    ['a.sql', 'orders', 'SELECT 1 FROM orders;\n>CREATE TABLE orders ('],
    ['a.ts', 'GET /carts/{id}', 'x\n>route("GET /carts/{id}")'],
    ['a.ts', 'Корзина', 'class КорзинаБ {}\n>class Корзина {}'],
    ['a.ts', 'gone', 'const other = 1; \n// gone'],
    ['a.ts', '', 'anything'],
  ])('in %s: %j in %j', async (file, symbol, marked) => {
    const expected = marked.split('\n').findIndex((line) => line.startsWith('>')) + 1;
    const text = marked.replace(/^>/m, '');
    const location = await modelWith({}).service.lookup('findSymbol', { file, text, symbol });
    expect(location.outcome === 'found' ? location.line : 0).toBe(expected);
  });
});
