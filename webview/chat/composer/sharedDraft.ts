/** The chat can be open in the sidebar and in a tab. Both have one draft: the one that was edited last. */
import { batch, effect } from '@preact/signals';
import type { Draft } from '../../../src/protocol/chat';
import { chips, draft, editedAt, explainOffer } from './draft';

let isAdopting = false;

/** Calls `publish` with the draft that the page was loaded with, and after each edit. */
export function shareDraft(publish: (draft: Draft) => void): void {
  let isLoaded = false;
  effect(() => {
    const content = { text: draft.value, chips: chips.value, explain: explainOffer.value };
    if (isAdopting) return;
    if (isLoaded) editedAt.value = Math.max(Date.now(), editedAt.peek() + 1);
    isLoaded = true;
    publish({ ...content, editedAt: editedAt.peek() });
  });
}

export function adoptDraft(other: Draft): void {
  if (other.editedAt <= editedAt.peek()) return;
  isAdopting = true;
  batch(() => {
    draft.value = other.text;
    chips.value = other.chips;
    explainOffer.value = other.explain;
    editedAt.value = other.editedAt;
  });
  isAdopting = false;
}
