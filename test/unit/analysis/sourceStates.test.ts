import { rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { systemPrompt } from '../../../src/chat/context/systemPrompt';
import { ask } from '../../support/askQuery';
import { codeProject, service } from '../../support/codeProject';
import {
  commitAll,
  folderWith,
  git,
  MANIFEST,
  MODEL,
  serviceFor,
  writeFiles,
} from '../../support/modelFolder';

const CART = 'export class Cart {\n  total() {\n    return 1;\n  }\n}\nexport const useCartStore = 1;\n';

async function sourceOf(root: string, slug: string) {
  const { data } = await serviceFor(root).query('find', { id: service(slug) });
  return data.sources[0];
}

it.each([
  ['src/cart.ts Cart.total', { state: 'ok', line: 2, endLine: 4, modelLine: 10 }],
  ['src', { state: 'ok' }],
  ['src/*.ts Cart', { state: 'ok' }],
  ['src/gone.ts Cart', { state: 'file-gone' }],
  ['src/*.py', { state: 'file-gone' }],
  ['src/cart.ts Basket', { state: 'symbol-gone' }],
  ['src/cart.ts Cart.discount', { state: 'symbol-gone', line: 1, endLine: 5 }],
  [
    'src/cart.ts Cart.total.rounding',
    { state: 'unverified', line: 2, reason: 'Only Cart.total is there, without rounding.' },
  ],
  ['src/cart.ts where the sum is made', { state: 'unverified', reason: expect.stringContaining('prose') }],
  ['src Cart', { state: 'unverified', reason: expect.stringContaining('folder') }],
  ['https://example.com/cart.ts', { state: 'unverified' }],
  ['src/huge.ts Cart', { state: 'unverified', reason: expect.stringContaining('2 MB') }],
  ['src/latin.ts Cart', { state: 'unverified', reason: expect.stringContaining('UTF-8') }],
  ['src/wide.ts Cart', { state: 'ok', line: 1 }],
])('find gives the state of %s', async (source, expected) => {
  const code = {
    'src/cart.ts': CART,
    'src/huge.ts': source.includes('huge') ? ' '.repeat(2_200_000) : '',
    'src/latin.ts': Buffer.from('// Größe\n', 'latin1'),
    'src/wide.ts': Buffer.from(`\uFEFF${CART}`, 'utf16le'),
  };
  expect(await sourceOf(codeProject(code, { [service('cart')]: [source] }), 'cart')).toMatchObject(expected);
});

it('reads no file through a link that leaves the repository', async () => {
  const root = codeProject({}, { [service('cart')]: ['cart.ts Cart'] });
  symlinkSync(path.join(folderWith({ 'cart.ts': CART }), 'cart.ts'), path.join(root, 'cart.ts'));
  expect(await sourceOf(root, 'cart')).toMatchObject({
    state: 'unverified',
    reason: expect.stringContaining('outside'),
  });
});

it('follows a file as it changes, in one service', async () => {
  const root = codeProject({ 'cart.ts': CART }, { [service('cart')]: ['cart.ts Cart'] });
  const model = serviceFor(root);
  const state = async () => (await model.query('list', {})).data.items[0]?.sourceState;
  // Only a file that has settled is cached.
  await setTimeout(60);
  expect(await state()).toBeUndefined();
  writeFiles(root, { 'cart.ts': CART.replace('class Cart', 'class Tote') });
  expect(await state()).toBe('symbol-gone');
  rmSync(path.join(root, 'cart.ts'));
  expect(await state()).toBe('file-gone');
  writeFiles(root, { 'cart.ts': CART });
  expect(await state()).toBeUndefined();
});

it('does not call gone what git ignores or leaves out of a sparse checkout', async () => {
  const root = codeProject(
    { '.gitignore': 'build/\n', 'far/cart.ts': CART },
    { [service('built')]: ['build/app.js'], [service('far')]: ['far/cart.ts Cart'] },
  );
  git(commitAll(root), 'sparse-checkout', 'set', 'documentation-robotics');
  const { data, text } = await ask(root, 'check');
  expect(data).toMatchObject({ total: 0, unverified: { total: 2 } });
  expect(text).toMatch(
    /build\/app\.js: The path is ignored by git.*far\/cart\.ts \(Cart\): The path is outside the sparse/s,
  );
  writeFiles(root, { '.gitignore': '' });
  expect(await sourceOf(root, 'built')).toMatchObject({ state: 'file-gone' });
});

it('does not call gone a pattern whose files are outside a sparse checkout', async () => {
  const root = codeProject(
    { 'far/cart.ts': CART },
    { [service('far')]: ['far/*.ts'], [service('none')]: ['far/*.py'] },
  );
  git(commitAll(root), 'sparse-checkout', 'set', 'documentation-robotics');
  const { data, text } = await ask(root, 'check');
  expect(data).toMatchObject({ total: 1, unverified: { total: 1 } });
  expect(text).toContain('far/*.ts: The path is outside the sparse checkout');
});

function driftedProject() {
  const elements = {
    [service('lost')]: ['src/lost.ts Lost'],
    [service('cart')]: ['src/cart.ts Cart'],
    [service('half')]: ['src/cart.ts', 'src/lost.ts'],
    [service('store')]: ['src/cart.ts cartStore'],
    [service('basket')]: ['src/cart.ts Basket'],
  };
  const links = ['cart', 'half', 'store', 'basket'].map(
    (slug) => `${service(slug)} depends-on ${service('lost')}`,
  );
  const root = commitAll(codeProject({ 'src/cart.ts': CART }, elements, links));
  for (const note of ['a', 'b']) {
    writeFiles(root, { 'notes.md': note });
    commitAll(root);
  }
  return root;
}

it('sums up all the sources of an element', async () => {
  const { items } = (await serviceFor(driftedProject()).query('list', {})).data;
  expect(Object.fromEntries(items.map(({ name, sourceState }) => [name, sourceState]))).toEqual({
    lost: 'file-gone',
    cart: undefined,
    half: 'partly-gone',
    store: 'outdated',
    basket: 'symbol-gone',
  });
});

it('marks an element in the text of every query that names it', async () => {
  const root = driftedProject();
  const lines = [
    'list',
    'search lost',
    'find lost',
    'find cart',
    'trace cart',
    'impact lost',
    'path cart half',
    'source src/lost.ts',
    'overview',
  ];
  for (const line of lines) expect((await ask(root, line)).text, line).toMatch(/\[(source )?file gone\]/);
});

it("says nothing of today's code about the model of another revision", async () => {
  const { data, text } = await ask(driftedProject(), 'find lost --at HEAD~1');
  expect(data).toMatchObject({ sources: [{ state: 'unverified' }] });
  expect(text).not.toContain('gone');
});

it("tells overview, the prompt, the welcome and the search hits the model's age and drift", async () => {
  const root = driftedProject();
  const model = serviceFor(root);
  expect((await ask(root, 'overview')).text).toMatch(
    /last changed 2 commits ago .*Of 5 elements with a source, 2 describe code that is gone and 2 have an outdated source/,
  );
  const prompt = systemPrompt(await model.lookup('chatSummary', { drift: 'files' }), {
    hasDr: false,
    mayRunCommands: true,
  });
  expect(prompt).toMatch(/last changed 2 commits ago .*1 describes code that is gone/);
  const { hub } = await model.lookup('chatSummary', { drift: 'symbols' });
  expect(hub?.name, 'the most linked element that is not gone').toBe('cart');
  const { hits } = await model.lookup('chatBriefing', { search: 'basket', skip: [] });
  expect(hits[0]).toContain('"basket" [source symbol gone]');
  expect(await model.lookup('elementCards', ['lost'])).toMatchObject([{ sourceState: 'file-gone' }]);
});

it('checks the source hints of a flat model', async () => {
  const root = folderWith({
    ...MANIFEST,
    [`${MODEL}/04_application/services.yaml`]:
      'Cart:\n  id: application.service.cart\n  name: Cart\n  source-file: src/cart.ts\n',
  });
  expect((await ask(root, 'check')).data).toMatchObject({
    items: [{ kind: 'missing-source', subject: 'src/cart.ts', line: 4 }],
  });
  expect((await ask(root, 'overview')).text).toContain('1 describes code that is gone');
});
