/**
 * Takes a failed turn out of the agent's memory. An agent keeps a message that the API refused, and would send it
 * again with every later one.
 */
import type { AgentSession } from '../../agents/agent';
import { isAnswered, lastTurn, type Entry, type UserEntry } from '../../protocol/transcript';
import type { Transcript } from '../conversation/transcript';
import type { AgentLink } from './agentLink';

/** Call before a turn. `retries` is the id of the question that the turn asks again, if it does. */
export function rewindFailedTurn(transcript: Transcript, link: AgentLink, retries: string | undefined): void {
  const { entries, details } = transcript;
  const turn = lastTurn(entries);
  const { lastPrompt } = details;
  if (!lastPrompt || lastPrompt.entry !== turn[0]?.id) return;
  const isRetry = retries === lastPrompt.entry;
  if (!shouldForget(turn, isRetry)) return;

  const { before } = lastPrompt;
  if (before === undefined) {
    // With no checkpoint, forgetting one turn costs the whole session. That is worth it only to avoid a repeat.
    if (!isRetry && isAnswered(entries.slice(0, -turn.length))) return;
    transcript.update({ session: '' });
  }
  transcript.update({ resumeAt: before ?? '', lastPrompt: { entry: '', after: before } });
  void link.close();
}

/** Notes where the agent's session stood before a question. Call the result when the turn has ended. */
export function trackCheckpoints(
  transcript: Transcript,
  entry: string,
  session: AgentSession,
  remembersEarlierTurns: boolean,
): () => void {
  const before = remembersEarlierTurns ? transcript.details.lastPrompt?.after : undefined;
  transcript.update({ lastPrompt: { entry, before, after: before } });
  return () => {
    const { checkpoint } = session;
    if (checkpoint !== undefined) transcript.update({ lastPrompt: { entry, before, after: checkpoint } });
    const hasMovedOn = checkpoint !== undefined || !remembersEarlierTurns;
    if (hasMovedOn && transcript.details.resumeAt) transcript.update({ resumeAt: '' });
  };
}

/** The earlier try of a question that the agent must still remember, as it failed after it had acted. */
export function unfinishedTry(entries: Entry[], question: UserEntry): UserEntry | undefined {
  const turn = lastTurn(
    entries.slice(
      0,
      entries.findIndex(({ id }) => id === question.id),
    ),
  );
  const [earlier] = turn;
  if (earlier?.kind !== 'user' || earlier.text !== question.text) return undefined;
  const hasFailed = turn.some((entry) => entry.kind === 'end' && entry.status === 'error');
  return hasFailed && turn.some(mayHaveChangedFiles) ? earlier : undefined;
}

function shouldForget(turn: Entry[], isRetry: boolean): boolean {
  const status = turn.find((entry) => entry.kind === 'end')?.status;
  if (status === 'complete') return false;
  if (isAnswered(turn)) return isRetry && status === 'error' && !turn.some(mayHaveChangedFiles);
  // The query results of an unanswered question are offered again, and the user may remove them.
  const hadResults = turn.some(
    (entry) => entry.kind === 'user' && entry.context.some(({ kind }) => kind === 'query'),
  );
  return isRetry || status === 'error' || hadResults;
}

/** An agent must remember what it has done, or it would do it again. */
function mayHaveChangedFiles(entry: Entry): boolean {
  if (entry.kind === 'approval') return entry.state === 'allow' || entry.state === 'allowForChat';
  return entry.kind === 'tool' && (entry.command !== undefined || entry.diffs !== undefined);
}
