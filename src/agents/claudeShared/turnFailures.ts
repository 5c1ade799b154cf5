/** Words the failure of a turn so that it names its cause and the next step. */
import type { AgentError } from '../agent';
import type { AgentProcess } from '../process/agentProcess';
import type { TurnFailure } from './turnMonitor';

const NEXT_STEPS = new Map([
  ['rate_limit', 'Wait for the limit to reset, then try again.'],
  ['server_error', 'Check your connection, or wait a little, then try again.'],
  ['billing_error', "Check your account's plan or credit, then try again."],
  ['model_not_found', 'Choose another model, then try again.'],
  ['max_output_tokens', 'Ask for a shorter answer.'],
  ['refusal', 'Use other words in a new chat, or choose another model.'],
  ['hook', "Change the question, or the hooks in Claude Code's settings."],
]);

/** Claude Code labels a 403 as a failed sign-in too, but signing in again does not mend it. */
export function needsSignIn({ code, status }: TurnFailure): boolean {
  return code === 'authentication_failed' && status !== 403;
}

/** `provider` names the cloud provider whose credentials are in use, if one is. */
export function turnError(failure: TurnFailure, agent: AgentProcess, provider?: string): AgentError {
  const { code = '', status, text } = failure;
  const cause = text.trim().replace(/\.$/, '') || 'it gave no reason';
  const isAccessDenied =
    status === 403 || code === 'authentication_failed' || code === 'cloud_credential_error';
  const step = isAccessDenied
    ? `Check that your ${provider ? `${provider} credentials are valid and` : 'account or key'} may use this model, then try again.`
    : (NEXT_STEPS.get(code) ?? 'Try again, or start a new chat if it keeps failing.');
  return agent.failure(`Claude Code could not answer: ${cause}. ${step}`, { isAccessDenied });
}
