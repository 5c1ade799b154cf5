/** The user's own Claude Code, as an `Agent`. */
import { execFile } from 'node:child_process';
import path from 'node:path';
import { AgentError, type Agent } from '../agent';
import type { AgentHost } from '../agentHost';
import { agentEnvironment } from '../programs/environment';
import { locateAgent, type AgentProgramSpec } from '../programs/locateAgent';
import type { Program } from '../../base/programs/findProgram';

const INSTALL = 'with `npm install -g @anthropic-ai/claude-code` or from https://claude.com/claude-code';
const SETTING = '`drbot.claudePath` (in a terminal, DRBOT_CLAUDE_PATH)';
const VERSION_WAIT_MS = 5000;

export interface ClaudeSettings {
  /** When set, no other Claude Code is tried. */
  claudePath?: string;
  /** For sessions that name no model of their own. */
  claudeModel?: string;
}

export function claudeAgent({ claudePath, claudeModel }: ClaudeSettings, host: AgentHost): Agent {
  const chosen = claudePath?.trim();
  const spec: AgentProgramSpec = {
    label: 'Claude Code CLI',
    command: chosen || 'claude',
    advice: chosen
      ? `Set ${SETTING} to the program's full path, or clear it. If you lack Claude Code, install it ${INSTALL}.`
      : `Install it ${INSTALL}, or set ${SETTING} to its full path.`,
  };
  let known: { command: string; version: Promise<string | undefined> } | undefined;

  return {
    id: 'claude',
    name: 'Claude Code',
    advice: spec.advice,
    async status(options) {
      const program = await locateAgent(spec, host);
      if (program instanceof AgentError) return { available: false, message: program.message };
      if (options?.skipVersion) return { available: true };
      if (known?.command !== program.command)
        known = { command: program.command, version: versionOf(program, host) };
      return { available: true, version: await known.version };
    },
    async start(options) {
      // Loaded on first use, so that a query on the command line does not pay for the schemas.
      const [program, { launchClaude }] = await Promise.all([
        locateAgent(spec, host, options),
        import('./launchClaude'),
      ]);
      if (program instanceof AgentError) throw program;
      return launchClaude(
        program,
        { ...options, model: options.model ?? (claudeModel?.trim() || undefined) },
        host,
      );
    },
  };
}

/** Runs outside the workspace, so that nothing there has a say. */
function versionOf(program: Program, { env }: AgentHost): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    const options = {
      cwd: path.parse(program.command).root,
      env: agentEnvironment(env, program),
      timeout: VERSION_WAIT_MS,
      killSignal: 'SIGKILL' as const,
      windowsHide: true,
    };
    execFile(program.command, [...program.args, '--version'], options, (_error, stdout) =>
      resolve((/(\d+\.\d+\.\d+) \(Claude Code\)/.exec(stdout) ?? /(\d+\.\d+\.\d+)/.exec(stdout))?.[1]),
    ).stdin?.end();
  }).catch(() => undefined);
}
