/** Decides what Review My Changes compares. */
import type { ModelContext } from '../../analysis/modelContext';

/** Whether the working tree is clean while the branch differs from its base. */
export async function onlyCommittedChanges({ git }: ModelContext): Promise<boolean> {
  try {
    if (!git || (await git.changedFiles()).length > 0) return false;
    const base = await git.mergeBase();
    return base !== undefined && base.commit !== (await git.resolve('HEAD'));
  } catch {
    // The `changes` query meets the same failure, and explains it in the chat.
    return false;
  }
}
