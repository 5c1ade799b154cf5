import { describe, expect, it } from 'vitest';
import { locateSymbol } from '../../../src/analysis/symbols/locateSymbol';

const FILES: Record<string, string> = {
  'src/orders/orderStore.ts': `import express from 'express';
import { priceOf } from './prices';
// OldCart was here, and so was Cart.
export interface Repository {
  save(order: string): void;
}
export class Cart {
  constructor(private readonly store: Repository) {}
  save(order: string) {
    this.store.flush();
    return priceOf(order);
  }
}
export const cart = new Cart();
export const useOrderStore = create(() => ({
  checkOut: () => localStorage.clear(),
}));
export function calculateTotal() {}
export function getUsers() {}
export { refund } from './refunds';
app.get('/api/orders/:id', () => {
  emit('order.created');
});
app.post('/api/orders/:id', handler);
`,
  'shop/jobs/executor.py': `from shop.jobs.retry import backoff
class Executor:
    """Replaces the Scheduler."""
    def __init__(self):
        self.queue = []
    @timed
    def run(self):
        return backoff()
`,
  'server/server.go': 'package web\ntype Server struct{}\nfunc (s *Server) Start() {\n}\n',
  'src/mounted.js': "router.get('/', list);\nrouter.get('/:id', show);\n",
  'src/Panel.jsx': 'export default function () {\n  return <div />;\n}\n',
  'src/broken.ts': 'export class {{{ ( \n  half Thing (\n',
  'package.json': `{
  "scripts": { "build": "vite build" },
  "dependencies": {
    "@scope/name": "1",
    "preact": "1",
    "socket.io": "1"
  },
  "devDependencies": { "vite": "1" }
}`,
  'api.yaml': `paths:
  /ws/chat:
    get:
      operationId: openChat
  /orders/{id}:
    get: {}
    delete: {}
components:
  schemas:
    Order:
      type: object
containers:
  - name: app
    image: shop
    environment:
      - PORT=80
    stages:
      - stage: build
`,
  'src/facade.ts': "import { Cart } from './cart';\nexport { Cart };\n",
  'src/all.js': "module.exports = { ...require('./cart') };\n",
  'src/chained.js': "app.get('/carts', list);\nrouter.route(CARTS).post(add);\n",
  'shop/lazy.py': 'def __getattr__(name):\n    return load(name)\n',
  'shop/carts.py':
    'class Cart:\n    def total(self): ...\nclass GiftCart(Cart):\n    pass\nclass Carts(List[Cart]):\n    pass\n',
  'Order.java': '@Data\nclass Order {\n  String name;\n  static class Line {}\n}\n',
  'cart.rs': 'pub struct Cart;\nimpl Cart {\n    const MAX: u8 = 9;\n}\npub use lines::*;\n',
  'damaged.json': '{ "dependencies": { "vite": ',
  Dockerfile: '# Runs as app\nFROM node\nUSER application\n',
  'cart.rb': '# The Cart holds lines.\nclass Cart\n  def total\n    1\n  end\nend\n',
  'README.md': '# Shop\n## Getting Started\n',
};
const [TS, PY] = ['src/orders/orderStore.ts', 'shop/jobs/executor.py'];
const locate = (file: string, symbol: string) => locateSymbol(file, FILES[file]!, symbol);

it.each([
  [TS, 'Cart', 7, 13],
  [TS, 'class Cart', 7, 13],
  [TS, 'save', 9, 12],
  [TS, 'Cart.save', 9, 12],
  [TS, 'Cart#save(order)', 9, 12],
  [TS, 'Cart.store', 8, 8],
  [TS, 'cart.save', 9, 12],
  [TS, 'orderStore.calculateTotal', 18, 18],
  [TS, 'useOrderStore.checkOut', 16, 16],
  [TS, 'checkOut', 16, 16],
  [TS, 'express', 1, 1],
  [TS, 'refund', 20, 20],
  [TS, '/api/orders/{orderId}', 21, 23],
  [TS, 'POST /api/orders/:id', 24, 24],
  [TS, 'order.created', 22, 22],
  ['src/facade.ts', 'Cart', 1, 1],
  ['shop/carts.py', 'GiftCart.total', 2, 2],
  ['Order.java', 'Order$Line', 4, 4],
  ['Order.java', 'Order.<init>', 2, 5],
  ['cart.rs', 'Cart::MAX', 3, 3],
  [PY, 'Executor.run', 7, 8],
  [PY, 'shop.jobs.executor.Executor', 2, 8],
  [PY, 'Executor.queue', 5, 5],
  [PY, 'executor', 1, 8],
  ['server/server.go', '(*Server).Start', 3, 4],
  ['server/server.go', 'web.Server', 2, 2],
  ['src/Panel.jsx', 'Panel', 1, 3],
  ['package.json', 'dependencies.@scope/name', 4, 4],
  ['package.json', 'dependencies.socket.io', 6, 6],
  ['package.json', 'vite build', 2, 2],
  ['api.yaml', 'paths./ws/chat', 2, 4],
  ['api.yaml', 'DELETE /orders/:id', 7, 7],
  ['api.yaml', 'Order', 10, 11],
  ['api.yaml', '#/components/schemas/Order', 10, 11],
  ['api.yaml', 'openChat', 4, 4],
  ['api.yaml', 'containers.app.image', 14, 14],
  ['api.yaml', 'containers[0].image', 14, 14],
  ['api.yaml', 'app.stages.build', 18, 18],
  ['api.yaml', 'PORT', 16, 16],
  ['Dockerfile', 'FROM node', 2, 2],
  ['cart.rb', 'Cart', 2, 6],
  ['cart.rb', 'Cart#total', 3, 5],
])('finds, in %s, %s', async (file, symbol, line, endLine) => {
  expect(await locate(file, symbol)).toMatchObject({ outcome: 'found', line, endLine });
});

it.each([
  [TS, 'Cart.remove', 'Cart', true],
  [TS, 'Cart.flush', 'Cart', true],
  [PY, 'Executor.run.retry_loop', 'Executor.run', false],
  ['package.json', 'dependencies.react', 'dependencies', true],
  ['api.yaml', 'paths./ws', 'paths', true],
  ['api.yaml', 'POST /orders/:id', '/orders/{id}', true],
  ['shop/carts.py', 'Carts.total', 'Carts', true],
  ['Order.java', 'Order.getName', 'Order', false],
  ['Order.java', 'Order.getPrice', 'Order', true],
  ['cart.rb', 'Cart.discount', 'Cart', true],
])('points, in %s, at the first parts of %s', async (file, symbol, found, isGone) => {
  expect(await locate(file, symbol)).toMatchObject({ outcome: 'partial', found, isGone });
});

it.each([
  [TS, 'OldCart', { reason: 'Only a comment, at line 3, mentions it.' }],
  [PY, 'Scheduler', { reason: 'Only a comment, at line 3, mentions it.' }],
  [TS, 'Car', {}],
  [TS, '/api/orders', {}],
  [TS, '/api/orders/', {}],
  [TS, 'DELETE /api/orders/:id', { reason: 'Line 21 has the route, but not for DELETE.' }],
  [TS, 'priceOf', { importedFrom: './prices' }],
  [PY, 'backoff', { importedFrom: 'shop.jobs.retry' }],
  [TS, 'orderStore', { namesFile: true }],
  ['api.yaml', '/ws', {}],
  ['cart.rb', 'Basket', {}],
])('says that %s has no %s', async (file, symbol, leads) => {
  expect(await locate(file, symbol)).toMatchObject({ outcome: 'gone', ...leads });
});

it.each([
  [TS, 'the logic that retries'],
  [TS, 'localStorage'],
  ['src/mounted.js', '/api/orders/:id'],
  [PY, '/jobs'],
  ['src/chained.js', 'POST /carts'],
  ['src/all.js', 'Cart'],
  ['shop/lazy.py', 'Cart'],
  ['cart.rs', 'Line'],
  ['damaged.json', 'dependencies.vite'],
  ['Dockerfile', 'USER app'],
  ['README.md', 'getting-started'],
  ['README.md', 'GettingStarted'],
])('cannot tell whether %s has %s', async (file, symbol) => {
  expect(await locate(file, symbol)).toMatchObject({ outcome: 'unverified', reason: expect.any(String) });
});

it.each([
  [TS, 'orderStore', 'useOrderStore', 'same'],
  [TS, 'calculate_total', 'calculateTotal', 'same'],
  [TS, 'calculateTotla', 'calculateTotal', 'typo'],
  [TS, 'getUser', 'getUsers', 'similar'],
  [TS, 'setUsers', 'getUsers', 'similar'],
  ['package.json', 'dependencies.vite', 'devDependencies.vite', 'same'],
  ['package.json', 'dependencies.react', 'dependencies.preact', 'similar'],
])('suggests, in %s, what %s meant', async (file, symbol, name, likeness) => {
  expect(await locate(file, symbol)).toMatchObject({ nearest: { name, likeness } });
});

it('calls nothing gone that a file with syntax errors mentions', async () => {
  expect((await locate('src/broken.ts', 'Thing')).outcome).not.toBe('gone');
});

describe.each([
  ['CRLF', (text: string) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text: string) => `\uFEFF${text}`],
])('with %s', (_, vary) => {
  it.each([
    [TS, 'Cart.save'],
    [TS, 'OldCart'],
    ['api.yaml', 'Order'],
    ['cart.rb', 'Cart#total'],
  ])('gives the same result in %s for %s', async (file, symbol) => {
    expect(await locateSymbol(file, vary(FILES[file]!), symbol)).toEqual(await locate(file, symbol));
  });
});

it.each([
  ['a.ts', 'export class Cart<T extends Line> extends Store<T> implements Saved {}', 'Store'],
  ['a.js', 'class Basket extends React.Component {}\nclass Cart extends Basket {}', 'React.Component'],
  ['a.py', 'class Cart(Audited, views.Base[T], ABC, metaclass=Meta):\n    pass', 'Audited and views.Base'],
  ['a.ts', 'class Cart extends Store<Map<string, { of: () => Line }>> {}', 'Store'],
  ['a.py', 'from wire import Protocol\nclass Cart(Protocol):\n    pass', 'Protocol'],
  ['Cart.java', 'class Cart extends Store implements Saved {}', 'Store'],
  ['Cart.cs', 'class Cart : Store, ISaved {}', 'Store'],
])('says that a member missing from %s may come from a base in another file', async (file, text, bases) => {
  const { reason } = await locateSymbol(file, `${text}\n`, 'Cart.save');
  expect(reason).toBe(`Only Cart is there, without save. Cart extends ${bases}, from outside the file.`);
});

it.each([
  ['a.ts', 'class Store {}\nclass Cart extends Store implements Saved {}'],
  ['a.py', 'class Cart(typing.Protocol):\n    pass'],
  ['Cart.cs', 'class Cart : ISaved {}'],
])('names no base of a class in %s that can inherit nothing unseen', async (file, text) => {
  const { reason } = await locateSymbol(file, `${text}\n`, 'Cart.save');
  expect(reason).toBe('Only Cart is there, without save.');
});

it.each([
  ['is gone if it is only called', 'class Cart:\n    def pay(self):\n        self.save()', true],
  [
    'is not gone if it is read, as a field may be',
    'class Cart:\n    def pay(self):\n        return self.save',
    false,
  ],
  [
    'is not gone if a base may answer the call',
    'class Cart(Store):\n    def pay(self):\n        self.save()',
    false,
  ],
])('a member that its class does not define %s', async (_, text, isGone) => {
  const location = await locateSymbol('cart.py', `${text}\n`, 'Cart.save');
  expect(location).toMatchObject({ outcome: 'partial', isGone, reason: expect.stringContaining('Line 3') });
});

it.each([
  ['a local', 'a.py', 'class Cart:\n    def pay(self):\n        total = 2\n        return total'],
  ['a parameter', 'a.py', 'class Cart:\n    def pay(self, total):\n        pass'],
  ['a base', 'a.py', 'class Cart(total):\n    pass'],
  ['a local', 'a.ts', 'class Cart {\n  pay() {\n    const total = 2;\n  }\n}'],
])('does not take %s in %s for a member', async (_, file, text) => {
  expect(await locateSymbol(file, `${text}\n`, 'Cart.total')).toMatchObject({ isGone: true });
});

it.each([
  [
    'a.py',
    'class Base:\n    def __init__(self):\n        self.total: int = 0\nclass Cart(Base):\n    pass',
    3,
  ],
  [
    'a.ts',
    'class Base {\n  constructor(\n    readonly total: number,\n  ) {}\n}\nclass Cart extends Base {}',
    3,
  ],
  ['Cart.java', 'record Cart(int total) {\n  void pay() {}\n}', 1],
])('finds in %s a field that is no definition of its class', async (file, text, line) => {
  expect(await locateSymbol(file, `${text}\n`, 'Cart.total')).toMatchObject({ outcome: 'found', line });
});
