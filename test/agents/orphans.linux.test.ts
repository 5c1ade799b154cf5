/** Only Linux shows another process's environment, by which a command with no parent is traced. */
import { describe, expect, test } from 'vitest';
import { createBench } from '../support/agentBench';
import { ask, begin, calling, errorOf, isRunning } from '../support/agentTurns';
import { CLAUDE } from '../support/pinnedAgents';
import { toolUse } from '../support/scriptedApi';
import { commandPids, STUBBORN } from './stubbornCommands';

describe('a command with no parent left', () => {
  const claude = { claudePath: CLAUDE };

  test('is ended when the agent is killed under it', async () => {
    const bench = await createBench(claude, calling(toolUse('Bash', { command: STUBBORN })));
    bench.options.timeouts = { exitMs: 300 };
    const turn = begin(await bench.start(), 'Run', { allow: true });
    const pids = await commandPids(bench);
    process.kill(bench.pids()[0]!, 'SIGKILL');
    expect(errorOf(await turn.ended).message).toContain('was ended by SIGKILL');
    expect(pids.filter(isRunning)).toEqual([]);
  });

  test('is ended with the chat, long after its turn', async () => {
    const command = 'nohup setsid sleep 100 >/dev/null 2>&1 & echo $! > pids';
    const bench = await createBench(claude, calling(toolUse('Bash', { command })));
    const session = await bench.start();
    await ask(session, 'Run', { allow: true });
    const pids = await commandPids(bench, 1);
    expect(pids.filter(isRunning)).toEqual(pids);
    await session.close();
    expect(pids.filter(isRunning)).toEqual([]);
  });
});
