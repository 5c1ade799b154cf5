import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ruleName, ruleText } from '../../../src/queries/rules/ruleFile';
import { MODEL, copyOfSample, serviceFor, writeFiles, type Files } from '../../support/modelFolder';

const VALVE = 'application.applicationcomponent.valve-controller';
const SELECT_VALVE = `SELECT id FROM elements WHERE id = '${VALVE}'`;

/** The sample, with these rules in place of its own. */
function sampleWith(rules: Files): string {
  const root = copyOfSample();
  rmSync(path.join(root, '.drbot'), { recursive: true });
  writeFiles(path.join(root, '.drbot/rules'), rules);
  return root;
}

const check = (root: string, input = {}) => serviceFor(root).query('check', input);
const lineOf = (root: string, { file, line }: { file: string; line: number }) =>
  readFileSync(path.join(root, file), 'utf8').split('\n')[line - 1];

it('the sample passes its three rules', async () => {
  const { data, text } = await check(copyOfSample());
  expect(data).toMatchObject({ total: 0, rules: { total: 3, passed: 3, notes: [] } });
  expect(text).toContain('Rules: all 3 pass.');
});

it("each of the sample's rules can fail", async () => {
  const root = copyOfSample();
  const edit = (file: string, from: RegExp, to: string) =>
    writeFiles(root, { [file]: readFileSync(path.join(root, file), 'utf8').replace(from, to) });
  edit(`${MODEL}/01_motivation/requirement.yaml`, /priority: medium/, 'priority: high');
  edit(`${MODEL}/relationships.yaml`, /predicate: mitigates/, 'predicate: references');
  edit('src/ui/plotDashboard.ts', /\n/, "\nimport '../../db/schema.sql';\n");
  expect((await check(root)).data.items).toMatchObject([
    { kind: 'rule', id: 'security.threat.forged-sensor-readings' },
    { kind: 'rule', id: 'motivation.requirement.report-silent-sensors' },
    { kind: 'rule', id: 'ux.view.plot-dashboard', file: 'src/ui/plotDashboard.ts', line: 2 },
  ]);
});

it('puts a row on the line of the element that it names, else of the rule', async () => {
  const root = sampleWith({ 'a.sql': `-- No valves\n${SELECT_VALVE}`, 'b.sql': "SELECT 'loose', NULL, 2" });
  const { items } = (await check(root, { kind: 'rule' })).data;
  expect(items).toMatchObject([
    { id: VALVE, rule: '.drbot/rules/a.sql', message: `No valves: ${VALVE}` },
    { file: '.drbot/rules/b.sql', line: 1, message: 'b: loose, 2' },
  ]);
  expect(lineOf(root, items[0]!)).toBe(`${VALVE}:`);
});

it.each([
  ['two lines', `-- No valves\n-- at all.\n\n-- Not this\n${SELECT_VALVE};`],
  ['a block', `\n/*\n * No valves\n * at all\n */\n${SELECT_VALVE} -- Not this`],
  ['a byte-order mark and CRLF', `\uFEFF-- No valves\r\n-- at all\r\n${SELECT_VALVE};\r\n`],
  ['UTF-16', Buffer.from(`\uFEFF-- No valves at all\r${SELECT_VALVE}`, 'utf16le')],
  ['Save as Rule', ruleText('No valves\nat all', `-- Not this\n${SELECT_VALVE}`)],
])('reads a message written with %s', async (_, content) => {
  const { items } = (await check(sampleWith({ 'RULE.SQL': content }))).data;
  expect(items.map(({ message }) => message)).toEqual([`No valves at all: ${VALVE}`]);
});

it('makes a finding of a broken or slow rule, and runs the others', async () => {
  const root = sampleWith({
    'a.sql': 'SELECT * FROM element',
    'b.sql': 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT i FROM n WHERE i = 0',
    'c.sql': 'DELETE FROM elements',
    'd.sql': Buffer.from('-- caf\xe9\nSELECT 1', 'latin1'),
    'e.sql': '',
    'f.sql': SELECT_VALVE,
    'notes.txt': 'Not a rule',
  });
  const causes = ['no such table', 'time limit', 'read-only', 'not valid UTF-8', 'no statement', VALVE];
  const { items } = (await check(root)).data;
  expect(items.map(({ message }) => message)).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  expect(items[1]).toMatchObject({ kind: 'rule', file: '.drbot/rules/b.sql' });
});

it('warns of a rule that passes for a mistyped name, or was not checked', async () => {
  const root = sampleWith({
    'a.sql': "SELECT id FROM elements WHERE type = 'threats'",
    'b.sql': 'SELECT path FROM files',
  });
  const { text } = await serviceFor(root, { usesCodeIndex: () => false }).query('check', {});
  expect(text).toContain('Rules: 1 of 2 pass.');
  expect(text).toContain("a.sql: Nothing has the type 'threats'. The nearest are: threat");
  expect(text).toContain('b.sql was not checked. The code index is turned off.');
});

it('reports a rule in a subfolder, unless that is hidden', async () => {
  const root = sampleWith({ 'team/a/b.sql': SELECT_VALVE, '.off/c.sql': SELECT_VALVE, 'docs/d.md': 'Why' });
  expect((await check(root)).data.items).toMatchObject([
    { file: '.drbot/rules/team/a/b.sql', message: expect.stringContaining('Move it there') },
  ]);
});

it('passes no rule on a damaged model, and fails a check of the rules alone', async () => {
  const root = copyOfSample();
  const file = `${MODEL}/04_security/threat.yaml`;
  writeFiles(root, { [file]: 'a: [' });
  const { data, text } = await check(root, { kind: 'rule' });
  expect(data.items).toMatchObject([{ kind: 'rule', file }]);
  expect(text).toContain('Rules: 0 of 3 pass.\nNo rule counts as passed while');
  expect((await check(root)).data.byKind).not.toHaveProperty('rule');
});

it('reaches the Problems panel, and follows an edit of the rule', async () => {
  const root = sampleWith({ 'a.sql': SELECT_VALVE });
  const service = serviceFor(root);
  const problems = () => service.lookup('problems', { onScreen: [], recheck: true });
  expect(await problems()).toMatchObject([{ kind: 'rule', id: VALVE }]);
  writeFiles(root, { '.drbot/rules/a.sql': `${SELECT_VALVE} AND 0` });
  expect(await problems()).toEqual([]);
});

it.each([
  ['Every view has a route.', 'every-view-has-a-route'],
  ['../../Vérifié: 画面', 'vérifié-画面'],
  ['?!', 'rule'],
])('names the file for %s', (message, name) => {
  expect(ruleName(message)).toBe(name);
});
