/** Words Claude Code's failures so that each names its cause and the next step. */
import { AgentError } from '../agent';
import type { Program } from '../../base/programs/findProgram';
import { OLDEST_VERSION } from './flags';

/** `keyVariable` names the environment variable that holds the key in use, which a sign-in would not replace. */
export function signInFailure(program: Program, keyVariable: string | undefined): AgentError {
  const message = keyVariable
    ? `Claude Code's sign-in failed: the API refused the key in ${keyVariable}. Correct it, or unset it and run \`claude auth login\`, then try again.`
    : 'Claude Code is not signed in, or its sign-in has expired. Run `claude auth login`, then try again.';
  const terminal = { command: program.command, args: [...program.args, 'auth', 'login'] };
  const method = { id: 'claude-login', name: 'Sign in to Claude Code', terminal };
  return new AgentError('sign-in', message, { signIn: [{ ...method, description: 'claude auth login' }] });
}

/** Recognises the refusals that Claude Code prints before it exits. */
export function launchFailure(error: AgentError): AgentError {
  const reworded = (message: string) => new AgentError('failed', message, error.details);
  const flag = /unknown option '([\w-]+)|option '([\w-]+)[^']*' argument .* is invalid/.exec(error.message);
  if (flag) {
    return reworded(
      `This Claude Code is too old: it refused ${flag[1] ?? flag[2] ?? ''}. DrBot needs ${OLDEST_VERSION} or later. Run \`claude update\`, then try again.`,
    );
  }
  if (error.message.includes('cannot be used with root')) {
    return reworded(
      'Claude Code refuses to bypass approvals when it runs as root. Change the permission mode to "ask", or work as an ordinary user.',
    );
  }
  return error;
}
