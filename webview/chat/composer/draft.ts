/** The message that is being written. It is the only state that the page keeps for itself. */
import { computed, effect, signal } from '@preact/signals';
import type { Chip } from '../../../src/protocol/chat';
import { isImage } from '../../../src/protocol/images';
import { savedState } from '../../shared/host';

// Only this module writes the state, so its shape is known.
const saved = (savedState.get() ?? {}) as {
  text?: string;
  chips?: Chip[];
  explain?: string;
  editedAt?: number;
};

export const draft = signal(saved.text ?? '');
export const chips = signal(saved.chips ?? []);
/** The question behind the offer to explain what was just attached. */
export const explainOffer = signal(saved.explain);
export const editedAt = signal(saved.editedAt ?? 0);
export const focusRequests = signal(0);

effect(() =>
  savedState.set({
    text: draft.value,
    chips: chips.value,
    explain: explainOffer.value,
    editedAt: editedAt.value,
  }),
);

/** A file attached again from another place of the cursor is the same chip, and so is an image under another name. */
export const chipKey = (chip: Chip): string =>
  JSON.stringify({ ...chip.attachment, cursorLine: undefined, name: undefined });

export const draftImages = computed(() => chips.value.map(({ attachment }) => attachment).filter(isImage));

export function attach(...added: Chip[]): void {
  chips.value = [...new Map([...chips.peek(), ...added].map((chip) => [chipKey(chip), chip])).values()];
}

export function detach(chip: Chip): void {
  chips.value = chips.peek().filter((other) => other !== chip);
  explainOffer.value = undefined;
}

/** Puts a message back with its attachments, ahead of whatever has been typed since. */
export function restoreDraft(text: string, attached: Chip[]): void {
  draft.value = [text, draft.peek()].filter(Boolean).join('\n\n');
  attach(...attached);
}
