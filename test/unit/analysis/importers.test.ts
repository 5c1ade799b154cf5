/** Who imports an element's code, where the import does not simply name its symbol. */
import { expect, it } from 'vitest';
import { codeProject, service } from '../../support/codeProject';
import { serviceFor } from '../../support/modelFolder';

const USED = service('used');
const project = (source: string, code: Record<string, string>, others = {}) =>
  serviceFor(codeProject(code, { [USED]: [source], ...others }));

const BARREL = {
  'a.ts': 'const config = 1;\nexport const a = config;\n',
  'b.ts': 'export const config = 2;\n',
  'index.ts': "export * from './a';\nexport * from './b';\n",
  'user.ts': "import { config } from './index';\nrun(config);\n",
};
const NAMESPACE = {
  'prices.ts': 'export function priceOf() {}\nexport function taxOf() {}\n',
  'user.ts': "import * as prices from './prices';\nprices.priceOf();\n",
};

it.each<[string, string, Record<string, string>]>([
  ['a name that an earlier file of an index keeps private', 'b.ts config', BARREL],
  ['a member of a module', 'prices.ts priceOf', NAMESPACE],
  [
    'a method, through an instance',
    'cart.ts Cart.total',
    {
      'cart.ts': 'export class Cart {\n  total() {}\n}\nexport const cart = new Cart();\n',
      'user.ts': "import { cart } from './cart';\ncart.total();\n",
    },
  ],
  [
    'a Go method, through a constructor',
    'web/server.go Server.Start',
    {
      'go.mod': 'module shop\n',
      'web/server.go':
        'package web\ntype Server struct{}\nfunc New() *Server { return &Server{} }\nfunc (s *Server) Start() {}\n',
      'user.go': 'package main\nimport "shop/web"\nfunc main() { web.New().Start() }\n',
    },
  ],
  [
    'a re-export',
    'index.ts Basket',
    {
      'cart.ts': 'export class Cart {}\n',
      'index.ts': "export { Cart as Basket } from './cart';\n",
      'user.ts': "import { Basket } from './index';\nnew Basket();\n",
    },
  ],
  [
    'a function that CommonJS exports under another name and passes on',
    'jobs.js helper',
    {
      'jobs.js': 'function helper() {}\nmodule.exports = { run: helper };\n',
      'index.js': "module.exports = require('./jobs');\n",
      'user.js': "const { run } = require('./index');\nrun();\n",
    },
  ],
])('finds the user of %s', async (_, source, code) => {
  const user = Object.keys(code).find((file) => file.startsWith('user.'))!;
  const model = project(source, code, { [service('user')]: [user] });
  const { data } = await model.query('impact', { id: USED });
  expect(data.inCode).toContainEqual(expect.objectContaining({ file: user }));
  const links = await model.query('sql', { statement: 'select source, target from code_links' });
  expect(links.data.rows).toEqual([[service('user'), USED]]);
});

it.each([
  ['a.ts config', BARREL],
  ['prices.ts taxOf', NAMESPACE],
])('does not take user.ts for a user of %s', async (source, code) => {
  const { data } = await project(source, code).query('impact', { id: USED });
  expect(data.inCode).not.toContainEqual(expect.objectContaining({ file: 'user.ts' }));
});

it('does not call a symbol unused that its file only mentions', async () => {
  const { data } = await project('a.ts mystery', { 'a.ts': 'run(mystery);\n' }).query('impact', { id: USED });
  expect(data.importsAreKnown).toBe(false);
});

it('says which files it has no parser for, and does not call the code unused', async () => {
  const model = project('cart.ts', {
    'cart.ts': 'export class Cart {}\n',
    'Shop.vue': "<script>import { Cart } from './cart';</script>\n",
  });
  const { text } = await model.query('impact', { id: USED });
  expect(text).toContain('does not read the imports of 1 file (.vue)');
  expect(text).not.toContain('no other file imports it');
  const drift = await model.query('drift', {});
  expect(drift.text).toContain('Elements cover all of 1 source file.');
  expect(drift.text).toContain('no parser for 1 file (.vue)');
});

it('gives no count of importers for a language whose imports are not resolved', async () => {
  const code = { 'cart.rs': 'pub struct Cart;\n', 'more.rs': 'impl Cart { fn total() {} }\n' };
  const { text } = await project('cart.rs', code).query('drift', {});
  expect(text).toContain('more.rs: 1 line (Cart.total).');
});
