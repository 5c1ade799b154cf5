/** The questions that one click asks. Their words are fixed, so no text of the model's stands as the user's. */
import { resultItem } from '../../protocol/results';
import { lastTurn, type Attachment, type Entry, type Reference } from '../../protocol/transcript';
import { queryNamed } from '../../queries/catalogue';
import { badRequest } from '../turn/blockers';
import type { Question } from '../turn/question';

const WORDS = {
  explainCode: 'Explain this code: which part of the architecture it implements, and what depends on it.',
  explainOne: 'Explain this element: what it is for, what it depends on, and what depends on it.',
  explainMany: 'Explain these elements: what each is for, how they are related, and what depends on them.',
  correct: 'Some of what you named is not in the model. Look each one up, and correct your answer.',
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

export function retryQuestion(entries: Entry[]): Question {
  const turn = lastTurn(entries);
  const [user] = turn;
  if (user?.kind !== 'user') throw badRequest('There is no question to ask again. Type one.');
  const failed = turn.filter(
    (entry) => entry === user || entry.kind === 'end' || (entry.kind === 'query' && entry.fallback),
  );
  const answered = turn.some((entry) => entry.kind !== 'query' && !failed.includes(entry));
  return {
    text: user.text,
    attachments: user.attachments,
    extra: user.context.filter(({ kind }) => kind === 'correction' || kind === 'query'),
    replaces: answered ? [] : failed.map(({ id }) => id),
  };
}

export function correctionQuestion(entries: Entry[]): Question {
  const turn = lastTurn(entries);
  const references = turn.flatMap((entry) => (entry.kind === 'text' ? (entry.references ?? []) : []));
  const missing = new Set(references.filter(({ found }) => !found).map(complaintAbout));
  if (missing.size === 0)
    throw badRequest('Every reference in the last answer was found, so there is nothing to correct.');
  const text = ['DrBot checked your last answer, and did not find:', ...missing].join('\n- ');
  return {
    text: WORDS.correct,
    attachments: [],
    extra: [{ kind: 'correction', label: `${missing.size} not found`, text }],
  };
}

export function reviewQuestion(result: Entry | undefined): Question {
  if (result?.kind !== 'query')
    throw badRequest('That result is no longer in this chat. Run /changes again.');
  const extra = [resultItem(result)];
  if (queryNamed(result.name)?.traits.review !== 'diff')
    return { text: WORDS.reviewChangeset, attachments: [], extra };
  return {
    text: WORDS.reviewChanges,
    attachments: [{ kind: 'diff', ref: result.commit }],
    extra,
  };
}

function complaintAbout(reference: Reference): string {
  const nearest =
    reference.kind === 'element' && reference.card ? ` (the nearest is ${reference.card.id})` : '';
  return `the ${reference.kind} ${reference.text}${nearest}`;
}
