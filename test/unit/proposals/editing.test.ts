import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { folderWith, MODEL } from '../../support/modelFolder';
import { applyIn, modelIn, proposeIn, snapshotOf, textIn, undoIn } from '../../support/proposalRig';
import {
  COMPONENTS,
  HAND_WRITTEN,
  MANIFEST_FILE,
  ORDER,
  OVEN,
  ROWS,
  SALES,
  SERVICES,
  TILL,
} from './handWritten';

const CHANGESET = 'documentation-robotics/changesets/spring';
const changeset = {
  [`${CHANGESET}/metadata.yaml`]: 'name: Spring\nstatus: staged\nbaseSnapshot: sha256:abc\n',
  [`${CHANGESET}/changes.yaml`]: '[]\n',
};
const bakery = (files = {}) => folderWith({ ...HAND_WRITTEN, ...files });

it.each([
  [{ name: "Baker's Till" }, "name: 'Till'   #", "name: 'Baker''s Till'   #"],
  [{ description: 'Counts: coins' }, />\n.*money,\n.*change\./, '"Counts: coins"'],
  [{ attributes: { note: 'a, b' } }, '{ type: internal }', '{ type: internal, note: "a, b" }'],
  [
    { sources: [{ file: 'src/oven.ts', symbol: 'Oven' }] },
    'Till\n            file: "src/till.ts"',
    'Oven\n            file: "src/oven.ts"',
  ],
  [{ sources: [{ file: 'src/till.ts' }] }, 'symbol: Till\n            ', ''],
])('changes only the text of %j', async (update, before, after) => {
  const root = bakery();
  await applyIn(root, { op: 'update', id: TILL, ...update });
  expect(snapshotOf(root)).toEqual(
    snapshotOf(bakery({ [COMPONENTS]: HAND_WRITTEN[COMPONENTS]!.replace(before, after) })),
  );
});

it('adds an element as dr would, and the manifest follows', async () => {
  const root = bakery();
  const sources = [{ file: 'src/oven.ts' }];
  await applyIn(root, {
    op: 'add',
    layer: 'Technology',
    type: 'SystemSoftware',
    name: 'PostgreSQL',
    sources,
  });
  const id = 'technology.systemsoftware.postgre-sql';
  const time = expect.stringMatching(/^\d{4}-.*Z$/);
  expect(parse(textIn(root, `${MODEL}/06_technology/system_software.yaml`))).toEqual({
    [id]: {
      id: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-4/),
      path: id,
      spec_node_id: 'technology.systemsoftware',
      type: 'systemsoftware',
      layer_id: 'technology',
      name: 'PostgreSQL',
      source_reference: { provenance: 'extracted', locations: sources },
      metadata: { created_at: time, updated_at: time, version: 1 },
    },
  });
  expect(textIn(root, MANIFEST_FILE).startsWith(HAND_WRITTEN[MANIFEST_FILE]!)).toBe(true);
  expect(parse(textIn(root, MANIFEST_FILE)).layers.technology).toMatchObject({
    order: 6,
    elements: { systemsoftware: 1 },
  });
});

it('deletes an element with its links, however they are written, and leaves the comments', async () => {
  const inline = `    x-needs: [${OVEN}, ${TILL}]\n    heatRef: ${OVEN}\n    references:\n      - { target: ${OVEN}, type: uses }\n`;
  const root = bakery({ [SERVICES]: HAND_WRITTEN[SERVICES] + inline });
  await applyIn(root, { op: 'delete', id: 'Oven' });
  expect(textIn(root, ROWS)).toBe(
    `# Links\n\n- { source: ${TILL}, predicate: realizes, target: ${SALES} }\n# The end\n`,
  );
  expect(textIn(root, SERVICES)).toBe(`${HAND_WRITTEN[SERVICES]}    x-needs: [${TILL}]\n`);
  expect(textIn(root, COMPONENTS)).toBe(HAND_WRITTEN[COMPONENTS]!.split(`${OVEN}:`)[0]);
  expect(textIn(root, MANIFEST_FILE)).toBe(
    HAND_WRITTEN[MANIFEST_FILE]!.replace('component: 2', 'component: 1'),
  );
});

it('removes a file that is left empty, and leaves relationships.yaml a list', async () => {
  const root = bakery();
  await applyIn(root, { op: 'delete', id: ORDER }, { op: 'delete', id: TILL });
  expect(existsSync(path.join(root, MODEL, '07_api/order.yaml'))).toBe(false);
  expect(parse(textIn(root, ROWS))).toEqual([]);
  await applyIn(root, { op: 'link', source: OVEN, predicate: 'realizes', target: SALES });
  expect(parse(textIn(root, ROWS))).toMatchObject([
    { source: OVEN, layer: 'application', category: 'structural' },
  ]);
});

it('unlinks an end that dangles', async () => {
  const root = bakery({ [ROWS]: `- { source: ${TILL}, predicate: uses, target: ${OVEN}-gone }\n` });
  await applyIn(root, { op: 'unlink', source: 'Till', predicate: 'uses', target: `${OVEN}-gone` });
  expect(modelIn(root).links).toEqual([]);
});

const rowOf = (key, target) => `      - ${key}: uses\n        target: ${target}\n`;

it.each([
  ['a row with a predicate', `    relationships:\n${rowOf('predicate', OVEN)}`, ''],
  [
    'one row of two with a type',
    `    links:\n${rowOf('type', OVEN)}${rowOf('type', TILL)}`,
    `    links:\n${rowOf('type', TILL)}`,
  ],
  [
    'one target of a row',
    `    relationships:\n${rowOf('predicate', `[${OVEN}, ${TILL}]`)}`,
    `    relationships:\n${rowOf('predicate', `[${TILL}]`)}`,
  ],
  ['one id of a text', `    uses: ${TILL}; ${OVEN}; ${ORDER}\n`, `    uses: ${TILL}; ${ORDER}\n`],
])('unlinks %s inside an element', async (_, before, after) => {
  const root = bakery({ [SERVICES]: HAND_WRITTEN[SERVICES] + before });
  await applyIn(root, { op: 'unlink', source: SALES, predicate: 'uses', target: OVEN });
  expect(textIn(root, SERVICES)).toBe(HAND_WRITTEN[SERVICES] + after);
});

it('says where a link is that it cannot remove', async () => {
  const root = bakery({ [SERVICES]: `${HAND_WRITTEN[SERVICES]}    uses: ${OVEN}?shelf=top\n` });
  const line = textIn(root, SERVICES).trimEnd().split('\n').length;
  const { problems } = await proposeIn(root, {
    op: 'unlink',
    source: SALES,
    predicate: 'uses',
    target: OVEN,
  });
  expect(problems).toEqual([{ operation: 0, message: expect.stringContaining(`${SERVICES}:${line} `) }]);
});

it('keeps a file in UTF-16', async () => {
  const encoded = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const root = bakery({ [SERVICES]: encoded(HAND_WRITTEN[SERVICES]!) });
  await applyIn(root, { op: 'update', id: SALES, name: 'Größe' });
  expect(readFileSync(path.join(root, SERVICES))).toEqual(
    encoded(HAND_WRITTEN[SERVICES]!.replace('Sales', 'Größe')),
  );
});

it('edits through an alias, and refuses to edit an anchor that another entry shares', async () => {
  const shared = HAND_WRITTEN[COMPONENTS]!.replace('{ type: internal }', '&usual { type: internal }').replace(
    /\n +type: external/,
    ' *usual',
  );
  const root = bakery({ [COMPONENTS]: shared });
  const { problems } = await proposeIn(root, { op: 'update', id: TILL, attributes: { type: 'external' } });
  expect(problems[0]?.message).toContain(`${OVEN} would not come out as proposed`);
  await applyIn(root, { op: 'update', id: OVEN, attributes: { type: 'external' } });
  expect(
    modelIn(root)
      .elements.map(({ data }) => data.attributes)
      .slice(0, 2),
  ).toEqual([{ type: 'internal' }, { type: 'external' }]);
});

it('stages in the active changeset, with the source under the key that a commit keeps', async () => {
  const root = bakery({ ...changeset, 'documentation-robotics/changesets/.active': 'spring' });
  const sources = [{ file: 'src/sales.ts', symbol: 'sell' }];
  const { proposal, undo } = await applyIn(
    root,
    { op: 'update', id: TILL, sources },
    { op: 'delete', id: OVEN },
  );
  expect(proposal.target).toEqual({ kind: 'changeset', name: 'Spring' });
  expect(undo?.files.map(({ file }) => file)).toEqual([
    `${CHANGESET}/changes.yaml`,
    `${CHANGESET}/metadata.yaml`,
  ]);
  expect(parse(textIn(root, `${CHANGESET}/changes.yaml`))).toMatchObject([
    { type: 'relationship-delete', before: { target: OVEN }, sequenceNumber: 0 },
    {
      type: 'relationship-delete',
      before: { target: '22222222-2222-4222-8222-222222222222' },
      sequenceNumber: 1,
    },
    { type: 'delete', elementId: OVEN, layerName: 'application', sequenceNumber: 2 },
    {
      type: 'update',
      elementId: TILL,
      after: { source_reference: { locations: sources } },
      sequenceNumber: 3,
    },
  ]);
  expect(parse(textIn(root, `${CHANGESET}/metadata.yaml`))).toMatchObject({
    baseSnapshot: 'sha256:abc',
    stats: { additions: 0, modifications: 1, deletions: 3 },
  });
});

it('warns that editing the files puts a staged changeset out of date', async () => {
  const { target, warnings } = await proposeIn(bakery(changeset), { op: 'delete', id: OVEN });
  expect(target).toEqual({ kind: 'model' });
  expect(warnings).toEqual([expect.stringContaining('1 staged changeset out of date ("Spring")')]);
});

it('creates a model where there is none, and Undo takes it away', async () => {
  const root = folderWith({ 'src/till.ts': '' });
  const before = snapshotOf(root);
  const component = (name: string) => ({
    op: 'add',
    layer: 'application',
    type: 'applicationcomponent',
    name,
  });
  const link = { op: 'link', source: 'Till', predicate: 'uses', target: 'Oven' };
  const { proposal, undo } = await applyIn(root, component('Till'), component('Oven'), link);
  expect(proposal.target).toEqual({ kind: 'new' });
  expect(modelIn(root).links).toMatchObject([{ source: TILL, target: OVEN }]);
  expect(modelIn(root).problems).toEqual([]);
  expect(parse(textIn(root, MANIFEST_FILE)).layers.application.elements).toEqual({ applicationcomponent: 2 });
  undoIn(root, undo);
  expect(snapshotOf(root)).toEqual(before);
});
