/** A question, and how it enters the transcript. */
import type { Attachment, ContextItem, UserEntry } from '../../protocol/transcript';
import { clip } from '../../base/text';
import type { Transcript } from '../conversation/transcript';

export interface Question {
  text: string;
  attachments: Attachment[];
  /** Context that DrBot adds for its own requests. */
  extra?: ContextItem[];
  /** The entries of an earlier try that got no answer. They go once this one is recorded. */
  replaces?: string[];
}

/** A question that a conversation has taken. Its id is the same in the queue and in the transcript. */
export interface Asked extends Question {
  id: string;
}

const TITLE_LENGTH = 120;

/** `chat.started` is for a question that is on its way to an agent, and `chat.entry` for one that is only kept. */
export function recordQuestion(
  transcript: Transcript,
  method: 'chat.started' | 'chat.entry',
  { id, text, attachments, replaces = [] }: Asked,
  context: ContextItem[] = [],
): UserEntry {
  const entry: UserEntry = { kind: 'user', id, text, attachments, context };
  transcript.update({ title: transcript.details.title ?? clip(text, TITLE_LENGTH) });
  transcript.emit({ method, params: { entry } });
  for (const entry_id of replaces) transcript.emit({ method: 'chat.remove', params: { entry_id } });
  return entry;
}
