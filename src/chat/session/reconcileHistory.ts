/** Recaps the transcript for an agent that lost its session, and restores a cut-off answer from a session's replay. */
import type { ReplayedMessage } from '../../agents/agent';
import {
  answerText,
  lastTurn,
  type Attachment,
  type ContextItem,
  type Entry,
} from '../../protocol/transcript';
import { clipped } from '../context/blocks';
import { newId, type Transcript } from '../conversation/transcript';

const MAX_RECAP_LENGTH = 48_000;
const MAX_MESSAGE_LENGTH = 12_000;

/** The end of the conversation so far, for an agent that has forgotten it. Returns undefined if it holds no answer. */
export function recap(entries: Entry[]): ContextItem | undefined {
  if (!entries.some((entry) => entry.kind === 'text')) return undefined;
  const kept: string[] = [];
  let room = MAX_RECAP_LENGTH;
  for (const entry of entries.toReversed()) {
    if (entry.kind !== 'user' && entry.kind !== 'text') continue;
    const about = entry.kind === 'user' ? entry.attachments.flatMap(subjectsOf) : [];
    const speaker =
      entry.kind === 'text' ? 'You' : about.length > 0 ? `User (about ${about.join(', ')})` : 'User';
    const message = `${speaker}: ${clipped(entry.text, MAX_MESSAGE_LENGTH)}`;
    room -= message.length;
    if (room < 0) break;
    kept.unshift(message);
  }
  const lead = `The conversation so far, from DrBot's transcript${room < 0 ? ' (its beginning is left out)' : ''}:`;
  return { kind: 'recap', label: 'Earlier messages', text: [lead, ...kept].join('\n\n') };
}

function subjectsOf(attachment: Attachment): string[] {
  switch (attachment.kind) {
    case 'element':
      return [attachment.id];
    case 'file':
      return [attachment.path];
    case 'image':
      return [`the image ${attachment.name}`];
    case 'diff':
      return [];
  }
}

/** Adds what the agent remembers of a last answer that the transcript has only the start of. */
export function recoverAnswer(transcript: Transcript, replay: ReplayedMessage[]): void {
  const asked = replay.findLastIndex(({ role }) => role === 'user');
  if (asked < 0) return;
  const { entries } = transcript;
  const end = entries.findLastIndex((entry) => entry.kind === 'end');
  const turn = lastTurn(entries.slice(0, end + 1));
  const [question, closing] = [turn[0], turn.at(-1)];
  if (question?.kind !== 'user' || question.text !== replay[asked]?.text) return;
  if (closing?.kind !== 'end' || closing.status !== 'error') return;

  const known = answerText(turn);
  const whole = replay
    .slice(asked + 1)
    .map(({ text }) => text)
    .join('\n\n');
  if (whole.length <= known.length || !whole.startsWith(known)) return;
  const last = turn.findLast((entry) => entry.kind === 'text');
  if (last?.kind === 'text') transcript.put({ ...last, text: last.text + whole.slice(known.length) });
  else if (end === entries.length - 1) {
    transcript.emit({ method: 'chat.remove', params: { entry_id: closing.id } });
    transcript.put({ kind: 'text', id: newId(), text: whole, streaming: false });
    transcript.put({ ...closing, id: newId() });
  }
}
