/** The baselines: Claude Code with no DrBot around it. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { CLAUDE, type AgentHome } from '../support/pinnedAgents';
import { text, type Reply } from '../support/scriptedApi';

export const QUESTION = 'What opens the valves?';

/** The answer that the budgets are stated for, when `tokens` is 200. Time to the first word does not depend on its length. */
export function pacedAnswer(tokens: number, delayMs = 20): Reply {
  return { blocks: [text(Array.from({ length: tokens }, (_, n) => `word${n} `))], delayMs };
}

const OUTPUT = [
  '--print',
  '--verbose',
  '--output-format',
  'stream-json',
  '--system-prompt',
  'You are DrBot.',
];

function start(home: AgentHome, flags: string[]) {
  const child = spawn(CLAUDE, [...OUTPUT, ...flags], {
    cwd: home.home,
    env: home.env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const lineWith = async (wanted: string) => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.includes(wanted)) return performance.now();
    }
    throw new Error(`Claude Code ended before it printed ${wanted}.`);
  };
  return { child, lineWith, exited: once(child, 'exit') };
}

/** Milliseconds to the first text of a process started for one message, which gives only whole blocks. */
export async function oneShot(home: AgentHome): Promise<number> {
  const began = performance.now();
  const { child, lineWith, exited } = start(home, ['--tools', 'Bash,Read']);
  child.stdin.end(QUESTION);
  const first = await lineWith('word0');
  await exited;
  return first - began;
}

/** A long-lived process with partial messages. `ask` gives the milliseconds to the first delta. */
export function warmClaude(home: AgentHome) {
  const flags = [
    '--input-format',
    'stream-json',
    '--include-partial-messages',
    '--tools',
    'Read,Grep,Glob,Bash,AskUserQuestion',
  ];
  const { child, lineWith, exited } = start(home, flags);
  return {
    async ask(): Promise<number> {
      const began = performance.now();
      child.stdin.write(
        `${JSON.stringify({ type: 'user', message: { role: 'user', content: QUESTION } })}\n`,
      );
      const first = await lineWith('text_delta');
      await lineWith('"type":"result"');
      return first - began;
    },
    close: () => (child.stdin.end(), exited),
  };
}
