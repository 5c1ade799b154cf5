/** A message to the agent, and how it enters the transcript. */
import { clip } from '../../base/text';
import { messageSummary } from '../../protocol/images';
import type { Attachment, ContextItem, UserEntry } from '../../protocol/transcript';
import type { Transcript } from './transcript';

export interface Message {
  /** The sender's id for it. With one, a message that is refused is kept for `chat.takeReturned`. */
  id?: string;
  text: string;
  attachments: Attachment[];
  /** Set when a button wrote the message. Such a message is never returned to the message box. */
  followUp?: FollowUp;
}

export interface FollowUp {
  /** Context that DrBot adds to the message. */
  context: ContextItem[];
  /** The `end` entry of the answer that it asks to correct. */
  corrects?: string;
  /** The `user` entry that it asks again. */
  retries?: string;
  /** The entries of an earlier try that got no answer. They are removed once this message is recorded. */
  replaces?: string[];
}

/** A message with all that went with it at Enter. Its id is the same in the queue and in the transcript. */
export interface AcceptedMessage extends Message {
  id: string;
  /** The text of each attachment at Enter. Resolves to undefined if there was no model to read them from. */
  attached: Promise<ContextItem[] | undefined>;
  /** The ids of the query results that were unsent at Enter. */
  results: string[];
  /** Those of the results that go with it. */
  resultItems: ContextItem[];
}

const MAX_TITLE_LENGTH = 120;

/** `chat.started` is for a message that is on its way to an agent, and `chat.entry` for one that is only kept. */
export function recordMessage(
  transcript: Transcript,
  method: 'chat.started' | 'chat.entry',
  { id, text, attachments, results, followUp }: AcceptedMessage,
  context: ContextItem[],
): UserEntry {
  const entry: UserEntry = {
    kind: 'user',
    id,
    text,
    attachments,
    context,
    results,
    corrects: followUp?.corrects,
  };
  transcript.update({ title: transcript.details.title ?? clip(messageSummary(entry), MAX_TITLE_LENGTH) });
  transcript.emit({ method, params: { entry } });
  for (const entry_id of followUp?.replaces ?? [])
    transcript.emit({ method: 'chat.remove', params: { entry_id } });
  return entry;
}
