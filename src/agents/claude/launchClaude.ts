import { randomUUID } from 'node:crypto';
import { isUuid } from '../../base/uuid';
import { AgentError, type AgentSession, type SessionOptions } from '../agent';
import type { AgentHost } from '../agentHost';
import { AgentProcess } from '../process/agentProcess';
import { handshake } from '../process/handshake';
import type { Program } from '../../base/programs/findProgram';
import { launchFailure } from './failures';
import { CLAUDE_ENV } from '../claudeShared/claudePolicy';
import { claudeFlags } from './flags';
import { ClaudeSession } from './claudeSession';

const LOST_SESSION = /No conversation found|No message found|Failed to resume/i;

/** Starts Claude Code on the session to resume or, if it has lost that, on a new one. */
export async function launchClaude(
  program: Program,
  options: SessionOptions,
  host: AgentHost,
): Promise<AgentSession> {
  const launch = async (identity: { id: string; resumed: boolean }) => {
    const args = claudeFlags(options, identity);
    const agent = await AgentProcess.start(
      { name: 'Claude Code', program, args, cwd: options.cwd, env: CLAUDE_ENV },
      host,
    );
    const session = new ClaudeSession(agent, host, { ...identity, program, options });
    await handshake(agent, options.signal, () => session.initialize()).catch((error: unknown) => {
      throw error instanceof AgentError ? launchFailure(error) : error;
    });
    return session;
  };

  // `--resume` would take anything but a UUID for a flag, a title or a file.
  if (options.resume !== undefined && isUuid(options.resume)) {
    try {
      return await launch({ id: options.resume, resumed: true });
    } catch (error) {
      if (!(error instanceof AgentError && LOST_SESSION.test(error.message))) throw error;
      host.log.warn(`Claude Code has lost session ${options.resume}, so a new one starts.`);
    }
  }
  return launch({ id: randomUUID(), resumed: false });
}
