/** What Gemini, Codex, Copilot and OpenCode are known to do, played by the fake agent. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createBench, TOOLBOX } from '../support/agentBench';
import { ask } from '../support/agentTurns';
import { fakeAcpAgent } from '../support/fakeAcpAgent';

async function fake(traits: string[] = [], lateTextMs = 10) {
  const bench = await createBench({ acpAgents: { Fake: fakeAcpAgent(...traits) } });
  bench.options.timeouts = { lateTextMs };
  return bench;
}

const steps = (...list: object[]) => JSON.stringify(list);
const say = (text: string) => ({
  update: { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } },
});

test('text that arrives just after the response is part of the answer', async () => {
  const session = await (await fake([], 1000)).start();
  const turn = await ask(session, steps(say('Removing it is '), { late: 'NOT safe.', ms: 50 }));
  expect(turn.blocks()).toEqual(['Removing it is NOT safe.']);
});

test('text that arrives much later is reported with the next turn', async () => {
  const session = await (await fake()).start();
  await ask(session, steps(say('Removing it is '), { late: 'NOT safe.', ms: 700 }));
  await sleep(1500);
  const next = await ask(session, 'Sure?');
  expect(next.all('notice')).toMatchObject([
    { text: expect.stringMatching(/after its last turn had ended: NOT safe\./) },
  ]);
  expect(next.text).toBe('You said: Sure?');
});

test.each([
  [[], /did not start DrBot's MCP server.*select another agent/],
  [['gemini'], /did not start DrBot's MCP server.*folder that it does not trust/],
])(
  'an agent %j that never starts the MCP server is reported once, with the remedy',
  async (traits, warning) => {
    const session = await (
      await fake(traits)
    ).start({ toolbox: { ...TOOLBOX, connectedFileVariable: 'CONNECTED' } });
    expect((await ask(session, 'One')).all('notice')).toMatchObject([
      { text: expect.stringMatching(warning), isWarning: true },
    ]);
    expect((await ask(session, 'Two')).all('notice')).toEqual([]);
  },
);

test('Gemini starts anew if it will not load, gives its command as a title, and counts cached tokens once', async () => {
  const session = await (await fake(['gemini', 'load'])).start({ resume: 'earlier' });
  expect(session).toHaveProperty('resumed', false);
  const usage = {
    inputTokens: 100,
    cachedReadTokens: 60,
    outputTokens: 5,
    thoughtTokens: 7,
    totalTokens: 112,
  };
  const turn = await ask(
    session,
    steps(
      { permission: { toolCallId: 'call', kind: 'execute', title: 'rm -r build' } },
      { result: { stopReason: 'end_turn', usage } },
    ),
  );
  expect(turn.all('permission')).toMatchObject([{ command: 'rm -r build' }]);
  expect(turn.end.usage).toEqual({ input: 100, output: 5 });
});

test("Codex's output is gathered from its pieces, and a denial that ends its turn is explained", async () => {
  const session = await (await fake()).start();
  const call = (fields: object) => ({
    update: { sessionUpdate: 'tool_call_update', toolCallId: 'run', ...fields },
  });
  const piece = (data: string) => call({ _meta: { terminal_output_delta: { terminal_id: 'run', data } } });
  const turn = await ask(
    session,
    steps(
      call({ kind: 'execute', rawInput: { command: 'ls' } }),
      piece('one\n'),
      piece('two\n'),
      call({ status: 'completed', rawOutput: { exit_code: 0 } }),
      { permission: { toolCallId: 'edit', kind: 'edit', title: 'Edit' }, kinds: ['allow_once'] },
      { stop: 'cancelled' },
    ),
  );
  expect(turn.all('tool-result')).toMatchObject([
    { id: 'run', output: 'one\ntwo\n' },
    { id: 'edit', outcome: 'denied' },
  ]);
  expect(turn.all('notice')[0]?.text).toBe(
    'Fake ends its turn when this is denied. Send a message to go on.',
  );
});
