/** The agent's part of a turn: hands a session the question, and routes what it says. */
import type { Agent, AgentEvent, AgentSession, TurnEnd } from '../../agents/agent';
import type { PermissionMode } from '../../protocol/agent';
import type { UserEntry } from '../../protocol/transcript';
import type { Activity } from './activity';
import type { AgentLink, Live } from '../session/agentLink';
import type { Answer } from './answerWriter';
import { asData } from '../context/blocks';
import type { ChatHost } from '../chatHost';
import { recap } from '../session/reconcileHistory';
import type { Approvals } from '../permissions/approvals';
import type { Transcript } from '../conversation/transcript';

/** The parts of a conversation that outlast a turn. */
export interface Parts {
  host: ChatHost;
  transcript: Transcript;
  link: AgentLink;
  approvals: Approvals;
}

interface Exchange extends Parts {
  agent: Agent;
  mode: PermissionMode;
  activity: Activity;
  answer: Answer;
}

/** `missed` is true if the agent was leaving after its last turn, and so never took the question up. */
export type Ending = TurnEnd & { missed?: boolean };

export async function converse(exchange: Exchange, live: Live, user: UserEntry): Promise<Ending> {
  const { transcript, agent } = exchange;
  const { session, used } = live;
  const earlier =
    used || session.resumed ? undefined : recap(transcript.entries.filter(({ id }) => id !== user.id));
  const context = earlier ? [earlier, ...user.context] : user.context;
  if (earlier) {
    transcript.put({ ...user, context });
    transcript.notice(
      `${agent.name} no longer remembers this chat, so DrBot goes on from the stored transcript.`,
    );
  }
  live.used = true;
  let events = 0;
  const prompt = { context: context.map(({ kind, text }) => asData(kind, text)), question: user.text };
  const ended = session.send(prompt, (event) => {
    events++;
    hear(exchange, session, event);
  });
  transcript.update({ agent: agent.id, session: session.id });
  const end = await ended;
  return {
    ...end,
    missed: used && events === 0 && end.status === 'error' && end.error.details.exitCode === 0,
  };
}

function hear(
  { approvals, activity, answer, mode }: Exchange,
  session: AgentSession,
  event: AgentEvent,
): void {
  if (event.type === 'retry') {
    const { reason, attempt, maxAttempts, delayMs } = event;
    const wait = `${Math.max(1, Math.round(delayMs / 1000))} s`;
    activity.heard(`The API failed (${reason}). Retry ${attempt} of ${maxAttempts} in ${wait}.`, delayMs);
    return;
  }
  activity.heard();
  if (event.type === 'permission-withdrawn') approvals.withdraw(event.requestId);
  else if (event.type !== 'permission') answer.add(event);
  else {
    approvals.request(event, mode, (given) => {
      activity.heard();
      session.answer(event.requestId, given);
    });
  }
}
