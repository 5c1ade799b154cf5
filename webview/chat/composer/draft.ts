/** The messages not yet asked. They are the only state that the page keeps for itself. */
import { effect, signal } from '@preact/signals';
import type { Chip, Queued } from '../../../src/protocol/chat';
import { savedState } from '../../shared/host';

/** The messages that wait their turn in a conversation. */
interface Queue {
  conversation: string;
  messages: Queued[];
}

// Only this module writes the state, so its shape is known.
const saved = (savedState.get() ?? {}) as { text?: string; chips?: Chip[]; explain?: string; queue?: Queue };

export const draft = signal(saved.text ?? '');
export const chips = signal(saved.chips ?? []);
/** The question behind the offer to explain what was just attached. */
export const explainOffer = signal(saved.explain);
/** The host holds the queue, but only in memory. This copy outlives a reload of the window. */
export const lastQueue = signal(saved.queue);
export const focusRequests = signal(0);

effect(() =>
  savedState.set({
    text: draft.value,
    chips: chips.value,
    explain: explainOffer.value,
    queue: lastQueue.value,
  }),
);

export const chipKey = (chip: Chip): string => JSON.stringify(chip.attachment);

export function attach(...added: Chip[]): void {
  chips.value = [...new Map([...chips.peek(), ...added].map((chip) => [chipKey(chip), chip])).values()];
}

export function detach(chip: Chip): void {
  chips.value = chips.peek().filter((other) => other !== chip);
  explainOffer.value = undefined;
}

/** Puts an unsent message back, ahead of whatever has been typed since. */
export function restoreDraft(text: string): void {
  draft.value = draft.peek() ? `${text}\n\n${draft.peek()}` : text;
}
