/** Runs the built `drbot` command with the pinned Claude Code, in an agent's emptied environment. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLAUDE, repositoryFile, type AgentHome } from './pinnedAgents';

interface Options {
  input?: string | Buffer;
  env?: Record<string, string>;
  /** Gives it a pseudo-terminal, through Linux's `script`. Its input stays open, and all its output is on stdout. */
  terminal?: boolean;
}

export function drbot(home: AgentHome, args: string[], { input, env, terminal }: Options = {}) {
  const words = [process.execPath, repositoryFile('dist/cli.js'), ...args];
  const inTerminal = ['-qec', words.map((word) => `'${word}'`).join(' '), '/dev/null'];
  const [command, ...rest] = terminal ? ['script', ...inTerminal] : words;
  const child = spawn(command!, rest, { env: { ...home.env, DRBOT_CLAUDE_PATH: CLAUDE, ...env } });
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => (seen[name] += text));
  if (!terminal) child.stdin.end(input);
  return {
    child,
    seen,
    ended: once(child, 'close').then(([code]) => ({ code: code as number | null, ...seen })),
  };
}
