// `drbot ask` and `drbot chat`, as built, with the real agents.
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { until } from '../../support/agentTurns';
import { drbot } from '../../support/drbotProcess';
import { CLAUDE_ACP, node22 } from '../../support/pinnedAgents';
import { sequence, text, toolUse } from '../../support/scriptedApi';
import { processesIn, VALVE, world } from './setUp';

const lookUp = () =>
  sequence([toolUse('mcp__dr__find', { id: VALVE })], `It is ${VALVE}, \x1b[2Jnot ${VALVE}s.`);

test.each([
  ['Claude Code', () => []],
  ['an ACP agent', () => ['--acp', `"${node22()}" "${CLAUDE_ACP}"`]],
])('ask prints the answer on stdout, and tools and the tally on stderr, with %s', async (_, flags) => {
  const { home, root, api } = await world(lookUp());
  const { code, stdout, stderr } = await drbot(home, [
    'ask',
    'Which?',
    '--element',
    'Shed Server',
    '-C',
    root,
    ...flags(),
  ]).ended;
  expect([code, stdout]).toEqual([0, `It is ${VALVE}, not ${VALVE}s.\n`]);
  expect(stderr).toContain(
    `→ find ${VALVE}\n1 reference found in the model, 1 not\n  Not found: ${VALVE}s (nearest: ${VALVE})`,
  );
  expect(api.requests[0]?.userTexts.join()).toContain('technology.node.shed-server');
  expect(api.requests[1]?.toolResults[0]?.text).toContain('solenoid');
});

test('a 300 kB question on stdin arrives whole, and with no terminal an approval is denied', async () => {
  const { home, root, api } = await world(sequence([toolUse('Bash', { command: 'touch made' })], 'Denied.'));
  const question = 'Größe? '.repeat(34_000).trim();
  const { code } = await drbot(home, ['ask', '-', '-C', root], { input: question }).ended;
  expect(code).toBe(0);
  expect(api.requests[0]?.userText).toBe(question);
  expect(readdirSync(root)).not.toContain('made');
  expect(api.requests[1]?.toolResults[0]?.text).toContain('no terminal');
});

test('with no agent, --json ends with error -32001, and plain output has search results', async () => {
  const { home, root } = await world();
  const run = (...flags: string[]) =>
    drbot(home, ['ask', 'solenoid', '-C', root, ...flags], { env: { DRBOT_CLAUDE_PATH: '' } }).ended;
  const [json, plain] = [await run('--json'), await run()];
  expect(JSON.parse(json.stdout.trim().split('\n').at(-1)!)).toMatchObject({
    jsonrpc: '2.0',
    error: { code: -32001 },
  });
  expect(plain).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^Search results, not an answer.*valve-controller/s),
    stderr: expect.stringContaining('npm install'),
  });
  expect((await drbot(home, ['ask', '', '-C', root]).ended).code).toBe(2);
});

test.each(['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL'] as const)(
  'after %s in mid-answer no agent is left',
  async (signal) => {
    const { home, root, api } = await world(() => ({ blocks: [text('Never ending')], holdAfterDeltas: 1 }));
    const { child, ended, seen } = drbot(home, ['ask', 'Go', '--json', '-C', root]);
    await until(() => seen.stdout.includes('Never'));
    child.kill(signal);
    expect((await ended).code).not.toBe(0);
    await until(() => processesIn(home.home).length === 0);
    await expect.poll(() => api.requests).toMatchObject([{ aborted: true }]);
  },
);

test('chat takes queries and questions from a pipe, and remembers', async () => {
  const { home, root, api } = await world(sequence('First.', 'Second.'));
  const { code, stdout } = await drbot(home, ['chat', '-C', root], {
    input: '/find Shed Server\nOne\r\nTwo\nquit\nThree\n',
  }).ended;
  expect(code).toBe(0);
  expect(stdout).toMatch(/technology\.node\.shed-server.*\nFirst\.\nSecond\.\n$/s);
  expect(api.requests.map(({ userText }) => userText)).toEqual(['One', 'Two']);
  expect(api.requests[1]?.raw).toMatch(/The user ran \/find Shed Server.*First\./);
});

test('ask names the sign-in that is billed, keeps words apart, and exits 1 with no answer', async () => {
  const { home, root, api } = await world(() => 'One\u2028two.');
  expect(await drbot(home, ['ask', 'Which?', '-C', root]).ended).toMatchObject({
    stdout: 'One two.\n',
    stderr: expect.stringContaining('Billed to: API key'),
  });
  api.script(() => ({ blocks: [] }));
  expect(await drbot(home, ['ask', 'Which?', '-C', root]).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('without an answer'),
  });
});

test('chat forgets at /clear, sends no line that does not decode, and exits 1 though a later line succeeds', async () => {
  const { home, root, api } = await world(() => 'Noted.');
  const input = Buffer.from(
    'Quince\n/clear\ncafé\n/help me find marigolds\n/api/orders returns what?\n',
    'latin1',
  );
  const { code, stderr } = await drbot(home, ['chat', '-C', root], { input }).ended;
  expect(code).toBe(1);
  expect(stderr).toMatch(/new chat.*not valid UTF-8.*\/help takes nothing after it/s);
  expect(api.requests).toHaveLength(2);
  expect(api.requests[1]?.userTexts.join()).toContain('/api/orders returns what?');
  expect(api.requests[1]?.raw).not.toContain('Quince');
  expect(await drbot(home, ['ask', '-', '-C', root], { input }).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('not valid UTF-8'),
  });
});
