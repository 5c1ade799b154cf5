import { expect, it } from 'vitest';
import { proposalEntrySchema } from '../../../src/chat/proposals/proposalSchema';
import { sourceChanges } from '../../../src/proposals/describeSources';
import { absentElements, type ProposalEntry } from '../../../src/protocol/proposalCard';
import { withPlaces, withShortPaths } from '../../../webview/chat/entries/shortPaths';
import { folderWith } from '../../support/modelFolder';
import { proposeIn } from '../../support/proposalRig';
import { specFiles } from '../../support/specFiles';
import { HAND_WRITTEN, OVEN, TILL } from './handWritten';

const MIXER = 'application.applicationcomponent.mixer';

async function card(): Promise<ProposalEntry> {
  const proposal = await proposeIn(
    folderWith({ ...HAND_WRITTEN, ...specFiles() }),
    {
      op: 'add',
      layer: 'application',
      type: 'applicationcomponent',
      name: 'Mixer',
      attributes: { type: 'internal' },
    },
    { op: 'link', source: MIXER, predicate: 'uses', target: OVEN },
    { op: 'delete', id: TILL },
  );
  return {
    ...proposal,
    kind: 'proposal',
    id: 'p',
    origin: 'agent',
    title: 'T',
    state: 'waiting',
    open: [],
    unticked: [],
  };
}

it.each([
  [{ file: 'src/a/old.ts', symbol: 'useOld' }, ['Symbol: old → useOld']],
  [{ file: 'src/a/new.ts', symbol: 'old' }, ['File: old.ts → new.ts']],
  [{ file: 'old.ts', symbol: 'old' }, ['Folder: src/a/ → ./']],
  [{ file: 'src/b/new.ts' }, ['File: …/a/old.ts → …/b/new.ts', 'Symbol: old → (none)']],
])('says only the part of a source that changes, for %o', (after, short) => {
  const kept = { file: 'kept.ts' };
  const changes = sourceChanges([kept, { file: 'src/a/old.ts', symbol: 'old' }], [kept, after]);
  expect(changes.short).toEqual(short);
  expect(changes.full).toEqual([expect.stringContaining(`Source: src/a/old.ts (old) → ${after.file}`)]);
});

it('cuts the paths of a reason to file names that still differ', () => {
  expect(withShortPaths('src/a/b.ts:2 imports src/c.ts, and/or more.')).toBe(
    'b.ts:2 imports c.ts, and/or more.',
  );
  expect(withShortPaths('src/a/x.ts became src/b/x.ts.')).toBe('a/x.ts became b/x.ts.');
});

it('gives the file and line of each piece of evidence as a place', () => {
  expect(withPlaces('src/a/x.ts has no Cart, and the only definition of Cart is at src/b/x.ts:7.')).toEqual([
    'a/x.ts has no Cart, and the only definition of Cart is at ',
    { path: 'src/b/x.ts', line: 7, label: 'b/x.ts:7' },
    '.',
  ]);
  expect(withPlaces('app/[id]/page.tsx:2 imports Cart.')[0]).toMatchObject({
    path: 'app/[id]/page.tsx',
    line: 2,
  });
  expect(withPlaces('my code/cart.ts:2 imports Till.')).toEqual([expect.any(String)]);
});

it('keeps the elements of a summary in history, and reads a card that has none', async () => {
  const entry = await card();
  expect(proposalEntrySchema.parse(entry).changes[1].summaryParts).toMatchObject([
    'Link: ',
    { id: MIXER, name: 'Mixer', layer: 'application' },
    ' uses ',
    { id: OVEN, name: 'Oven' },
  ]);
  const changes = entry.changes.map((change) => ({ ...change, summaryParts: undefined }));
  expect(proposalEntrySchema.parse({ ...entry, changes }).changes[1].summary).toBe('Link: Mixer uses Oven');
});

it('knows which of the named elements cannot be opened', async () => {
  const entry = await card();
  expect([...absentElements(entry)]).toEqual([MIXER]);
  expect([...absentElements({ ...entry, state: 'applied' })]).toEqual([TILL]);
  expect([...absentElements({ ...entry, state: 'applied', unticked: [0, 2] })]).toEqual([MIXER]);
});
