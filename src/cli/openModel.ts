import path from 'node:path';
import type { Model } from '../model/model';
import { JOURNAL_FOLDER } from '../proposals/journalFolder';
import { statOf } from '../workspace/disk';
import { loadModel } from '../workspace/loading/modelLoader';
import type { ModelLocation } from '../workspace/location';
import { locateModel } from './locate';

/** Finds and reads the model that a command works on, once any interrupted Apply has been undone. */
export async function openModel(
  folder: string | undefined,
  traits: { needsModel: boolean },
): Promise<{ model: Model; location: ModelLocation }> {
  const location = await locateModel(folder, traits);
  if (await undoInterruptedApply(location.root)) {
    const root = path.relative('', location.root) || '.';
    process.stderr.write(`An Apply in ${root} was interrupted, so the model was put back as it was.\n`);
  }
  return { model: loadModel(location), location };
}

/** Loads the writer only if there is a journal, so that queries start without it. */
async function undoInterruptedApply(root: string): Promise<boolean> {
  if (!statOf(path.join(root, JOURNAL_FOLDER))) return false;
  const { recoverInterruptedWrite } = await import('../proposals/apply');
  return recoverInterruptedWrite(root);
}
