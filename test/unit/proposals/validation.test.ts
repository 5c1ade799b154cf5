import { expect, it } from 'vitest';
import { elementId, typeFileName } from '../../../src/proposals/naming';
import { folderWith } from '../../support/modelFolder';
import { proposeIn, snapshotOf } from '../../support/proposalRig';
import { specFiles } from '../../support/specFiles';
import { COMPONENTS, HAND_WRITTEN, ORDER, OVEN, SALES, TILL } from './handWritten';

const bakery = (files = {}) => folderWith({ ...HAND_WRITTEN, ...specFiles(), ...files });
const component = (name: string, rest = {}) => ({
  op: 'add',
  layer: 'application',
  type: 'applicationcomponent',
  name,
  attributes: { type: 'internal' },
  ...rest,
});
const link = (source: string, predicate: string, target: string) => ({
  op: 'link',
  source,
  predicate,
  target,
});

it.each([
  [component('Mixer', { attributes: {} }), 'needs the attribute "type". Give it one of: internal, external.'],
  [
    component('Mixer', { attributes: { type: 'leased' } }),
    'cannot be "leased". Use one of: internal, external.',
  ],
  [
    component('Mixer', { attributes: { type: 'internal', colour: 'red' } }),
    'Its attributes are: documentation, type.',
  ],
  [component('Mixer', { type: 'component' }), 'has no type "component". Nearest: applicationcomponent'],
  [component('Mixer', { type: 'operation' }), 'It is a type of api.'],
  [component('Mixer', { layer: 'kitchen' }), 'no layer "kitchen". Use one of: motivation'],
  [component('till'), `The model already has the id ${TILL} ("Till")`],
  [component('计划'), 'no ASCII letter or digit to make an id from'],
  [component('Mixer', { id: 'api.operation.mixer' }), 'of the form application.applicationcomponent.'],
  [component('Mixer', { sources: [{ file: 'src/mixer.ts' }] }), 'src/mixer.ts does not exist'],
  [component('Mixer', { sources: [{ file: '../elsewhere.ts' }] }), 'not a path from the top of the code'],
  [
    component('Mixer', { sources: [{ file: 'src/till.ts', symbol: 'Til' }] }),
    'src/till.ts does not define Til. The nearest is Till, at line 1.',
  ],
  [component('Mixer', { sources: [{ file: 'src/till.ts:Mixer' }] }), 'src/till.ts does not define Mixer.'],
  [component('Mixer', { sources: ['src/till.ts'] }), '"sources" must be a list of { "file", "symbol"? }'],
  [component('Mixer', { colour: 'red' }), '"colour" is not known here. This operation takes: layer'],
  [component('Mixer', { name: undefined }), '"name" is missing'],
  [component('Two\nlines'), 'must be one line'],
  [{ op: 'rename', id: TILL }, 'one of: add, update, delete, link, unlink'],
  [{ op: 'update', id: 'Til', name: 'X' }, `Nearest: ${TILL}`],
  [{ op: 'update', id: TILL, attributes: { type: null } }, 'needs the attribute "type"'],
  [{ op: 'update', id: TILL, attributes: { documentation: `${TILL}-gone` } }, 'which is no element'],
  [link('Oven', 'uses', 'Sales'), 'Between those types use: realizes.'],
  [link('Sales', 'exposes', 'Order'), 'With source and target swapped use: references.'],
  [link('Order', 'references', 'Till'), '"references" can lead to: application.applicationservice.'],
  [link('Till', 'uses', 'Oven'), 'is there already'],
  [link('Till', 'uses', 'Till'), 'cannot link to itself'],
  [{ ...link('Oven', 'uses', 'Till'), op: 'unlink' }, `Between them there is: ${TILL} uses ${OVEN}.`],
])('refuses %j', async (operation, remedy) => {
  const { problems, diff } = await proposeIn(bakery(), operation);
  expect(problems.map(({ message }) => message)).toEqual([expect.stringContaining(remedy)]);
  expect(diff).toBe('');
});

it('returns every problem at once, and blames no operation for the fault of another', async () => {
  const { problems } = await proposeIn(
    bakery(),
    component('Mixer', { attributes: {} }),
    link('Mixer', 'uses', 'Oven'),
    { op: 'delete', id: 'Sales' },
    link('Mixer', 'realizes', 'Sales'),
    'nonsense',
  );
  expect(problems.map(({ operation }) => operation)).toEqual([0, 3, 4]);
  expect(problems[1]?.message).toContain('deleted by operation 3');
});

it.each([[{ sources: ['src/till.ts'] }], [{ type: undefined }]])(
  'does not blame a link for the shape %j of the element that it names',
  async (fault) => {
    const { problems } = await proposeIn(bakery(), component('Mixer', fault), link('Mixer', 'uses', 'Oven'));
    expect(problems.map(({ operation }) => operation)).toEqual([0]);
  },
);

it('suggests an element that the batch adds', async () => {
  const { problems } = await proposeIn(
    bakery(),
    component('Dough Mixer'),
    link('Dough Mixr', 'uses', 'Oven'),
  );
  expect(problems[0]?.message).toContain('Nearest: Dough Mixer');
});

it('says that a symbol was not checked where its source is a folder', async () => {
  const sources = [{ file: 'src', symbol: 'Mixer' }];
  const { problems, warnings } = await proposeIn(bakery(), component('Mixer', { sources }));
  expect(problems).toEqual([]);
  expect(warnings).toEqual([expect.stringContaining('Mixer in src was not checked')]);
});

it('refuses a link that would break the cardinality of one that is there', async () => {
  const spec = specFiles()['.dr/spec/application.json']!.replace(
    '"predicate":"realizes"',
    '$&,"cardinality":"one-to-many"',
  );
  const { problems } = await proposeIn(
    bakery({ '.dr/spec/application.json': spec }),
    link('Order', 'realizes', 'Sales'),
  );
  expect(problems.at(-1)?.message).toContain(`already ${TILL} realizes ${SALES}, which is one-to-many`);
});

it('takes ids, UUIDs and names, of elements that are added later too, and writes nothing', async () => {
  const root = bakery();
  const before = snapshotOf(root);
  const { problems, changes, diff } = await proposeIn(
    root,
    link('mixer', 'uses', '22222222-2222-4222-8222-222222222222'),
    component('Mixer', { reason: 'It kneads.' }),
    link(TILL, 'uses', 'application.applicationcomponent.mixer'),
    link(ORDER, 'references', SALES),
  );
  expect(problems).toEqual([]);
  expect(changes).toMatchObject([
    { summary: 'Link: Mixer uses Oven', needs: [1] },
    { summary: 'Add Mixer (applicationcomponent)', needs: [], reason: 'It kneads.' },
    { summary: 'Link: Till uses Mixer', needs: [1] },
    { summary: 'Link: Order references Sales', needs: [] },
  ]);
  expect(diff).toContain(`+++ b/${COMPONENTS}`);
  expect(snapshotOf(root)).toEqual(before);
});

it('does not guess between an element and a later one of the same name', async () => {
  const later = { op: 'add', layer: 'application', type: 'applicationservice', name: 'Oven' };
  const { problems } = await proposeIn(bakery(), link('Till', 'realizes', 'Oven'), later);
  expect(problems[0]?.message).toContain('is the name of several elements');
});

it('is not blocked by faults that the model already had', async () => {
  const faulty = HAND_WRITTEN[COMPONENTS]!.replace('{ type: internal }', '{ colour: red }').replace(
    '"src/till.ts"',
    'src/lost.ts',
  );
  const sources = [{ file: 'src/lost.ts', symbol: 'Till' }, { file: 'src/sales.ts' }];
  const update = { op: 'update', id: TILL, attributes: { documentation: 'More' }, sources };
  const { problems } = await proposeIn(bakery({ [COMPONENTS]: faulty }), update);
  expect(problems).toEqual([]);
});

it('holds a link to the cardinality in the spec', async () => {
  const spec = specFiles()['.dr/spec/application.json']!.replace(
    '"predicate":"realizes"',
    '$&,"cardinality":"one-to-many"',
  );
  const { problems } = await proposeIn(
    bakery({ '.dr/spec/application.json': spec }),
    link('Oven', 'realizes', 'Sales'),
  );
  expect(problems[0]?.message).toContain(`one-to-many in the spec, and there is already ${TILL} realizes`);
});

it('says how little it checked when there is no spec', async () => {
  const proposal = await proposeIn(folderWith(HAND_WRITTEN), link('Oven', 'heats', 'Sales'));
  expect(proposal.problems).toEqual([]);
  expect(proposal.checked).toContain('There is no .dr/spec and no installed dr');
  expect(proposal.warnings).toEqual([
    expect.stringContaining('heats application.applicationservice" is new'),
  ]);
});

it('names the limit on operations', async () => {
  const { problems } = await proposeIn(bakery(), ...Array(10_001).fill({ op: 'delete', id: TILL }));
  expect(problems).toEqual([{ message: expect.stringContaining('the limit is 10000') }]);
});

it.each([
  ['PostgreSQL', 'postgre-sql'],
  ['Café', 'caf'],
  ['Node.js  run_time (v2)', 'nodejs-run-time-v2'],
])('gives %s the slug that dr does', (name, slug) => {
  expect(elementId('technology', 'node', name)).toBe(`technology.node.${slug}`);
});

it.each([
  ['openapidocument', 'OpenAPIDocument', 'open_api_document.yaml'],
  ['systemsoftware', undefined, 'system_software.yaml'],
  ['testcoveragetarget', undefined, 'test_coverage_target.yaml'],
  ['database', undefined, 'database.yaml'],
])('gives %s the file that dr does', (type, title, file) => {
  expect(typeFileName(type, title)).toBe(file);
});
