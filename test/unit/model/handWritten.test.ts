import { describe, expect, it } from 'vitest';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { ask } from '../../support/askQuery';
import { MANIFEST, MODEL, folderWith, locationOf, type Files } from '../../support/modelFolder';

const FILE = `${MODEL}/05_application/service.yaml`;
const ROWS = `${MODEL}/relationships.yaml`;
const CART = 'application.service.cart';
const PAY = 'application.service.pay';
const BOTH = `${CART}: { name: Cart }\n${PAY}: { name: Pay }\n`;
const project = (files: Files) => folderWith({ ...MANIFEST, ...files });
const load = (files: Files) => loadModel(locationOf(project(files)));

describe('lists of elements', () => {
  const cart = `{ id: ${CART}, name: Cart }`;
  const pay = `{ id: ${PAY}, name: Pay }`;
  const uuid = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';
  it.each([
    ['ids as keys', BOTH],
    ['ids as keys, with a UUID inside', `${CART}: { id: ${uuid}, name: Cart }\n${PAY}: { name: Pay }`],
    ['a list', `- ${cart}\n- ${pay}`],
    ['a list under a key, after a version', `version: 0.1.1\nservices:\n- ${cart}\n- ${pay}`],
    [
      'a list under a heading with a name',
      `name: Our services\ndescription: All\nservices: [${cart}, ${pay}]`,
    ],
    ['a list beside metadata', `metadata: { owner: Shop }\nservices: [${cart}, ${pay}]`],
    ['several lists, one empty', `old: [${cart}]\nnew: [${pay}]\nplanned: []`],
    ['a list beside an entry', `cart: ${cart}\nothers: [${pay}]`],
    ['a list under elements', `layer: application\nelements: [${cart}, ${pay}]`],
    ['a mapping under elements', `elements: { cart: ${cart}, pay: ${pay} }`],
    ['a mapping under a key', `services: { cart: ${cart}, pay: ${pay} }`],
    ['lists under nested keys', `application: { services: [${cart}], more: { deeper: [${pay}] } }`],
    ['a list of one-key mappings', `- ${CART}: { name: Cart }\n- pay: ${pay}`],
    [
      'one element a document',
      `id: ${CART}\nname: Cart\n---\npath: ${PAY}\nname: Pay\nattributes: { name: x }`,
    ],
    ['keys in another case', `a: { ID: ${CART}, Name: Cart }\nb: { element_id: ${PAY}, NAME: Pay }`],
    ['an id in a list of one', `a: { id: [${CART}], name: [Cart] }\nb: ${pay}`],
  ])('%s', (_, text) => {
    const model = load({ [FILE]: text });
    expect(model.problems).toEqual([]);
    expect(model.elements).toMatchObject([
      { id: CART, name: 'Cart', type: 'service' },
      { id: PAY, name: 'Pay', type: 'service' },
    ]);
  });

  it.each<[string, Files, number, RegExp]>([
    ['a list of names', { [FILE]: 'services:\n  - Cart' }, 2, /not an element/],
    ['an id with nothing under it', { [FILE]: `${CART}:\n` }, 1, /not an element/],
    ['two ids', { [FILE]: 'a:\n  id: [one, two]\n  name: A' }, 2, /one piece of text/],
    ['a name with a colon', { [FILE]: 'a:\n  name:\n    Cart: the basket' }, 2, /one piece of text/],
    ['half an accepted gap', { [FILE]: 'a:\n  accepted_gaps:\n    - reason: None' }, 3, /accepted gap/],
    ['an API document with no operations', { [FILE]: 'asyncapi: 2.0.0\nchannels: {}' }, 1, /no operations/],
    [
      'operations behind a reference',
      { [FILE]: 'openapi: 3.0.0\npaths:\n  /a:\n    $ref: a.yaml' },
      4,
      /\$ref/,
    ],
    ["a layer's subfolder", { [`${MODEL}/05_application/more/a.yaml`]: BOTH }, 1, /subfolder/],
    [
      'a colon in a value',
      { [FILE]: 'a:\n  description: Note: holds items\n' },
      2,
      /"description" has a colon.*quote/,
    ],
    ['a colon that ends a value', { [FILE]: 'a:\n  description: It holds:\n  name: A\n' }, 2, /quote/],
    [
      'an @ that starts a value',
      { [ROWS]: '- source: a\n  target: @auth/api.operation.a\n' },
      2,
      /starts with @.*quote/,
    ],
    ['a star that starts a value', { [FILE]: 'a:\n  file: *.ts\n' }, 2, /starts with \*.*quote/],
    ['a quote that starts a value', { [FILE]: 'a:\n  name: "Big" cart\n' }, 2, /starts with ".*quote/],
  ])('reports %s', (_, files, line, cause) => {
    const model = load(files);
    expect(model.problems).toMatchObject([{ line, message: expect.stringMatching(cause) }]);
    expect(model.damagedFiles).toHaveLength(1);
  });

  it.each([
    ['one element', `id: ${CART}\nname: Cart\ndescription: Note: holds items\n`, [CART]],
    [
      'an API document',
      'openapi: 3.0.0\ninfo: { title: Shop }\ntags: a: b\npaths: { /a: { get: { operationId: a } } }',
      ['application.operation.a'],
    ],
  ])('invents no element from a damaged file of %s', (_, text, ids) => {
    const model = load({ [FILE]: text });
    expect(model.problems).toMatchObject([{ line: 3 }]);
    expect(model.elements.map(({ id }) => id)).toEqual(ids);
  });

  it('resolves an inline link to an element that is listed under a key', async () => {
    const root = project({
      [FILE]: `- id: ${CART}\n  name: Cart\n  instrumentedBy: [apm.metric.queue-length]`,
      [`${MODEL}/11_apm/metrics.yaml`]:
        'version: 0.1.1\nmetrics:\n- id: apm.metric.queue-length\n  name: Queue Length',
    });
    expect((await ask(root, 'check')).data.items).toEqual([]);
    expect((await ask(root, 'find apm.metric.queue-length')).data).toMatchObject({
      incoming: [{ id: CART }],
    });
  });

  it('reads the operations of whole OpenAPI documents', () => {
    const document = (paths: string) =>
      `openapi: 3.0.0\ninfo: { title: Shop, version: 1.0.0 }\npaths:\n${paths}`;
    const model = load({
      [FILE]: BOTH,
      [`${MODEL}/06_api/add.yaml`]: document(
        `  /items:\n    parameters: []\n    post: { operationId: add-item, summary: Add Item, x-uses: ${CART} }`,
      ),
      [`${MODEL}/06_api/get.yaml`]: document('  /items/{id}:\n    get: { description: One item }'),
    });
    expect(model.problems).toEqual([]);
    expect(model.inLayer('api')).toMatchObject([
      {
        id: 'api.operation.add-item',
        name: 'Add Item',
        type: 'operation',
        line: 6,
        data: { method: 'POST', path: '/items' },
      },
      { id: 'api.operation.get-items-id', name: 'GET /items/{id}', description: 'One item' },
    ]);
    expect(model.links).toMatchObject([{ source: 'api.operation.add-item', target: CART }]);
  });
});

it.each([
  ['description:\n    - Holds items\n    - Totals them', 'Holds items\nTotals them'],
  ['description:\n    - Note: totals items', 'Note: totals items'],
  ['description: { short: Basket, long: Totals items }', 'short: Basket\nlong: Totals items'],
  ['Description: Totals items', 'Totals items'],
  ['documentation: [Totals, 12]', 'Totals\n12'],
  ['summary: Totals items', 'Totals items'],
])('reads and searches the description in %j', (text, description) => {
  const model = load({ [FILE]: `${CART}:\n  name: Cart\n  ${text}\n${PAY}: { name: Pay }` });
  expect(model.search('totals')).toMatchObject([{ element: { id: CART, description } }]);
});

describe('relationships', () => {
  const row = `{ source: ${CART}, predicate: serves, target: ${PAY} }`;
  it.each<[string, Files]>([
    [
      'a predicate in another case',
      { [ROWS]: `- ${row.replace('serves', 'Serves')}\n- ${row.replace('serves', 'SERVES')}` },
    ],
    [
      'ids in another case',
      { [ROWS]: `- { source: Application.Service.Cart, predicate: serves, target: ${PAY.toUpperCase()} }` },
    ],
    ['other keys', { [ROWS]: `- { From: ${CART}, relation: serves, To: ${PAY} }` }],
    [
      'ends as a mapping and a list',
      { [ROWS]: `- { source: { id: ${CART} }, type: serves, target: [${PAY}] }` },
    ],
    ['lists under keys', { [ROWS]: `version: 1\napplication: [${row}]\napi: []\nux:` }],
    ['rows under names', { [ROWS]: `relationships: { first: ${row} }` }],
    [
      "a layer's own file",
      {
        [`${MODEL}/05_application/relationships.yaml`]: `relationships:\n- ${row.replace('predicate', 'type')}`,
      },
    ],
    ["a bare list in a layer's folder", { [`${MODEL}/05_application/links.yml`]: `- ${row}` }],
    ['a list beside the elements', { [FILE]: `${BOTH}relationships: [${row.replace('{', '{ id: r1,')}]` }],
    [
      'a list inside an element',
      { [FILE]: BOTH.replace('Cart }', `Cart, relationships: [{ type: serves, target: ${PAY} }] }`) },
    ],
    ['an inline id with a query', { [FILE]: BOTH.replace('Cart }', `Cart, serves: "${PAY}?method=card" }`) }],
    [
      'an inline id in another case',
      { [FILE]: BOTH.replace('Cart }', 'Cart, serves: application.service.Pay }') },
    ],
  ])('%s', async (_, files) => {
    const root = project({ [FILE]: BOTH, ...files });
    const model = loadModel(locationOf(root));
    expect(model.problems).toEqual([]);
    expect(model.elements).toHaveLength(2);
    expect(model.links).toMatchObject([{ source: CART, predicate: 'serves', target: PAY }]);
    expect((await ask(root, 'impact Cart')).data.items).toMatchObject([{ id: PAY }]);
  });

  it.each(['dependsOn', 'Depends On', 'DEPENDS_ON', 'depends-on.', 'ｄｅｐｅｎｄｓ-ｏｎ'])(
    'knows %s',
    (predicate) => {
      expect(load({ [FILE]: BOTH, [ROWS]: `- ${row.replace('serves', predicate)}` }).links).toMatchObject([
        { predicate: 'depends-on' },
      ]);
    },
  );

  it('keeps elements in a file named relationships.yaml', () => {
    const text = 'owns: { id: data-model.relationship.owns, name: Owns, source: User, target: Cart }';
    expect(load({ [`${MODEL}/08_data-model/relationships.yaml`]: text })).toMatchObject({
      elements: [{ name: 'Owns' }],
      links: [],
    });
  });

  it('does not take a word for a bare id in another case', () => {
    expect(load({ [FILE]: 'a: { id: login, name: A }\nb: { id: b, name: B, label: Login }' }).links).toEqual(
      [],
    );
  });

  it.each(['{ auth: { url: x } }', '[auth]', '[{ name: Auth }]'])(
    'takes a link into a model of %s for external',
    async (models) => {
      const root = project({
        [`${MODEL}/manifest.yaml`]: `project: { name: Shop }\nmodels: ${models}`,
        [FILE]: BOTH.replace('Pay }', 'Pay, uses: "@auth/api.operation.token" }'),
        [ROWS]: ['auth', 'other']
          .map((name) => `- ${row.replace(PAY, `"@${name}/api.operation.login"`)}`)
          .join('\n'),
      });
      expect(
        loadModel(locationOf(root)).links.map(({ external, dangling }) => ({ external, dangling })),
      ).toEqual([{ external: 'target' }, { dangling: 'target' }, { external: 'target' }]);
      expect((await ask(root, 'check')).data.items).toMatchObject([
        { kind: 'dangling-link', subject: '@other/api.operation.login' },
      ]);
      expect((await ask(root, 'trace Pay')).text).toMatch(/other models.*\n.*@auth\/api.operation.token/);
      expect((await ask(root, 'gaps --to api')).data.items).toEqual([]);
    },
  );
});

describe('search', () => {
  it.each([
    ['strasse', 'Große Straße'],
    ['GROSSE', 'Große Straße'],
    ['straße', 'Lange Strasse'],
    ['ost', 'Øst Depot'],
    ['lodz', 'Łódź Depot'],
    ['oeuvre', 'Œuvre'],
  ])('finds %s in %s', (query, name) => {
    expect(load({ [FILE]: `a: { id: a, name: ${name} }` }).search(query)).toMatchObject([
      { element: { name } },
    ]);
  });

  it.each(['pipline orchestrator', 'pipeline orchestartor', 'the orchestrator of pipelines'])(
    'ranks the element named by %j first',
    (query) => {
      const others = Array.from({ length: 8 }, (_, index) => `p${index}: { name: Pipeline Step ${index} }`);
      const text = [
        'scattered: { name: Orchestrator, description: Orchestrator of each pipeline and pipeline run, source_reference: orchestrator/pipeline.ts }',
        'longer: { name: Pipeline Orchestrator Test, description: Pipeline orchestrator }',
        'named: { id: x, name: Pipeline Orchestrator }',
        ...others,
      ].join('\n');
      expect(load({ [FILE]: text }).search(query)[0]?.element.name).toBe('Pipeline Orchestrator');
    },
  );
});

describe('relationships inside an element', () => {
  const cartWith = (row: string) =>
    load({ [FILE]: `${CART}:\n  name: Cart\n  relationships:\n    - ${row}\n${PAY}: { name: Pay }\n` });

  it.each([
    `{ type: uses, target: ${PAY} }`,
    `{ source: ${CART.toUpperCase()}, predicate: uses, target: [${PAY}] }`,
    `{ source: interviews, type: uses, target: ${PAY}, note: Since May }`,
  ])('reads %s', (row) => {
    const { links, problems } = cartWith(row);
    expect(links).toMatchObject([{ source: CART, predicate: 'uses', target: PAY }]);
    expect(problems).toEqual([]);
  });

  it.each(['Pay', '[Pay]'])('lets the target %s dangle, as it is no id', (target) => {
    const { links } = cartWith(`{ type: uses, target: ${target} }`);
    expect(links).toMatchObject([{ predicate: 'uses', target: 'Pay', dangling: 'target', line: 4 }]);
  });

  it.each([`{ type: serves, source: ${PAY} }`, `{ type: serves, source: ${PAY}, target: ${CART} }`])(
    'reports %s, and does not read it backwards',
    (row) => {
      const { links, problems } = cartWith(row);
      expect(links).toEqual([]);
      expect(problems).toMatchObject([{ line: 4, message: expect.stringContaining('starts at another') }]);
    },
  );
});
