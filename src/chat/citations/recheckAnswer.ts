/** Holds a finished answer against the model again, for when its tally may no longer be true. */
import { isDeepStrictEqual } from 'node:util';
import { lastTurn, type EndEntry } from '../../protocol/transcript';
import type { Conversation } from '../conversation/conversation';
import { AnswerReferences, CUT_OFF } from './answerReferences';
import { WHOLE_ANSWER } from './checker';

/** Without `endId` it takes the last answer. It does nothing if there is no such answer, or no model. */
export async function recheckAnswer(chat: Conversation, endId?: string): Promise<void> {
  const { transcript } = chat;
  const chatModel = await chat.chatModel();
  const { entries } = transcript;
  const index = entries.findLastIndex(({ kind, id }) => kind === 'end' && (endId ?? id) === id);
  const end = entries[index];
  if (!chatModel || end?.kind !== 'end') return;

  const { citations, unchecked = [] } = end;
  const isCut = end.status !== 'complete' || unchecked.some(({ reason }) => reason === CUT_OFF);
  const turn = lastTurn(entries.slice(0, index));
  const tally = await new AnswerReferences(transcript, chatModel.checker()).finish(turn, isCut);
  const isSame = isDeepStrictEqual([citations, unchecked], [tally.citations, tally.unchecked ?? []]);
  // Retry may have removed the answer meanwhile.
  if (!isSame && transcript.find(end.id)) transcript.put({ ...end, unchecked: undefined, ...tally });
}

/** A check fails when the window closes in mid-answer, as the model closes with it. */
export function hasFailedCheck({ unchecked = [] }: EndEntry): boolean {
  return unchecked.some(({ text }) => text === WHOLE_ANSWER);
}
