import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { folderWith, MODEL } from '../../support/modelFolder';
import { applyIn, modelIn, proposeIn, textIn } from '../../support/proposalRig';
import { HAND_WRITTEN, OVEN, ROWS, SALES, TILL } from './handWritten';

const MIXER = 'application.applicationcomponent.mixer';
const MORE = `${MODEL}/05_application/more.yaml`;
const CHANGES = 'documentation-robotics/changesets/spring/changes.yaml';
const ACTIVE_CHANGESET = {
  'documentation-robotics/changesets/spring/metadata.yaml': 'name: Spring\nstatus: staged\n',
  [CHANGES]: '[]\n',
  'documentation-robotics/changesets/.active': 'spring',
};
const bakery = (files = {}) => folderWith({ ...HAND_WRITTEN, ...files });
const entry = (id: string, name: string, rest = '') => `${id}:\n  path: ${id}\n  name: ${name}\n${rest}`;
const row = (predicate: string) => `- { source: ${OVEN}, predicate: ${predicate}, target: ${SALES} }\n`;

it.each([
  [
    'keeps a location that is written in short',
    '  source_reference:\n    locations:\n      - src/till.ts:Till\n',
    { sources: [{ file: 'src/till.ts', symbol: 'Till' }, { file: '.\\src\\oven.ts:Oven' }] },
    '  source_reference:\n    locations:\n      - src/till.ts:Till\n      - file: src/oven.ts\n        symbol: Oven\n',
  ],
  [
    'keeps the provenance of a reference with no list',
    '  source_reference:\n    provenance: manual\n    file: src/till.ts\n',
    { sources: [{ file: 'src/oven.ts' }] },
    '  source_reference:\n    provenance: manual\n    locations:\n      - file: src/oven.ts\n',
  ],
  [
    'does not pass a shared symbol to a new location',
    '  source_reference:\n    symbol: Till\n    locations:\n      - file: src/till.ts\n',
    { sources: [{ file: 'src/oven.ts' }] },
    '  source_reference:\n    locations:\n      - file: src/oven.ts\n',
  ],
  ['clears a reference under another key', '  Source Reference: src/till.ts\n', { sources: [] }, ''],
  [
    'clears one among the attributes',
    '  attributes:\n    x-source-reference: src/till.ts\n',
    { sources: [] },
    '',
  ],
  [
    'edits a description as it is spelt',
    '  Description: Old\n',
    { description: 'New' },
    '  Description: New\n',
  ],
])('%s', async (_, before, update, after) => {
  const root = bakery({ [MORE]: entry(MIXER, 'Mixer', before) });
  await applyIn(root, { op: 'update', id: MIXER, ...update });
  expect(textIn(root, MORE)).toBe(entry(MIXER, 'Mixer', after));
});

it.each(['Depends On', 'dependsOn', 'DEPENDS_ON'])('links and unlinks by %s', async (predicate) => {
  const root = bakery();
  const predicates = () =>
    modelIn(root)
      .outgoing(OVEN)
      .map((link) => link.predicate);
  await applyIn(root, { op: 'link', source: OVEN, predicate, target: SALES });
  expect(textIn(root, ROWS)).toContain('predicate: depends-on');
  await applyIn(root, { op: 'unlink', source: OVEN, predicate, target: SALES });
  expect(predicates()).toEqual([]);
});

it('edits a file whose lines end in a carriage return alone', async () => {
  const saved = (text: string) => text.replaceAll('\n', '\r');
  const first = entry('application.applicationcomponent.scale', 'Scale');
  const root = bakery({ [MORE]: saved(first + entry(MIXER, 'Mixer')) });
  await applyIn(root, { op: 'update', id: MIXER, description: 'Kneads' });
  expect(textIn(root, MORE)).toBe(saved(first + entry(MIXER, 'Mixer', '  description: Kneads\n')));
});

it('names the damaged file that an unknown element may be in', async () => {
  const root = bakery({ [MORE]: `${MIXER}: [\n` });
  const { problems } = await proposeIn(root, { op: 'update', id: 'Mixer', description: 'Kneads' });
  expect(problems[0]?.message).toContain(`It may be in ${MORE}`);
});

it('keeps the links of an id when one of two elements that have it is deleted', async () => {
  const root = bakery({ [MORE]: entry(TILL, 'Old Till') });
  const { proposal } = await applyIn(root, { op: 'delete', id: 'Old Till' });
  expect(proposal.warnings).toEqual([
    expect.stringContaining(`This proposal means the element at ${MORE}:1`),
  ]);
  expect(modelIn(root).named('Old Till')).toEqual([]);
  expect(textIn(root, ROWS)).toBe(HAND_WRITTEN[ROWS]);
});

it('removes those links when both are deleted', async () => {
  const root = bakery({ [MORE]: entry(TILL, 'Old Till') });
  await applyIn(root, { op: 'delete', id: 'Till' }, { op: 'delete', id: 'Old Till' });
  expect(modelIn(root).links).toEqual([]);
});

it('stages the removal of a row with its predicate as written, which is all that a commit matches', async () => {
  const root = bakery({ ...ACTIVE_CHANGESET, [ROWS]: row('Depends On') + row('depends-on') });
  const { proposal } = await applyIn(root, { op: 'delete', id: SALES });
  const removals = parse(textIn(root, CHANGES)).filter(({ type }) => type === 'relationship-delete');
  expect(removals.map(({ before }) => before.predicate)).toEqual(['Depends On', 'depends-on']);
  expect(proposal.warnings).toEqual([]);
});

it("warns that a commit leaves a row of a layer's own relationships.yaml", async () => {
  const own = `${MODEL}/05_application/relationships.yaml`;
  const root = bakery({ ...ACTIVE_CHANGESET, [own]: row('realizes') });
  const { proposal } = await applyIn(root, {
    op: 'unlink',
    source: OVEN,
    predicate: 'realizes',
    target: SALES,
  });
  expect(proposal.warnings).toEqual([expect.stringContaining(`will leave the link at ${own}:1`)]);
  expect(proposal.warningCauses).toEqual([{ warning: proposal.warnings[0], operations: [0] }]);
});
