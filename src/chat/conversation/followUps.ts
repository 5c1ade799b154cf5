/** The questions that one click asks: Retry, a correction, a review, and what follows a proposal. */
import { clip } from '../../base/text';
import type { SendResult } from '../../protocol/chat';
import { messageSummary } from '../../protocol/images';
import { resultItem } from '../../protocol/results';
import { isAnswered, lastTurn, type Entry, type Reference } from '../../protocol/transcript';
import { catalogueFacts } from '../../queries/catalogueFacts';
import { recheckAnswer } from '../citations/recheckAnswer';
import { badRequest } from '../turn/blockers';
import type { Conversation } from './conversation';
import { WORDS } from './fixedQuestions';
import type { Message } from './message';
import { refreshResult } from './queryResults';
import type { ProposalFollowUp } from '../../protocol/proposalCard';
import { openItem } from '../proposals/proposalContext';

/** Asks the last question again. */
export function retry(chat: Conversation): Promise<SendResult> {
  return chat.once('retry', () => chat.send(retryMessage(chat.transcript.entries)));
}

/** Asks for a correction of the answer that an `end` entry closes, or of the last answer. */
export function correct(chat: Conversation, endId?: string): Promise<SendResult> {
  return chat.once(`correct ${endId ?? ''}`, async () => {
    await recheckAnswer(chat, endId);
    return chat.send(correctionMessage(chat.transcript.entries, endId));
  });
}

/** Asks for a review of a query's result. The query runs again first, so that result and diff are of one moment. */
export function review(chat: Conversation, resultId: string): Promise<SendResult> {
  return chat.once(`review ${resultId}`, async () => {
    const shown = chat.transcript.find(resultId);
    if (shown?.kind !== 'query')
      throw badRequest('That result is no longer in this chat. Run /changes again.');
    const result = await refreshResult(chat.transcript, await chat.requireChatModel(), shown);
    if (result.failed) throw badRequest(`Nothing was sent. ${result.text}`);
    const isDiff = catalogueFacts.get(result.name)?.review === 'diff';
    if (result.nothingToReview) {
      const advice = isDiff ? ' If you have committed, review that with /changes HEAD~1.' : '';
      throw badRequest(`Nothing was sent, as ${result.title} finds nothing to review now.${advice}`);
    }
    return chat.send({
      text: isDiff ? WORDS.reviewChanges : WORDS.reviewChangeset,
      attachments: isDiff ? [{ kind: 'diff', ref: result.commit, to: result.toCommit }] : [],
      followUp: { context: [resultItem(result)] },
    });
  });
}

export function followUpOnProposal(
  chat: Conversation,
  id: string,
  followUp: ProposalFollowUp,
): Promise<SendResult> {
  const card = chat.proposals.card(id);
  const context = followUp === 'open' ? [openItem(card)] : [];
  return chat.once(`${followUp} ${id}`, () =>
    chat.send({ text: WORDS[followUp], attachments: [], followUp: { context } }),
  );
}

function retryMessage(entries: Entry[]): Message {
  const turn = lastTurn(entries);
  const [user] = turn;
  if (user?.kind !== 'user') throw badRequest('There is no question to ask again. Type one.');
  const removedResults = entries.flatMap((entry) =>
    entry.kind === 'query' && entry.withheld ? resultItem(entry).text : [],
  );
  const context = user.context.filter(
    ({ kind, text }) => kind === 'correction' || (kind === 'query' && !removedResults.includes(text)),
  );
  const isReplaced = turn.some(({ kind }) => kind === 'end') && !isAnswered(turn);
  const replaced = isReplaced ? turn.filter((entry) => !isUsersOwnResult(entry)) : [];
  return {
    text: user.text,
    attachments: user.attachments,
    followUp: { context, corrects: user.corrects, retries: user.id, replaces: replaced.map(({ id }) => id) },
  };
}

/** What the user ran during or after a turn is no part of it. A proposal's card holds the only way to undo it. */
function isUsersOwnResult(entry: Entry): boolean {
  return entry.kind === 'proposal' || (entry.kind === 'query' && !entry.fallback);
}

function correctionMessage(entries: Entry[], endId: string | undefined): Message {
  const end = entries.findLastIndex(
    ({ kind, id }) => kind === 'end' && (endId === undefined || id === endId),
  );
  if (end < 0) throw badRequest('There is no such answer to correct.');
  const turn = lastTurn(entries.slice(0, end));
  const references = turn.flatMap((entry) => (entry.kind === 'text' ? (entry.references ?? []) : []));
  const missing = new Set(references.filter(({ found }) => !found).map(describeMissing));
  if (missing.size === 0)
    throw badRequest('Every reference in the answer is found now, so there is nothing to correct.');
  // Other answers may come between that one and the correction.
  const question = turn[0]?.kind === 'user' ? clip(messageSummary(turn[0]), 120) : '';
  const text = [`DrBot checked your answer to "${question}", and did not find:`, ...missing].join('\n- ');
  return {
    text: WORDS.correct,
    attachments: [],
    followUp: {
      context: [{ kind: 'correction', label: `${missing.size} not found`, text }],
      corrects: entries[end]?.id,
    },
  };
}

function describeMissing(reference: Reference): string {
  const nearest =
    reference.kind === 'element' && reference.card ? ` (the nearest is ${reference.card.id})` : '';
  const reason = reference.kind === 'file' && reference.reason ? ` (${reference.reason})` : '';
  return `the ${reference.kind} ${reference.text}${nearest}${reason}`;
}
