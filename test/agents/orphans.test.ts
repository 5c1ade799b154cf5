/** Nothing that an agent starts outlives Stop, the chat or the host. */
import { spawnSync } from 'node:child_process';
import { uptime } from 'node:os';
import { describe, expect, test } from 'vitest';
import { listFromPs } from '../../src/agents/process/processTable';
import { createBench, REAL_AGENTS } from '../support/agentBench';
import { startHost } from '../support/agentHostProcess';
import { ask, begin, calling, isRunning, until } from '../support/agentTurns';
import { FAKE_CLAUDE } from '../support/fakeClaude';
import { toolUse } from '../support/scriptedApi';
import { commandPids, STUBBORN } from './stubbornCommands';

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
    expect(pids.filter(isRunning)).toEqual(pids);

    session.interrupt();
    expect((await turn.ended).status).toBe('cancelled');
    expect(pids.filter(isRunning)).toEqual([]);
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

test("Stop ends a command in the agent's own process group, and not the agent", async () => {
  const bench = await createBench({ claudePath: FAKE_CLAUDE });
  const session = await bench.start();
  const turn = begin(session, '!grouped !hang');
  const pids = await commandPids(bench, 1);
  session.interrupt();
  await turn.ended;
  expect(pids.filter(isRunning)).toEqual([]);
  expect(session).toHaveProperty('alive', true);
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
  expect(started.filter(isRunning)).toEqual([]);

  const { printed, closed } = await startHost(bench, 'Hello');
  expect(await closed).toEqual([0, null]);
  expect(printed.at(-1)).toEqual({ type: 'end', status: 'complete' });
});

test('the listing from ps has this process, with its parent and its start', async () => {
  const own = (await listFromPs()).find(({ pid }) => pid === process.pid);
  expect(own?.parent).toBe(process.ppid);
  expect(own?.started).toBeCloseTo(uptime() - process.uptime(), -1);
});

test('a watchdog that cannot start is reported', async () => {
  const bench = await createBench({ claudePath: FAKE_CLAUDE });
  bench.options.watchdogScript = `${bench.home}/missing.js`;
  await bench.start();
  await expect
    .poll(() => bench.logged.join('\n'), { timeout: 20_000 })
    .toContain('The agent has no watchdog');
});
