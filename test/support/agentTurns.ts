/** Runs turns on an `AgentSession`, and reads what they leave behind. */
import { spawnSync } from 'node:child_process';
import { vi } from 'vitest';
import {
  AgentError,
  type AgentEvent,
  type AgentSession,
  type PermissionAnswer,
  type Prompt,
  type TurnEnd,
} from '../../src/agents/agent';
import { sequence, type Block, type Script } from './scriptedApi';

type EventOf<T extends AgentEvent['type']> = Extract<AgentEvent, { type: T }>;

export class Recording {
  readonly events: AgentEvent[] = [];

  all<T extends AgentEvent['type']>(type: T): EventOf<T>[] {
    return this.events.filter((event): event is EventOf<T> => event.type === type);
  }

  /** Waits for the first event of a type. */
  first<T extends AgentEvent['type']>(type: T): Promise<EventOf<T>> {
    return until(() => this.all(type)[0]);
  }

  /** The blocks that a reader would be left with. */
  blocks(kind: 'text' | 'thinking' = 'text'): string[] {
    const blocks = new Map<string, string>();
    for (const delta of this.all('delta').filter((one) => one.kind === kind)) {
      blocks.set(delta.block, (blocks.get(delta.block) ?? '') + delta.text);
    }
    for (const { block } of this.all('discard')) blocks.delete(block);
    return [...blocks.values()];
  }

  get text(): string {
    return this.blocks().join('');
  }
}

/** Starts a turn. Permission requests get `answer`, or wait if there is none. */
export function begin(session: AgentSession, prompt: string | Prompt, answer?: PermissionAnswer) {
  const recording = new Recording();
  const ended = session.send(
    typeof prompt === 'string' ? { context: [], question: prompt } : prompt,
    (event) => {
      recording.events.push(event);
      if (answer && event.type === 'permission') session.answer(event.requestId, answer);
    },
  );
  return Object.assign(recording, { ended });
}

/** Runs a turn to its end, denying what it asks unless told otherwise. */
export async function ask(
  session: AgentSession,
  prompt: string | Prompt,
  answer: PermissionAnswer = { allow: false },
) {
  const turn = begin(session, prompt, answer);
  return Object.assign(turn, { end: await turn.ended });
}

/** A script that calls the tools, then says "Done." */
export function calling(...blocks: Block[]): Script {
  return sequence(blocks, 'Done.');
}

export function errorOf(end: TurnEnd): AgentError {
  if (end.status !== 'error') throw new Error(`The turn should have failed, but was ${end.status}.`);
  return end.error;
}

export async function refusal(attempt: Promise<unknown>): Promise<AgentError> {
  const outcome = await attempt.catch((error: unknown) => error);
  if (outcome instanceof AgentError) return outcome;
  throw new Error(`Expected an AgentError, but got ${String(outcome)}.`);
}

export function until<T>(condition: () => T) {
  return vi.waitUntil(condition, { timeout: 40_000, interval: 10 });
}

/** A zombie has ended, though a container with no init process never collects it. */
export function isRunning(pid: number): boolean {
  const { stdout } = spawnSync('ps', ['-o', 'state=', '-p', String(pid)], { encoding: 'utf8' });
  return /^[^Z]/.test(stdout.trim());
}
