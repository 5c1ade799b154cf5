/** The words of the questions that one click asks. They are fixed, so no text of the model's stands as the user's. */
import type { Attachment } from '../../protocol/transcript';

export const WORDS = {
  explainCode: 'Explain this code: which part of the architecture it implements, and what depends on it.',
  explainOne: 'Explain this element: what it is for, what it depends on, and what depends on it.',
  explainMany: 'Explain these elements: what each is for, how they are related, and what depends on them.',
  correct: 'Some of what you named is not in the model. Look each one up, and correct your answer.',
  open: 'Settle these open items. Read the code for each, then propose the changes that it supports, the most important first. Say which you left, and why.',
  deepen:
    'Deepen this model by one layer. Choose the empty or thin layer that would explain most, read the code for it, and propose up to 15 elements with their sources and links. State only what the code or its documents show. End by naming the layer to do next.',
  reviewChangeset:
    'Review this changeset: is it consistent with the rest of the model, what does it affect, and what is missing?',
  reviewChanges:
    'Review my changes against the architecture: which goals, requirements, policies, APIs and tests do they put at risk, and what in the model should change with them?',
};

/** Searching the model for these words would find only noise. */
export function isFixed(question: string): boolean {
  return Object.values(WORDS).includes(question);
}

export function explainQuestion(attachments: Attachment[]): string {
  const elements = attachments.filter(({ kind }) => kind === 'element').length;
  if (elements === 0) return WORDS.explainCode;
  return elements === 1 ? WORDS.explainOne : WORDS.explainMany;
}
