import { randomUUID } from 'node:crypto';
import { isUuid } from '../../base/uuid';
import { AgentError, type AgentSession, type SessionOptions } from '../agent';
import type { AgentHost } from '../agentHost';
import { AgentProcess } from '../process/agentProcess';
import { handshake } from '../process/handshake';
import type { Program } from '../../base/programs/findProgram';
import { launchFailure } from './failures';
import { CLAUDE_ENV, MANAGED_MCP_REFUSAL } from '../claudeShared/claudePolicy';
import { claudeFlags, type SessionIdentity } from './flags';
import { ClaudeSession } from './claudeSession';

const LOST_SESSION = /No conversation found|No message found|Failed to resume/i;

/** Starts Claude Code on the session to resume or, if it has lost that, on a new one. */
export async function launchClaude(
  program: Program,
  options: SessionOptions,
  host: AgentHost,
): Promise<AgentSession> {
  const launch = async (identity: SessionIdentity, hasManagedMcp = false): Promise<AgentSession> => {
    const args = claudeFlags(options, identity, hasManagedMcp);
    const agent = await AgentProcess.start(
      { name: 'Claude Code', program, args, cwd: options.cwd, env: CLAUDE_ENV },
      host,
    );
    const session = new ClaudeSession(agent, host, { ...identity, program, options });
    try {
      await handshake(agent, options.signal, () => session.initialize());
      return session;
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      if (hasManagedMcp || !MANAGED_MCP_REFUSAL.test(error.message)) throw launchFailure(error);
      host.log.info(
        'This machine has a managed-mcp.json, so Claude Code starts with the servers that it names.',
      );
      return launch(identity, true);
    }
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
