/** The newest draft of any chat page, kept for a page that opens later, even after the window has reloaded. */
import type * as vscode from 'vscode';
import * as z from 'zod';
import { isRecord } from '../../base/collections';
import type { Chip, Draft } from '../../protocol/chat';

const KEY = 'chatDraft';
const SAVE_EVERY_MS = 300;

/** The host only hands chips back to pages. Their attachments are checked when they are sent. */
export const draftSchema = z.object({
  text: z.string(),
  chips: z.array(z.custom<Chip>((chip) => isRecord(chip) && isRecord(chip.attachment))),
  explain: z.string().optional(),
  editedAt: z.number(),
});

export class DraftStore {
  newest: Draft | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly storage: Pick<vscode.Memento, 'get' | 'update'>) {
    this.newest = draftSchema.safeParse(storage.get(KEY)).data;
  }

  /** Keeps the draft unless a newer one is known, and says whether it did. */
  offer(draft: Draft): boolean {
    if (this.newest && this.newest.editedAt >= draft.editedAt) return false;
    this.newest = draft;
    this.timer ??= setTimeout(() => this.save(), SAVE_EVERY_MS);
    return true;
  }

  dispose(): void {
    if (this.timer) this.save();
  }

  private save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    void this.storage.update(KEY, this.newest);
  }
}
