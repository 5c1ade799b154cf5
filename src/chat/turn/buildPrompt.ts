/** Decides what an agent is sent for a question, by how much of the conversation its session remembers. */
import type { AgentSession } from '../../agents/agent';
import type { UserEntry } from '../../protocol/transcript';
import type { ChatHost } from '../chatHost';
import { contentKey } from '../context/blocks';
import { newId, type Transcript } from '../conversation/transcript';
import { recapImages } from '../session/recapImages';
import { recap } from '../session/reconcileHistory';
import { unfinishedTry } from '../session/rewind';
import { promptContext } from './promptContext';

interface PromptTarget {
  host: ChatHost;
  transcript: Transcript;
  session: AgentSession;
  agentName: string;
  remembersEarlierTurns: boolean;
}

const GO_ON =
  'Your last turn failed part way. Finish answering my question, and do not repeat what you have already done.';

/** Stands for the question of a message that has only images. */
const IMAGES_ONLY = 'Say what the attached images show, and how that relates to the model.';

/** `retries` is the id of the question that this one asks again. The transcript is told of anything added or left out. */
export async function buildPrompt(target: PromptTarget, user: UserEntry, retries: string | undefined) {
  let sent = user;
  if (!target.remembersEarlierTurns) sent = await withRecap(target, user, retries);
  else if (retries !== undefined) sent = withoutRepeats(target, user);
  const question = sent.text.trim() === '' ? IMAGES_ONLY : sent.text;
  return { context: await promptContext(target.host, sent.context), question };
}

/** On Retry, an agent that still has the question is asked to go on, and gets only the context that is new. */
function withoutRepeats({ transcript, agentName }: PromptTarget, user: UserEntry): UserEntry {
  const earlier = unfinishedTry(transcript.entries, user);
  if (!earlier) return user;
  transcript.notice(`${agentName} still has this question, so DrBot asks it to go on from where it failed.`);
  const known = new Set(earlier.context.map(contentKey));
  return { ...user, text: GO_ON, context: user.context.filter((item) => !known.has(contentKey(item))) };
}

/** Puts the earlier messages, if there are any, in front of the question's context. */
async function withRecap(
  { host, transcript, session, agentName }: PromptTarget,
  user: UserEntry,
  retries: string | undefined,
): Promise<UserEntry> {
  const { entries } = transcript;
  const asked = entries.findIndex(({ id }) => id === user.id || id === retries);
  const earlier = recap(entries.slice(0, asked));
  if (!earlier) return user;
  const images = await recapImages(host, entries.slice(0, asked), user, session.takesImages);
  const withEarlier = { ...user, context: [earlier, ...images.items, ...user.context] };
  transcript.put(withEarlier);
  transcript.notice(
    `${agentName} no longer remembers this chat, so DrBot goes on from the stored transcript.`,
  );
  if (images.warning) transcript.put({ kind: 'notice', id: newId(), text: images.warning, isWarning: true });
  return withEarlier;
}
