/** Nothing that an agent starts outlives Stop, the chat or the host. */
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createBench, REAL_AGENTS, type Bench } from '../support/agentBench';
import { startHost } from '../support/agentHostProcess';
import { ask, begin, calling, errorOf, isRunning, until } from '../support/agentTurns';
import { FAKE_CLAUDE } from '../support/fakeClaude';
import { CLAUDE } from '../support/pinnedAgents';
import { toolUse } from '../support/scriptedApi';

/** One command waits, and one has left its parent. Both ignore SIGTERM. */
const STUBBORN = `trap '' TERM; (sleep 100 & echo $! > pids); sleep 100 & echo $! >> pids; wait`;

function commandPids(bench: Bench, count = 2): Promise<number[]> {
  const file = path.join(bench.workspace, 'pids');
  return until(() => {
    const pids = existsSync(file) ? readFileSync(file, 'utf8').match(/\d+(?=\n)/g) : undefined;
    return pids?.length === count && pids.map(Number);
  });
}

function descendants(root: number): number[] {
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' });
  const rows = [...stdout.matchAll(/(\d+) +(\d+)/g)].map(
    ([, pid, parent]) => [Number(pid), Number(parent)] as const,
  );
  const found = new Set([root]);
  for (const known of found) for (const [pid, parent] of rows) if (parent === known) found.add(pid);
  return [...found].slice(1);
}

describe.each(REAL_AGENTS)('%s', (_name, subject) => {
  test("leaves no command after Stop, and keeps the host's tools", async () => {
    const bench = await createBench(subject, calling(toolUse('Bash', { command: STUBBORN })));
    bench.options.timeouts = { stopMs: 30_000, exitMs: 300 };
    const session = await bench.start();
    const turn = begin(session, 'Run', { allow: true });
    const pids = await commandPids(bench);
    expect(pids.map(isRunning)).toEqual([true, true]);

    session.interrupt();
    expect((await turn.ended).status).toBe('cancelled');
    expect(pids.map(isRunning)).toEqual([false, false]);
    bench.api.script(calling(toolUse('mcp__dr__shout', { word: 'on' })));
    expect((await ask(session, 'Go on')).all('tool-result')).toMatchObject([{ output: 'ON' }]);
  });

  test('stops working and billing when its host is killed mid-turn', async () => {
    const bench = await createBench(subject, () => [toolUse('Bash', { command: STUBBORN })]);
    bench.options.timeouts = { exitMs: 300 };
    const { host } = await startHost(bench, 'Run');
    const everyone = [...(await commandPids(bench)), ...descendants(host.pid!)];
    expect(everyone).toContain(bench.pids()[0]);

    host.kill('SIGKILL');
    await until(() => !everyone.some(isRunning));
    expect(bench.api.requests).toHaveLength(1);
  });
});

describe.runIf(process.platform === 'linux')('on Linux, a command with no parent left', () => {
  const claude = { claudePath: CLAUDE };

  test('is ended when the agent is killed under it', async () => {
    const bench = await createBench(claude, calling(toolUse('Bash', { command: STUBBORN })));
    bench.options.timeouts = { exitMs: 300 };
    const turn = begin(await bench.start(), 'Run', { allow: true });
    const pids = await commandPids(bench);
    process.kill(bench.pids()[0]!, 'SIGKILL');
    expect(errorOf(await turn.ended).message).toContain('was ended by SIGKILL');
    expect(pids.map(isRunning)).toEqual([false, false]);
  });

  test('is ended with the chat, long after its turn', async () => {
    const command = 'nohup setsid sleep 100 >/dev/null 2>&1 & echo $! > pids';
    const bench = await createBench(claude, calling(toolUse('Bash', { command })));
    const session = await bench.start();
    await ask(session, 'Run', { allow: true });
    const pids = await commandPids(bench, 1);
    expect(pids.map(isRunning)).toEqual([true]);
    await session.close();
    expect(pids.map(isRunning)).toEqual([false]);
  });
});

test("Stop ends a command in the agent's own process group, and not the agent", async () => {
  const bench = await createBench({ claudePath: FAKE_CLAUDE });
  const session = await bench.start();
  const turn = begin(session, '!grouped !hang');
  const pids = await commandPids(bench, 1);
  session.interrupt();
  await turn.ended;
  expect([pids.map(isRunning), session.alive]).toEqual([[false], true]);
});

describe('an agent that ignores SIGTERM', () => {
  test.each(['SIGKILL', 'SIGTERM', 'SIGHUP'] as const)(
    'goes, with its command, when the host gets %s',
    async (signal) => {
      const bench = await createBench({ claudePath: FAKE_CLAUDE });
      bench.options.timeouts = { exitMs: 100 };
      const { host, printed } = await startHost(bench, '!child !deaf');
      await until(() => printed.some(({ type }) => type === 'delta'));
      const everyone = descendants(host.pid!);
      expect(everyone).toHaveLength(3);

      host.kill(signal);
      await until(() => !everyone.some(isRunning));
    },
  );
});

test('a host that closes its session exits by itself, and leaves not even the watchdog', async () => {
  const bench = await createBench({ claudePath: FAKE_CLAUDE });
  const before = descendants(process.pid);
  const session = await bench.start();
  const started = descendants(process.pid).filter((pid) => !before.includes(pid) && isRunning(pid));
  expect(started).toHaveLength(2);
  await session.close();
  expect(started.some(isRunning)).toBe(false);

  const { printed, closed } = await startHost(bench, 'Hello');
  expect(await closed).toEqual([0, null]);
  expect(printed.at(-1)).toEqual({ type: 'end', status: 'complete' });
});
