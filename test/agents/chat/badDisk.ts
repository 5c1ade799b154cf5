import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { FAKE, world } from './setUp';

/** `spoil` makes the history of one conversation impossible to write. */
export async function expectRecoveryFromBadDisk(spoil: (folder: string, id: string) => void) {
  const { open } = await world();
  const rig = open({ agents: FAKE });
  spoil(rig.historyFolder, rig.conversation.id);
  for (const message of ['one', 'two']) expect(await rig.send(message)).toMatchObject({ status: 'complete' });
  expect(rig.warnings).toEqual([expect.stringContaining(`cannot save chat history in ${rig.historyFolder}`)]);
  rmSync(rig.historyFolder, { recursive: true });
  await rig.send('three');
  expect((await open().conversations.open(rig.conversation.id)).transcript.entries).toEqual(
    rig.conversation.transcript.entries,
  );
}
