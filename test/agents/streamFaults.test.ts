/** Output and silences that the real Claude Code will not produce on demand. */
import { EventEmitter, once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Timeouts } from '../../src/agents/agentHost';
import { createBench } from '../support/agentBench';
import { ask, begin, errorOf, isRunning, refusal, until } from '../support/agentTurns';
import { FAKE_CLAUDE } from '../support/fakeClaude';
import { DUMMY_KEY } from '../support/pinnedAgents';

async function fake(timeouts: Partial<Timeouts> = {}, launch?: string) {
  const bench = await createBench({ claudePath: FAKE_CLAUDE });
  bench.options.timeouts = timeouts;
  if (launch) bench.env.FAKE_CLAUDE_LAUNCH = launch;
  return bench;
}

describe('a troubled stream', () => {
  test.each(['!split naïve 日本語 🙂', '!crlf', '!garbage', '!split !crlf !garbage é', '!retry', '!flood'])(
    'still gives the whole answer, and the next: %s',
    async (question) => {
      const session = await (await fake()).start();
      const turn = await ask(session, question);
      expect([turn.end.status, turn.blocks()]).toEqual(['complete', [`Answer 1 to: ${question}`]]);
      expect((await ask(session, 'next')).text).toBe('Answer 2 to: next');
    },
  );

  test('starts behind a banner and escape codes, which go to the log', async () => {
    const bench = await fake({}, 'banner');
    expect((await ask(await bench.start(), 'hi')).text).toBe('Answer 1 to: hi');
    expect(bench.logged).toContain('Claude Code: Last login: Monday');
    expect(bench.logged.join()).not.toContain('\x1b');
  });

  test('carries a line of 10 MB', async () => {
    const turn = await ask(await (await fake()).start(), '!huge');
    expect(turn.all('tool-result')[0]?.output === 'é'.repeat(5 * 1024 * 1024)).toBe(true);
  });

  test('takes a last line with no newline', async () => {
    const session = await (await fake()).start();
    expect((await ask(session, '!nonewline')).end.status).toBe('complete');
    await until(() => !session.alive);
  });

  test('takes a last line with no newline from a process that stays', async () => {
    const session = await (await fake({ exitMs: 100 })).start();
    expect((await ask(session, '!nonewline !linger')).end.status).toBe('complete');
    expect(session).toHaveProperty('alive', true);
  });

  test('logs unknown events, and only the start of a flood', async () => {
    const bench = await fake();
    const session = await bench.start();
    await ask(session, '!garbage');
    expect(bench.logged.join('\n')).toMatch(/unknown line.*from_the_future/);
    await ask(session, '!flood');
    await session.close();
    expect(bench.logged.length).toBeLessThan(250);
  });

  test.each([
    ['!die', /exited with code 3\. Send your message again.*out of cheese/s, 3],
    ['!halfline', /exited with code 3.*\{"type":"assistant","message":\{"con/s, 3],
    ['!garbage !die', /Welcome to the machine/, 3],
    ['!endless', /longer than the limit of 64 MiB/, undefined],
    ['!mute', /closed its output/, undefined],
  ])('%s fails with its cause, keeps the partial answer, and resumes', async (question, cause, exitCode) => {
    const bench = await fake(exitCode ? {} : { exitMs: 200 });
    const session = await bench.start();
    const turn = await ask(session, question);
    expect(errorOf(turn.end).message).toMatch(cause);
    expect(errorOf(turn.end).details.exitCode).toBe(exitCode);
    expect([turn.text, turn.events.at(-1)?.type]).toEqual(['Answer 1 ', 'block-end']);
    expect(session).toHaveProperty('alive', false);
    expect((await ask(await bench.start({ resume: session.id }), 'on')).text).toBe('Answer 2 to: on');
  });

  test('takes a failure reported as "success" for a failure, and shows the text that was not JSON', async () => {
    const session = await (await fake()).start();
    const turn = await ask(session, '!garbage !fail');
    expect(errorOf(turn.end).message).toMatch(/API Error: 500 Broken\. Check.*Welcome to the machine/s);
    expect(turn.text).toBe('Answer 1 ');
    expect(session).toHaveProperty('alive', true);
    expect(errorOf((await ask(session, '!fail')).end).message).not.toContain('Welcome');
  });

  test('keeps the key out of the log and the error', async () => {
    const bench = await fake();
    const { message } = errorOf((await ask(await bench.start(), '!leak !die')).end);
    for (const text of [message, bench.logged.join('\n')]) {
      expect(text).toContain('using [redacted]');
      expect(text).not.toContain(DUMMY_KEY);
    }
  });
});

describe('a launch that goes wrong', () => {
  test.each([
    ['silent', /did not answer "initialize" within 0.3 s\. Check/],
    ['old', /too old: it refused --include-partial-messages.*claude update/],
    ['crash', /exited with code 7.*libfoo/s],
    ['refuse', /refused "initialize": Not today/],
  ])('%s names the cause and leaves no process', async (launch, cause) => {
    const bench = await fake(launch === 'silent' ? { requestMs: 300 } : {}, launch);
    expect((await refusal(bench.start())).message).toMatch(cause);
    expect(bench.pids()).not.toEqual([]);
    expect(bench.pids().filter(isRunning)).toEqual([]);
  });

  test('can be abandoned, before or during the wait', async () => {
    const bench = await fake({ requestMs: 120_000 }, 'silent');
    const controller = new AbortController();
    const attempt = refusal(bench.start({ signal: controller.signal }));
    await until(() => bench.pids().length > 0);
    controller.abort();
    expect((await attempt).message).toContain('was stopped');
    expect((await refusal(bench.start({ signal: controller.signal }))).message).toContain('was stopped');
    expect(bench.pids()).not.toEqual([]);
    expect(bench.pids().filter(isRunning)).toEqual([]);
  });
});

describe('an agent that hangs', () => {
  test('is left to wait for an approval, and then to be silent, for as long as it likes', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const session = await (await fake()).start();
    const seen = new EventEmitter();
    const ended = session.send({ context: [], question: '!permission !hang' }, (event) =>
      seen.emit(event.type, event),
    );

    const [{ requestId }] = (await once(seen, 'permission')) as [{ requestId: string }];
    vi.advanceTimersByTime(3_600_000);
    session.answer(requestId, { allow: true });
    await once(seen, 'delta');
    vi.advanceTimersByTime(3_600_000);
    session.interrupt();
    expect((await ended).status).toBe('cancelled');
    expect(session).toHaveProperty('alive', true);
    vi.useRealTimers();
  });

  test('is ended by Stop when it ignores both the interrupt and SIGTERM', async () => {
    const bench = await fake({ stopMs: 100, exitMs: 100 });
    const session = await bench.start();
    const turn = begin(session, '!deaf');
    await until(() => turn.text === 'Answer 1 ');
    session.interrupt();
    expect([(await turn.ended).status, turn.text]).toEqual(['cancelled', 'Answer 1 ']);
    expect(session).toHaveProperty('alive', false);
    expect(bench.pids()).not.toEqual([]);
    expect(bench.pids().filter(isRunning)).toEqual([]);
  });

  test('ends its turn at the result, and is closed though it will not exit', async () => {
    const bench = await fake({ exitMs: 100 });
    const session = await bench.start();
    expect((await ask(session, '!linger')).end.status).toBe('complete');
    await session.close();
    expect(bench.pids()).not.toEqual([]);
    expect(bench.pids().filter(isRunning)).toEqual([]);
  });
});

describe('an agent out of step', () => {
  test('has its unannounced tool call announced before the request', async () => {
    const turn = await ask(await (await fake()).start(), '!unannounced', { allow: true });
    expect(turn.events.slice(0, 3)).toMatchObject([
      { type: 'tool', command: 'touch made' },
      { type: 'permission', command: 'touch made' },
      { type: 'tool-result', output: 'allow' },
    ]);
  });

  test('may withdraw a request', async () => {
    const turn = begin(await (await fake()).start(), '!withdraw');
    expect((await turn.ended).status).toBe('complete');
    expect(turn.all('permission-withdrawn')).toMatchObject([
      { requestId: turn.all('permission')[0]?.requestId },
    ]);
  });

  test('gets an error for a request that is not served', async () => {
    const turn = await ask(await (await fake()).start(), '!request');
    expect(turn.all('tool-result')).toMatchObject([{ output: 'error' }]);
  });

  test('is not heard after its turn, and is denied what it asks then', async () => {
    const bench = await fake();
    const turn = await ask(await bench.start(), '!late', { allow: true });
    await until(() => bench.logged.includes('Claude Code: late request: deny'));
    expect([turn.blocks(), turn.all('permission')]).toEqual([['Answer 1 to: !late'], []]);
  });
});

describe('a caller out of step', () => {
  test('is refused a second turn, and neither that nor a listener that throws harms the first', async () => {
    const session = await (await fake()).start();
    session.interrupt();
    const first = session.send({ context: [], question: '!slow !tool' }, () => {
      throw new Error('Broken listener');
    });
    expect(errorOf((await ask(session, 'second')).end).message).toContain('still answering');
    expect((await first).status).toBe('complete');
  });

  test('is told when a model is refused', async () => {
    const session = await (await fake()).start();
    expect((await refusal(session.setModel('missing'))).message).toMatch(/Not today\. Choose another model/);
  });
});
