import { AgentError } from '../agent';
import { settlesWithin } from '../../base/deadline';
import type { AgentProcess } from './agentProcess';

/** The answer to a request, or an `AgentError` if the process dies or stays silent first. */
export async function awaitResponse<T>(
  what: string,
  answer: Promise<T>,
  agent: AgentProcess,
  ms: number,
): Promise<T> {
  const step = 'Check that it runs in a terminal, then try again.';
  const outcome = Promise.race([answer, agent.gone.then(() => Promise.reject(agent.exitError(step)))]);
  if (await settlesWithin(outcome, ms)) return outcome;
  throw agent.failure(`${agent.name} did not answer "${what}" within ${ms / 1000} s. ${step}`);
}

/** Runs the steps that make a new process ready. If they fail or are abandoned, no process is left. */
export async function handshake<T>(
  agent: AgentProcess,
  signal: AbortSignal | undefined,
  steps: () => Promise<T>,
): Promise<T> {
  const abandon = () => void agent.kill();
  signal?.addEventListener('abort', abandon);
  try {
    signal?.throwIfAborted();
    const ready = await steps();
    signal?.throwIfAborted();
    return ready;
  } catch (error) {
    await agent.kill();
    throw signal?.aborted ? new AgentError('failed', `The launch of ${agent.name} was stopped.`) : error;
  } finally {
    signal?.removeEventListener('abort', abandon);
  }
}
