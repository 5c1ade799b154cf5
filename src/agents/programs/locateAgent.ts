import { AgentError, type SessionOptions } from '../agent';
import { describeMachine } from '../../base/programs/machine';
import { findProgram, type Program, type SearchEnvironment } from '../../base/programs/findProgram';

export interface AgentProgramSpec {
  /** What a message calls the agent. */
  label: string;
  command: string;
  /** The next step when it is missing. */
  advice: string;
}

/** An agent's program, or the error that says why it is not available. */
export async function locateAgent(
  { label, command, advice }: AgentProgramSpec,
  { env, workspaceFolders }: SearchEnvironment,
  session?: SessionOptions,
): Promise<Program | AgentError> {
  const barred = [...workspaceFolders, ...(session ? [session.cwd, ...session.folders] : [])];
  const found = await findProgram(command, barred, describeMachine(env));
  if ('program' in found) return found.program;
  return new AgentError('unavailable', `${label} not available: ${found.problem}. ${advice}`);
}
