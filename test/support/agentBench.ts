/** Everything that a test of an agent needs: an API, a home, a workspace and a toolbox, all removed afterwards. */
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import type { Agent, AgentSession, SessionOptions, Toolbox } from '../../src/agents/agent';
import { createAgents, type AgentOptions } from '../../src/agents/registry';
import {
  CLAUDE,
  CLAUDE_ACP,
  createAgentHome,
  node22,
  OLDEST_CLAUDE,
  repositoryFile,
  WATCHDOG,
} from './pinnedAgents';
import { startScriptedApi, type Script } from './scriptedApi';

/** Which program a test runs: Claude Code by its path, or an ACP agent. */
export type AgentChoice = Pick<Partial<AgentOptions>, 'claudePath' | 'acpAgents'>;

export const CLAUDE_VERSIONS: [string, AgentChoice][] = [
  ['Claude Code 2.1.358', { claudePath: CLAUDE }],
  ['Claude Code 2.1.119', { claudePath: OLDEST_CLAUDE }],
];
export const ADAPTER: AgentChoice = { acpAgents: { adapter: { command: node22(), args: [CLAUDE_ACP] } } };
export const REAL_AGENTS: [string, AgentChoice][] = [...CLAUDE_VERSIONS, ['the Claude ACP adapter', ADAPTER]];

/** One tool, `shout`, served both in process and by a real MCP server. */
export const TOOLBOX: Toolbox = {
  name: 'dr',
  tools: [
    {
      name: 'shout',
      description: 'Returns the word in capitals.',
      inputSchema: { type: 'object', properties: { word: { type: 'string' } }, required: ['word'] },
      run: (input) => {
        const { word = '' } = input as { word?: string };
        return Promise.resolve({ text: word.toUpperCase() || 'No word was given.', isError: word === '' });
      },
    },
  ],
  command: { command: process.execPath, args: [repositoryFile('test/support/shoutServer.mjs')] },
};

export type Bench = Awaited<ReturnType<typeof createBench>>;

export async function createBench(subject: AgentChoice, script?: Script) {
  const api = await startScriptedApi(script);
  const { home, bin, env, remove } = createAgentHome(api.url);
  const workspace = path.join(home, 'work space');
  mkdirSync(workspace);
  const logged: string[] = [];
  const sessions: AgentSession[] = [];
  onTestFinished(async () => {
    await Promise.all(sessions.map((session) => session.close()));
    await api.close();
    remove();
  });

  const options: AgentOptions = {
    acpAgents: {},
    workspaceFolders: [workspace],
    env,
    watchdogScript: WATCHDOG,
    log: { info: (line) => logged.push(line), warn: (line) => logged.push(line) },
    ...subject,
  };
  const agent = (): Agent => {
    const id = Object.keys(options.acpAgents)[0] ?? 'claude';
    return createAgents(options).find((one) => one.id === id)!;
  };
  const sessionOptions: SessionOptions = {
    cwd: workspace,
    folders: [workspace],
    systemPrompt: 'You are DrBot under test.',
    toolbox: TOOLBOX,
    permissions: 'ask',
    useProjectConfig: false,
  };

  return {
    ...{ api, home, bin, env, workspace, logged, options, sessionOptions, agent },
    async start(changes: Partial<SessionOptions> = {}): Promise<AgentSession> {
      const session = await agent().start({ ...sessionOptions, ...changes });
      sessions.push(session);
      return session;
    },
    /** `file` is relative to the workspace, or absolute. */
    write(file: string, content: string, mode = 0o644): string {
      const full = path.resolve(workspace, file);
      mkdirSync(path.dirname(full), { recursive: true });
      writeFileSync(full, content, { mode });
      return full;
    },
    /** Returns those of the files, relative to the workspace, that exist. */
    existing: (...files: string[]) => files.filter((file) => existsSync(path.join(workspace, file))),
    /** The ids of the agent processes started so far. */
    pids: () => logged.flatMap((line) => /^Started .* as process (\d+)/.exec(line)?.[1] ?? []).map(Number),
  };
}
