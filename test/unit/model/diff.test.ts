import { expect, it } from 'vitest';
import { diffModels } from '../../../src/model/diff';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { MANIFEST, MODEL, folderWith, locationOf, type Files } from '../../support/modelFolder';

const FILE = `${MODEL}/05_application/service.yaml`;
const ROWS = `${MODEL}/relationships.yaml`;
const UUID = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';
const CART = `cart: { id: ${UUID}, path: application.service.cart, name: Cart, ports: [{ a: 1, b: 2 }] }\n`;
const PAY = 'pay: { id: pay, name: Pay }\n';
const USES = '- { source: application.service.cart, predicate: uses, target: pay }\n';
const SERVES = '- { source: pay, predicate: serves, target: application.service.cart }\n';
const load = (files: Files) =>
  loadModel(locationOf(folderWith({ ...MANIFEST, [FILE]: CART + PAY, [ROWS]: USES + SERVES, ...files })));

it.each<[string, Files, string[]]>([
  [
    'reordering',
    { [FILE]: PAY + CART.replace('a: 1, b: 2', 'b: 2, a: 1'), [ROWS]: SERVES + USES + USES },
    [],
  ],
  ['a move to another file', { [FILE]: PAY, [`${MODEL}/05_application/cart.yaml`]: CART }, []],
  ['a row rewritten by UUID', { [ROWS]: USES.replace('application.service.cart', UUID) + SERVES }, []],
  ['a new timestamp', { [FILE]: CART + PAY.replace('}', ', metadata: { updated_at: today } }') }, []],
  [
    'a rename',
    {
      [FILE]: CART.replace('service.cart', 'service.basket') + PAY,
      [ROWS]: (USES + SERVES).replaceAll('cart', 'basket'),
    },
    ['changed application.service.basket path'],
  ],
  ['a new element and a lost one', { [FILE]: `${CART}tax: { id: tax }` }, ['added tax', 'removed pay']],
  [
    'another predicate',
    { [ROWS]: USES + SERVES.replace('serves', 'calls') },
    ['added calls', 'removed serves'],
  ],
  ['damaged files', { [FILE]: `${CART}pay: [`, [ROWS]: `${USES}- {` }, []],
])('%s', (_, files, expected) => {
  const { elements, links } = diffModels(load({}), load(files));
  expect([
    ...elements.map(({ change, element, fields }) =>
      [change, element.id, ...fields.map(({ field }) => field)].join(' '),
    ),
    ...links.map(({ change, predicate }) => `${change} ${predicate}`),
  ]).toEqual(expected);
});

it('counts nothing as added to a file that was damaged, and names that file', () => {
  expect(diffModels(load({ [FILE]: `${CART}pay: [` }), load({}))).toEqual({
    elements: [],
    links: [],
    damagedFiles: [FILE],
  });
});

it('counts everything as added to a model that did not exist', () => {
  expect(diffModels(undefined, load({}))).toMatchObject({
    elements: [{ change: 'added' }, { change: 'added' }],
    links: [{ change: 'added' }, { change: 'added' }],
  });
});

it('sees no change where an id moved into the properties', () => {
  const id = 'application.service.tax';
  const before = load({ [FILE]: `tax: { id: ${id}, name: Tax, properties: { rate: 1 } }` });
  const moved = `{ id: ${UUID}, name: Tax, layer: application, properties: { rate: 1, __elementId__: ${id} } }`;
  expect(diffModels(before, load({ [FILE]: `${UUID}: ${moved}` })).elements).toEqual([]);
});
