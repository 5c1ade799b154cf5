import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { recoverInterruptedWrite, writeModelFiles } from '../../../src/proposals/apply';
import { applyProposal } from '../../../src/proposals/applyProposal';
import { planProposal } from '../../../src/proposals/plan';
import { folderWith, MODEL, serviceFor, writeFiles } from '../../support/modelFolder';
import { applyIn, contextIn, proposeIn, snapshotOf, textIn, undoIn } from '../../support/proposalRig';
import { COMPONENTS, HAND_WRITTEN, MANIFEST_FILE, ORDER, OVEN, ROWS, TILL } from './handWritten';

/** Between them these edit, create and delete a file, and create a folder. */
const OPERATIONS = [
  { op: 'delete', id: OVEN },
  { op: 'delete', id: ORDER },
  { op: 'add', layer: 'motivation', type: 'goal', name: 'Fresh Bread' },
];
const WRITERS = [
  'mkdirSync',
  'writeFileSync',
  'chmodSync',
  'renameSync',
  'unlinkSync',
  'rmSync',
  'rmdirSync',
] as const;
const RENAME = { op: 'update', id: TILL, name: 'Register' };
const bakery = (files = {}) => folderWith({ ...HAND_WRITTEN, ...files });

afterEach(() => vi.restoreAllMocks());

/** Makes the writes that `fails` picks throw, and returns a counter of all of them. */
function injectFailures(fails: (call: number) => boolean) {
  const counter = { calls: 0 };
  for (const name of WRITERS) {
    const real = fs[name] as (...args: unknown[]) => never;
    vi.spyOn(fs, name).mockImplementation((...args: unknown[]) => {
      counter.calls += 1;
      if (fails(counter.calls)) throw Object.assign(new Error('no space left'), { code: 'ENOSPC' });
      return real(...args);
    });
  }
  return counter;
}

/** Returns the state of the files after each write in turn has failed: `before`, `after` or the files themselves. */
async function outcomes(failsFrom: (first: number) => (call: number) => boolean) {
  const template = bakery();
  const before = snapshotOf(template);
  const { writes } = await planProposal(contextIn(template), OPERATIONS);
  const counter = injectFailures(() => false);
  writeModelFiles(template, writes);
  vi.restoreAllMocks();
  const states = new Map(
    [before, snapshotOf(template)].map((files, index) => [JSON.stringify(files), index ? 'after' : 'before']),
  );

  return Array.from({ length: counter.calls }, (_, index) => {
    const root = bakery();
    let message = '';
    injectFailures(failsFrom(index + 1));
    try {
      writeModelFiles(root, writes);
    } catch (error) {
      message = (error as Error).message;
    }
    vi.restoreAllMocks();
    const journal = path.join(root, '.drbot-apply');
    if (fs.existsSync(journal)) fs.utimesSync(journal, 0, 0);
    recoverInterruptedWrite(root);
    const files = JSON.stringify(snapshotOf(root));
    return { state: states.get(files) ?? files, message };
  });
}

/** Up to some write every failure is reported and undone. The writes after it only remove the journal. */
function expectWholeOrNothing(results: { state: string }[], failed: object): void {
  const failures = results.findIndex(({ state }) => state === 'after');
  const done = { state: 'after', message: '' };
  expect(failures).toBeGreaterThan(20);
  expect(results).toEqual(results.map((_, index) => (index < failures ? failed : done)));
}

it('leaves the model as it was when any one write fails', async () => {
  const results = await outcomes((first) => (call) => call === first);
  const failed = {
    state: 'before',
    message: expect.stringContaining('The disk is full, so it is left as it was'),
  };
  expectWholeOrNothing(results, failed);
});

it('puts the model back at the next start when the process dies at any write', async () => {
  const results = await outcomes((first) => (call) => call >= first);
  expectWholeOrNothing(results, { state: 'before', message: expect.stringContaining('space') });
});

it('undoes an interrupted write before it answers a query', async () => {
  const root = bakery();
  const before = snapshotOf(root);
  const { writes } = await planProposal(contextIn(root), OPERATIONS);
  injectFailures(() => textIn(root, ROWS) !== HAND_WRITTEN[ROWS]);
  expect(() => writeModelFiles(root, writes)).toThrow();
  vi.restoreAllMocks();
  fs.utimesSync(path.join(root, '.drbot-apply'), 0, 0);
  expect((await serviceFor(root).query('find', { id: OVEN })).data.name).toBe('Oven');
  expect(snapshotOf(root)).toEqual(before);
});

it('keeps a second writer out', async () => {
  const root = bakery({ '.drbot-apply/pid': String(process.pid) });
  await expect(applyIn(root, RENAME)).rejects.toThrow('Another Apply is writing this model');
});

it('does not write over a file that changed after it was read', async () => {
  const root = bakery();
  const { writes } = await planProposal(contextIn(root), [RENAME]);
  writeFiles(root, { [COMPONENTS]: '# mine\n' });
  expect(() => writeModelFiles(root, writes)).toThrow('has just changed');
  expect(textIn(root, COMPONENTS)).toBe('# mine\n');
});

it('does not undo over a later edit', async () => {
  const root = bakery();
  const { undo } = await applyIn(root, RENAME);
  fs.appendFileSync(path.join(root, COMPONENTS), '\n# mine\n');
  expect(() => undoIn(root, undo)).toThrow('changed after this was applied');
  expect(textIn(root, COMPONENTS)).toContain('# mine');
});

it('refuses unsaved edits and an untrusted workspace', async () => {
  const root = bakery();
  const before = snapshotOf(root);
  const unsavedFiles = [path.join(root, COMPONENTS)];
  await expect(applyProposal(contextIn(root), { operations: [RENAME], unsavedFiles })).rejects.toThrow(
    'unsaved edits',
  );
  await expect(applyProposal(contextIn(root, false), { operations: [RENAME] })).rejects.toThrow(
    'not trusted',
  );
  expect(snapshotOf(root)).toEqual(before);
});

it('refuses a read-only file', async () => {
  const root = bakery();
  fs.chmodSync(path.join(root, COMPONENTS), 0o444);
  expect((await proposeIn(root, RENAME)).problems[0]?.message).toContain('cannot be written (read-only)');
});

it('refuses a link that leads outside the root, and keeps one that stays inside', async () => {
  const linkedTo = (root: string, folder: string) => {
    const layer = path.join(root, MODEL, '05_application');
    fs.renameSync(layer, path.join(folder, 'layer'));
    fs.symlinkSync(path.join(folder, 'layer'), layer, 'junction');
  };
  const leaving = bakery();
  linkedTo(leaving, folderWith());
  expect((await proposeIn(leaving, RENAME)).problems[0]?.message).toContain('a link that leads outside');

  const staying = bakery();
  linkedTo(staying, staying);
  await applyIn(staying, RENAME);
  expect(textIn(staying, 'layer/application_component.yaml')).toContain('Register');
});

it.each([
  [
    'a damaged file',
    { [COMPONENTS]: `${HAND_WRITTEN[COMPONENTS]}\nbroken: [\n` },
    RENAME,
    'could not be read in full',
  ],
  [
    'a delete whose links cannot all be read',
    { [ROWS]: '- [\n' },
    OPERATIONS[0],
    'relationships.yaml could not be read',
  ],
  [
    'an older layout',
    { [MANIFEST_FILE]: 'spec_version: 0.7.1\n' },
    RENAME,
    'writes only the layout of spec 0.8.2',
  ],
])('refuses %s', async (_, files, operation, cause) => {
  expect((await proposeIn(bakery(files), operation)).problems[0]?.message).toContain(cause);
});
