/** The agents that the user can choose from. Creating one does no I/O. */
import path from 'node:path';
import type { Log } from '../base/log';
import { acpAgent } from './acp/acpAgent';
import { splitCommandLine } from './acp/commandLine';
import { PRESETS, type AcpCommand } from './acp/presets';
import { AgentError, type Agent } from './agent';
import { claudeAgent, type ClaudeSettings } from './claude/claudeAgent';
import { DEFAULT_TIMEOUTS, type AgentHost, type Timeouts } from './agentHost';
import { redact, redactingLog } from './redact';

export interface AgentOptions extends ClaudeSettings {
  acpAgents: Record<string, AcpCommand>;
  /** No program is taken from these, unless the user names it by its full path. */
  workspaceFolders: string[];
  /** The only environment that the search and the agents see. */
  env: NodeJS.ProcessEnv;
  log: Log;
  timeouts?: Partial<Timeouts>;
  /** By default, `watchdog.js` beside the running bundle. */
  watchdogScript?: string;
}

/** Claude Code, the presets, then the user's own. One of those with a preset's id replaces its command. */
export function createAgents(options: AgentOptions): Agent[] {
  const host = hostOf(options);
  const definitions = new Map(PRESETS.map((preset) => [preset.id, preset]));
  for (const [id, entry] of Object.entries<unknown>(options.acpAgents)) {
    if (id === 'claude' || !isAcpCommand(entry)) {
      host.log.warn(`"${id}" in drbot.acpAgents is ignored: it needs a name of its own and a command.`);
      continue;
    }
    const advice = `Install it, or correct "${id}" in the setting \`drbot.acpAgents\`.`;
    const { command, args, env } = entry;
    definitions.set(id, { id, name: id, ...definitions.get(id), command, args, env, advice });
  }
  return [claudeAgent(options, host), ...[...definitions.values()].map((one) => acpAgent(one, host))];
}

/** The agent for `--acp "COMMAND"`. Throws an `AgentError` if the line is empty or a quote is left open. */
export function acpAgentFromCommandLine(commandLine: string, options: AgentOptions): Agent {
  const [command, ...args] = splitCommandLine(commandLine);
  if (!command)
    throw new AgentError('unavailable', 'The command is empty. Name an agent, as in "gemini --acp".');
  const id = `acp:${redact(commandLine.trim(), options.env)}`;
  const name = command.replace(/^.*[\\/](?=.)/, '');
  return acpAgent({ id, name, command, args, advice: 'Install it, or give its full path.' }, hostOf(options));
}

function hostOf({ env, workspaceFolders, log, timeouts, watchdogScript }: AgentOptions): AgentHost {
  return {
    env,
    workspaceFolders,
    log: redactingLog(log, env),
    timeouts: { ...DEFAULT_TIMEOUTS, ...timeouts },
    watchdogScript: watchdogScript ?? path.join(__dirname, 'watchdog.js'),
  };
}

/** The editor does not hold settings to their schema. */
function isAcpCommand(entry: unknown): entry is AcpCommand {
  const { command, args = [], env = {} } = (entry ?? {}) as Record<string, unknown>;
  if (!Array.isArray(args) || typeof env !== 'object' || env === null || command === '') return false;
  return [[command], args, Object.values(env)].flat().every((value) => typeof value === 'string');
}
