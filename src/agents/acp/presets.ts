/** The ACP agents that DrBot knows by name. */

/** How to start an agent, as in the `drbot.acpAgents` setting. */
export interface AcpCommand {
  command: string;
  args?: string[];
  env?: Record<string, string>;
}

export interface AcpDefinition extends AcpCommand {
  id: string;
  name: string;
  /** The next step when the program is missing. */
  advice: string;
  /** Files in a workspace that can start programs, and that the agent cannot be told to ignore. */
  projectConfig?: string[];
}

const install = (name: string) => `Install it with \`npm install -g ${name}\`.`;

export const PRESETS: AcpDefinition[] = [
  {
    id: 'claude-acp',
    name: 'Claude (ACP adapter)',
    command: 'claude-agent-acp',
    advice: `${install('@agentclientprotocol/claude-agent-acp')} It needs Node.js 22 or later.`,
  },
  {
    id: 'codex',
    name: 'Codex',
    command: 'codex-acp',
    advice: install('@agentclientprotocol/codex-acp'),
    // The adapter marks every folder of a session as trusted.
    projectConfig: ['.codex/config.toml', '.codex/hooks.json'],
  },
  { id: 'gemini', name: 'Gemini', command: 'gemini', args: ['--acp'], advice: install('@google/gemini-cli') },
];
