import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { stringify } from 'yaml';
import { inputFromLine, queryNamed } from '../../../src/queries/catalogue';
import { MANIFEST, MODEL, SAMPLE, folderWith, serviceFor, writeFiles } from '../../support/modelFolder';

const UUID = '3f0c2a9e-5b1d-4c7e-9a11-0d2f6b8e4c55';
const BILLING = 'application.applicationservice.billing';
const PAY = 'api.operation.pay';
const FOREVER = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n';

const services = (name: string) => ({
  [`${MODEL}/05_application/services.yaml`]: stringify({
    [BILLING]: {
      id: UUID,
      path: BILLING,
      type: 'applicationservice',
      name,
      attributes: { serviceType: 'batch', retries: 3 },
    },
  }),
});

const shop = () =>
  folderWith({
    ...MANIFEST,
    ...services('Billing'),
    [`${MODEL}/07_api/operations.yaml`]: stringify({
      pay: { id: PAY, name: 'Pay', method: 'POST', references: BILLING },
    }),
    [`${MODEL}/relationships.yaml`]: stringify(
      [UUID, BILLING, 'ux.view.lost'].map((target) => ({ source: PAY, predicate: 'references', target })),
    ),
  });

const sql = (root: string, statement: string, more = {}) =>
  serviceFor(root).query('sql', { statement, ...more });
const rows = async (root: string, statement: string, more = {}) =>
  (await sql(root, statement, more)).data.rows;

describe('the tables', () => {
  it('hold each element with its attributes, in every layout', async () => {
    const statement =
      "SELECT id, uuid, name, layer, type, attributes ->> 'retries', attributes ->> 'method', line FROM elements";
    expect(await rows(shop(), `${statement} ORDER BY id`)).toEqual([
      [PAY, null, 'Pay', 'api', 'operation', null, 'POST', 1],
      [BILLING, UUID, 'Billing', 'application', 'applicationservice', 3, null, 1],
    ]);
  });

  it('hold a link once, whether it is written by UUID, by path or inline', async () => {
    expect(await rows(shop(), 'SELECT source, predicate, target, via FROM links ORDER BY target')).toEqual([
      [PAY, 'references', BILLING, 'declared'],
      [PAY, 'references', 'ux.view.lost', 'declared'],
    ]);
  });

  it('mark what is staged, and leave it out of the base', async () => {
    const statement = "SELECT count(*), sum(staged IS 'added') FROM elements";
    expect(await rows(SAMPLE, statement)).toEqual([[44, 2]]);
    expect(await rows(SAMPLE, statement, { base: true })).toEqual([[42, 0]]);
  });

  it('follow the files', async () => {
    const root = shop();
    const service = serviceFor(root);
    const input = { statement: `SELECT name FROM elements WHERE id = '${BILLING}'` };
    expect((await service.query('sql', input)).data.rows).toEqual([['Billing']]);
    writeFiles(root, services('Bill\'s "請求" | Co'));
    expect((await service.query('sql', input)).data.rows).toEqual([['Bill\'s "請求" | Co']]);
  });

  it.each([
    [
      'SELECT count(*) FROM elements a JOIN links USING (staged) UNION SELECT count(*) FROM links',
      [[0], [2]],
    ],
    ['WITH x AS (SELECT 1 FROM links) SELECT count(*) FROM x', [[2]]],
    [
      "SELECT key FROM elements, json_each(attributes) WHERE layer = 'application'",
      [['serviceType'], ['retries']],
    ],
    ["SELECT name FROM elements WHERE name REGEXP '^B.l+'", [['Billing']]],
    ["/* ; */ SELECT ';' AS files; -- ;", [[';']]],
    ["SELECT x'00ff', 9007199254740993, 1e999, 0.5", [["x'00ff'", '9007199254740993', 'Infinity', 0.5]]],
  ])('answer %s', async (statement, expected) => {
    expect(await rows(shop(), statement)).toEqual(expected);
  });

  it('are paged, with the total', async () => {
    const { data, text } = await sql(shop(), 'SELECT id, NULL AS n FROM elements ORDER BY id', {
      limit: 1,
      offset: 1,
    });
    expect(data).toMatchObject({ columns: ['id', 'n'], rows: [[BILLING, null]], total: 2, offset: 1 });
    expect(text).toBe(`2 rows.\n\nid | n\n${BILLING} | NULL\nShowing 2-2 of 2.`);
  });
});

describe('a statement', () => {
  it.each([
    'DELETE FROM elements',
    "WITH x AS (SELECT 1) UPDATE elements SET name = 'x' RETURNING id",
    'DROP TABLE links',
    'CREATE TEMP TABLE t (a)',
    "ATTACH 'OUT' AS other",
    "VACUUM INTO 'OUT'",
    'PRAGMA hard_heap_limit = 1',
    'BEGIN',
    'SELECT * FROM sqlite_schema',
    'SELECT count(*) FROM sqlite_dbpage',
    'SELECT * FROM pragma_database_list',
    'SELECT 1; DELETE FROM elements',
  ])('cannot %s', async (statement) => {
    const root = shop();
    const service = serviceFor(root);
    const out = path.join(root, 'out.db');
    const count = () => service.query('sql', { statement: 'SELECT count(*) FROM elements, links' });
    await count();
    await expect(service.query('sql', { statement: statement.replace('OUT', out) })).rejects.toThrow(
      /read-only|one statement/,
    );
    expect((await count()).data.rows).toEqual([[4]]);
    expect(existsSync(out)).toBe(false);
  });

  it('that never ends is stopped, and holds up no other query', async () => {
    const service = serviceFor(shop());
    const quick = () => service.query('sql', { statement: 'SELECT 1' });
    await Promise.all([quick(), quick()]);
    const order: string[] = [];
    const runaway = service.query('sql', { statement: FOREVER }).finally(() => order.push('runaway'));
    const others = Promise.all([service.query('find', { id: PAY }), quick()]).then(() =>
      order.push('others'),
    );
    await expect(runaway).rejects.toThrow('time limit of 2 seconds');
    await others;
    expect(order).toEqual(['others', 'runaway']);
  });

  it.each([
    [`SELECT '${'a'.repeat(50)}!' REGEXP '^(a+)+$'`, 'time limit'],
    ['SELECT length(randomblob(300000000))', 'memory limit of 256 MB'],
    ['SELECT zeroblob(50000000)', 'memory limit'],
  ])('is stopped inside one step: %s', async (statement, limit) => {
    const root = shop();
    await expect(sql(root, statement)).rejects.toThrow(limit);
    expect(await rows(root, 'SELECT count(*) FROM links')).toEqual([[2]]);
  });

  it('can be cancelled', async () => {
    const request = serviceFor(shop()).query('sql', { statement: FOREVER }, AbortSignal.timeout(300));
    await expect(request).rejects.toThrow(/abort|cancel/i);
  });

  it.each([
    ['SELECT * FROM element', /no such table: element\nThe nearest are: elements/],
    ['SELECT l.predicat FROM links l', /no such column: l.predicat\nThe nearest are: predicate/],
    ['SELECT servicetype FROM elements', /attributes ->> 'serviceType'/],
    ['SELECT group_concats(id) FROM elements', /The nearest are: group_concat/],
    ['SELECT id FROM elements WHERE type = "goal"', /string literal in single-quotes/],
    ['SELECT id FORM elements', /near "elements": syntax error/],
    ['SELECT :name', /parameters have no values/],
    ['-- nothing', /no statement/],
    ['SELECT 1\0, 2', /NUL/],
  ])('%s is explained', async (statement, message) => {
    await expect(sql(shop(), statement)).rejects.toThrow(message);
  });
});

describe('hints', () => {
  it.each([
    [
      "SELECT id FROM elements WHERE type = 'service'",
      "Nothing has the type 'service'. In use: applicationservice, operation.",
    ],
    ["SELECT id FROM elements e WHERE 'API' = e.layer", "Nothing has the layer 'API'."],
    ["SELECT * FROM links WHERE predicate IN ('references', 'refs')", "Nothing has the predicate 'refs'."],
    [
      "SELECT id FROM elements WHERE id NOT IN (SELECT target FROM links WHERE predicate = 'uses')",
      "predicate 'uses'",
    ],
    ["SELECT * FROM links WHERE source LIKE 'test.%'", "Nothing has the source LIKE 'test.%'."],
    [`SELECT * FROM links WHERE target = '${UUID}'`, `is '${BILLING}'`],
    ["SELECT attributes ->> 'service_type' FROM elements", "No element has the attribute 'service_type'."],
    [
      "SELECT id FROM elements e WHERE json_extract(e.attributes, '$.serviceType') = 'sync'",
      'In use: batch.',
    ],
    [
      `SELECT * FROM links WHERE predicate = 'references' AND source = '${BILLING}'`,
      'operation -> applicationservice',
    ],
  ])('explain %s', async (statement, hint) => {
    expect((await sql(shop(), statement)).text).toContain(hint);
  });

  it.each([
    "SELECT id FROM elements WHERE type = 'operation' AND layer = 'application'",
    `SELECT * FROM links WHERE source = '${BILLING}'`,
    "SELECT j.key FROM elements, json_each(attributes) j WHERE j.type = 'array'",
    "SELECT id FROM elements WHERE type = 'OPERATION' COLLATE NOCASE OR layer = 'ap' || 'i' -- type = 'x'",
  ])('are absent from %s', async (statement) => {
    expect((await sql(shop(), statement)).data.hints).toEqual([]);
  });
});

it.each([
  ["SELECT 'a  b' -- why\nFROM links", { statement: "SELECT 'a  b' -- why\nFROM links" }],
  [" --base SELECT 'a' --limit 5 --offset=2", { statement: "SELECT 'a'", base: true, limit: 5, offset: 2 }],
  [`"SELECT 'a'" --base`, { statement: "SELECT 'a'", base: true }],
  ['```sql\nSELECT 1\n```', { statement: 'SELECT 1\n' }],
])('a typed line keeps its SQL: %s', (line, input) => {
  expect(inputFromLine(queryNamed('sql')!, line)).toEqual(input);
});

describe('hand-written elements', () => {
  const handWritten = (...elements: object[]) =>
    folderWith({
      ...MANIFEST,
      [`${MODEL}/05_application/hand.yaml`]: stringify(
        elements.map((each, index) => ({ id: `e${index}`, ...each })),
      ),
    });

  it('have one spelling of a type, the most used', async () => {
    const types = ['ApplicationService', 'application-service', 'applicationservice', 'applicationservice'];
    const root = handWritten(...[...types, 'Data-Object'].map((type) => ({ type })));
    expect(await rows(root, 'SELECT type, count(*) FROM elements GROUP BY 1')).toEqual([
      ['applicationservice', 4],
      ['data-object', 1],
    ]);
  });

  it.each([
    [[{ mode: 'batch' }, { retries: 3 }], '{"mode":"batch","retries":3}'],
    [[{ name: 'a' }, { name: 'b' }], '{"attributes":[{"name":"a"},{"name":"b"}]}'],
    ['batch', '{"attributes":"batch"}'],
    [[], '{}'],
  ])('keep the attributes %j', async (attributes, json) => {
    expect(await rows(handWritten({ attributes }), 'SELECT attributes FROM elements')).toEqual([[json]]);
  });
});

it.each([
  ['SELECT uuid FROM elements', 1],
  ['SELECT lower(uuid) FROM elements -- some have none\n', 1],
  ['SELECT uuid FROM elements WHERE uuid IS NOT NULL', 0],
  ['SELECT target FROM links WHERE source = e.id', 0],
])('points out a NULL in NOT IN (%s) %d times', async (subquery, times) => {
  const { hints } = (await sql(shop(), `SELECT id FROM elements e WHERE id NOT IN (${subquery})`)).data;
  expect(hints).toEqual(Array(times).fill(expect.stringContaining('holds a NULL')));
});
