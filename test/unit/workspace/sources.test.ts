import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { discoverModels } from '../../../src/workspace/discover';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { relativePath } from '../../../src/workspace/location';
import { Sources } from '../../../src/workspace/sources';
import { ask } from '../../support/askQuery';
import { MANIFEST, MODEL, folderWith, locationOf, type Files } from '../../support/modelFolder';

const FILE = `${MODEL}/05_application/service.yaml`;
const CODE = { 'src/cart.ts': 'export class Cart {\n  total() {}\n}\n' };
const withCart = (fields: string, files: Files = CODE) =>
  folderWith({ ...MANIFEST, ...files, [FILE]: `application.service.cart:\n  name: Cart\n  ${fields}\n` });

describe('source references as people type them', () => {
  it.each<[string, string?]>([
    ['source_reference: { file: src/cart.ts }'],
    ['source_reference: src/cart.ts'],
    ['source_reference: [src/cart.ts]'],
    ['source_reference: [{ path: src/cart.ts, symbol: Cart }]', 'Cart'],
    ['source_reference: { files: [src/cart.ts], symbols: [Cart], provenance: manual }', 'Cart'],
    ['source_reference: { locations: src/cart.ts }'],
    ['source_reference: { location: { File: src/cart.ts, line: 1 } }'],
    ['source_reference: { locations: { src/cart.ts: Cart } }', 'Cart'],
    ['source-references: [{ locations: [src/cart.ts] }]'],
    ['x-source-reference: { locations: [{ file: src/cart.ts }] }'],
    ['attributes: { source_reference: src/cart.ts }'],
    ['properties: { source.reference: { file: src/cart.ts } }'],
    ...[
      './src/cart.ts',
      '/src/cart.ts',
      'src\\cart.ts',
      'src/cart.ts:12',
      'src/cart.ts:12:5-14:2',
      'src/cart.ts#L10',
      'src/cart.ts#L10C2-L12C5',
      'src/cart.ts(12,5)',
      'src/*.ts',
      'src/**',
      '**/cart.*',
      'src/**.ts',
      '{src,lib}/cart.{js,ts}',
    ].map((file): [string] => [`source_reference: { locations: [{ file: '${file}' }] }`]),
    ['source_reference: src/cart.ts:Cart', 'Cart'],
    ['source_reference: src/cart.ts#Cart', 'Cart'],
    ['source_reference: src/cart.ts::Cart::total', 'Cart.total'],
    ['source_reference: src/cart.ts (Cart)', 'Cart'],
  ])('%s', async (fields, symbol) => {
    const root = withCart(fields);
    const [element] = loadModel(locationOf(root)).elements;
    expect(element?.sources.map((source) => source.symbol)).toEqual([symbol]);
    expect((await ask(root, 'source src/cart.ts')).data.items).toMatchObject([
      { name: 'Cart', relation: 'exact' },
    ]);
    expect((await ask(root, 'check')).data).toMatchObject({
      items: [],
      sourceFiles: { total: 1, missing: 0 },
    });
  });

  it.each(['src/a.ts, src/b.ts', '|\n    src/a.ts\n    src/b.ts'])('parts the paths in %j', (text) => {
    const [element] = loadModel(locationOf(withCart(`source_reference: ${text}`))).elements;
    expect(element?.sources).toMatchObject([{ file: 'src/a.ts' }, { file: 'src/b.ts' }]);
  });

  it.each([
    ['source_reference: { locatoins: [{ file: src/cart.ts }] }', /"locatoins" is not understood/],
    ['source_reference: { locations: [{ symbol: Cart }] }', /names no file/],
    ['source_reference: { locations: [{ file: }] }', /names no file/],
    ['source_reference: { file: src/cart.ts, symbol: { a: b } }', /symbol is not text/],
    ['source_reference: true', /is no file/],
    ['source_reference: gone/**/*.ts', /gone\/\*\*\/\*\.ts/],
    ['source-file: src/gone.ts', /src\/gone\.ts/],
  ])('%s is a finding', async (fields, message) => {
    expect((await ask(withCart(fields), 'check')).data.items).toMatchObject([
      { file: FILE, line: 3, message: expect.stringMatching(message) },
    ]);
  });

  it('is unsure of a name after a path that the file does not define', async () => {
    const root = withCart('source_reference: src/cart.ts#Basket');
    expect((await ask(root, 'find Cart')).data).toMatchObject({
      sources: [{ symbol: 'Basket', state: 'unverified' }],
    });
    expect((await ask(root, 'check')).data).toMatchObject({ items: [], unverified: { total: 1 } });
  });

  it('counts a hint as a source', async () => {
    expect((await ask(withCart('source-file: src/cart.ts'), 'overview')).text).toContain(
      '1 with source files',
    );
  });

  it('takes brackets literally, and expands a pattern past generated folders only by name', () => {
    const root = withCart('', {
      'app/[id]/page.ts': '',
      'app/i/page.ts': '',
      'app/dist/page.ts': '',
      'C#/a.cs': '',
    });
    const expand = (written: string) =>
      new Sources(locationOf(root)).expand(written).map((file) => relativePath(root, file));
    expect(expand('app/[id]/*.ts')).toEqual(['app/[id]/page.ts']);
    expect(expand('**/page.ts').sort()).toEqual(['app/[id]/page.ts', 'app/i/page.ts']);
    expect(expand('app/dist/*')).toEqual(['app/dist/page.ts']);
    expect(expand('C#/a.cs')).toEqual(['C#/a.cs']);
    expect(expand('../*')).toEqual([]);
  });
});

describe('code that lies apart from its model', () => {
  const model = (root: string, manifest = '') => ({
    [`${root}/${MODEL}/manifest.yaml`]: `project: { name: Shop }\n${manifest}`,
    [`${root}/${FILE}`]: 'cart: { name: Cart, source_reference: src/cart.ts }',
  });
  const farm = (version: number, fields: string) => ({
    'farm.yaml': `schema: dr-farm-v${version}\nname: F\nprojects:\n  shop: { ${fields} }`,
  });
  const inShop = { 'shop/src/cart.ts': CODE['src/cart.ts'] };
  const repositories = { 'shop/.git/HEAD': '', 'arch/.git/HEAD': '' };

  it.each<[string, Files, string, boolean]>([
    ['a subfolder', model('.', 'codebase_path: shop'), '', false],
    [
      'a sibling in one repository',
      { ...model('arch', 'codebase_path: ..\\shop\\'), '.git/HEAD': '' },
      'arch',
      false,
    ],
    ['another repository', { ...model('arch', 'codebase_path: ../shop'), ...repositories }, 'arch', true],
    ['a farm', { ...model('arch'), ...repositories, ...farm(1, 'source: shop, model: arch') }, 'arch', true],
    [
      'a later farm',
      { ...model('arch'), ...repositories, ...farm(2, `repository: shop, model: arch/${MODEL}`) },
      'arch',
      true,
    ],
    [
      'a farm that has a model of its own',
      { ...model('.'), ...model('arch'), '.git/HEAD': '', ...farm(1, 'source: shop, model: arch') },
      'arch',
      false,
    ],
  ])('%s', async (_, files, root, escapes) => {
    const top = folderWith({ ...inShop, ...files });
    for (const opened of [root, 'shop/src']) {
      const { locations } = await discoverModels([path.join(top, opened)], { nearestOnly: true });
      expect(locations, `from ${opened}`).toMatchObject([{ root: path.join(top, root), escapes }]);
    }
    const modelRoot = path.join(top, root);
    const sources = new Sources(locationOf(modelRoot));
    const file = path.join(top, 'shop/src/cart.ts');
    expect(sources.resolve('src/cart.ts')).toBe(file);
    expect(sources.covering(loadModel(locationOf(modelRoot)), file)).toMatchObject([
      { element: { name: 'Cart' } },
    ]);
  });

  it.each([
    ['a codebase_path', model('.', 'codebase_path: shop'), '.'],
    ['a farm', { ...model('arch'), ...farm(1, 'source: shop, model: arch') }, 'arch'],
  ])('checks clean through %s', async (_, files, root) => {
    const top = folderWith({ ...inShop, ...files });
    expect((await ask(path.join(top, root), 'check')).data).toMatchObject({
      items: [],
      sourceFiles: { total: 1, missing: 0 },
    });
    expect((await ask(path.join(top, root), 'drift')).data.items).toEqual([]);
    expect((await ask(path.join(top, root), 'find Cart')).data).toMatchObject({ sources: [{ state: 'ok' }] });
  });

  it.each<[string, Files, RegExp]>([
    ['is not there', model('arch', 'codebase_path: ../gone'), /not a folder here/],
    ['is the whole disk', model('arch', 'codebase_path: /'), /whole home folder/],
    [
      'is named by a damaged farm',
      { ...model('arch'), 'farm.yaml': 'schema: dr-farm-v1\nprojects: [\n' },
      /farm cannot be read/,
    ],
  ])('reports the cause, and no file as gone, when the folder %s', async (_, files, cause) => {
    const { data } = await ask(path.join(folderWith(files), 'arch'), 'check');
    expect(data.items).toMatchObject([{ message: expect.stringMatching(cause) }]);
  });
});
