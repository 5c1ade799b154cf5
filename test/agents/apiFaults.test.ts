/** The real agents against an API that fails. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createBench, REAL_AGENTS } from '../support/agentBench';
import { ask, begin, errorOf } from '../support/agentTurns';
import { CLAUDE, DUMMY_KEY } from '../support/pinnedAgents';
import { httpError, sequence, text, toolUse } from '../support/scriptedApi';

describe.each(REAL_AGENTS)('%s', (_name, subject) => {
  test('fails a 401 at once with the sign-in step, and goes on afterwards', async () => {
    const bench = await createBench(subject, () =>
      httpError(401, 'authentication_error', `Bad key ${DUMMY_KEY}`),
    );
    const session = await bench.start();
    const error = errorOf((await ask(session, 'Hello')).end);
    expect(error.kind).toBe('sign-in');
    expect(error.details.signIn?.[0]?.terminal?.args).toEqual(expect.arrayContaining(['auth', 'login']));
    expect(bench.api.requests.length).toBeLessThanOrEqual(2);
    expect(session.alive).toBe(false);
    expect(error.message + bench.logged.join()).not.toContain(DUMMY_KEY);

    bench.api.script(() => 'Welcome back.');
    expect((await ask(await bench.start({ resume: session.id }), 'Hello')).text).toBe('Welcome back.');
  });

  test('says that it is not signed in', async () => {
    const bench = await createBench(subject);
    delete bench.env.ANTHROPIC_API_KEY;
    const session = await bench.start();
    const turn = await ask(session, 'Hello');
    const { kind, message, details } = errorOf(turn.end);
    expect([kind, session.billing, turn.text, bench.api.requests]).toEqual(['sign-in', undefined, '', []]);
    expect(message).toMatch(/not signed in|needs a sign-in/);
    if (subject.claudePath) {
      expect(details.signIn?.[0]?.terminal).toEqual({ command: subject.claudePath, args: ['auth', 'login'] });
    }
  });

  test('shows each retry with its wait, and can be stopped during one', async () => {
    const bench = await createBench(subject);
    const session = await bench.start();
    const reasons = { 429: 'rate limited (429)', 500: 'API error (500)', 529: 'overloaded (529)' };
    for (const [status, reason] of Object.entries(reasons)) {
      bench.api.script(sequence(httpError(Number(status), 'api_error', 'Later'), 'At last.'));
      const turn = await ask(session, 'Hello');
      expect(turn.all('retry')).toMatchObject([{ attempt: 1, maxAttempts: 10, reason }]);
      expect(turn.all('retry')[0]?.delayMs).toBeGreaterThan(0);
      expect(turn.text).toBe('At last.');
    }

    bench.api.script(() => httpError(429, 'rate_limit_error', 'Later', { 'retry-after': '15' }));
    const waiting = begin(session, 'Hello');
    expect((await waiting.first('retry')).delayMs).toBeGreaterThanOrEqual(15_000);
    session.interrupt();
    expect((await waiting.ended).status).toBe('cancelled');
  });

  test('drops the draft of a stream that is cut or fails', async () => {
    const bench = await createBench(subject);
    const session = await bench.start();
    for (const fault of [{ cutAfterDeltas: 2 }, { errorAfterDeltas: 2, delayMs: 20 }]) {
      bench.api.script(sequence({ blocks: [text('A first try at it')], ...fault }, 'The second try.'));
      const turn = await ask(session, 'Hello');
      expect([turn.end.status, turn.blocks()]).toEqual(['complete', ['The second try.']]);
      expect(turn.all('discard')).toHaveLength(1);
    }
  });

  test('reports a final API failure as an error and not as an answer, and stays usable', async () => {
    const bench = await createBench(subject, () => httpError(500, 'api_error', 'The sky fell'));
    bench.env.CLAUDE_CODE_MAX_RETRIES = '0';
    const session = await bench.start();
    const turn = await ask(session, 'Hello');
    expect(errorOf(turn.end)).toMatchObject({
      kind: 'failed',
      message: expect.stringContaining('The sky fell'),
    });
    expect(turn.text).toBe('');
    bench.api.script(() => 'Mended.');
    expect((await ask(session, 'Hello')).text).toBe('Mended.');
  });
});

test('a finished block stays when Claude Code goes on from it after a cut', async () => {
  const cut = { blocks: [text('Let me look.'), toolUse('mcp__dr__shout', { word: 'a' })], cutAfterDeltas: 4 };
  const bench = await createBench({ claudePath: CLAUDE }, sequence(cut, 'Next.'));
  expect((await ask(await bench.start(), 'Hello')).blocks()).toEqual(['Let me look.', 'Next.']);
});

test.each(REAL_AGENTS)('%s goes on in the same block after the token limit', async (_name, subject) => {
  const cut = (part: string) => ({ blocks: [text(part)], stopReason: 'max_tokens' });
  const broken = { blocks: [text('a lost draft')], cutAfterDeltas: 2 };
  const bench = await createBench(
    subject,
    sequence(cut('See `api.oper'), cut('ation.li'), broken, 'st-bikes`.'),
  );
  const turn = await ask(await bench.start(), 'Hello');
  expect([turn.end.status, turn.blocks()]).toEqual(['complete', ['See `api.operation.list-bikes`.']]);
});

test('a 403 from Bedrock keeps its cause, and offers no sign-in', async () => {
  const bedrock = createServer((_request, response) => {
    const body = JSON.stringify({ message: 'User is not authorized to perform bedrock:InvokeModel' });
    response.writeHead(403, { 'content-type': 'application/json' }).end(body);
  });
  await once(bedrock.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void bedrock.close());
  const bench = await createBench({ claudePath: CLAUDE });
  Object.assign(bench.env, {
    CLAUDE_CODE_USE_BEDROCK: '1',
    CLAUDE_CODE_SKIP_BEDROCK_AUTH: '1',
    CLAUDE_CODE_MAX_RETRIES: '0',
    ANTHROPIC_BEDROCK_BASE_URL: `http://127.0.0.1:${(bedrock.address() as AddressInfo).port}`,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'dummy-id-for-tests',
    AWS_SECRET_ACCESS_KEY: DUMMY_KEY,
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  const error = errorOf((await ask(await bench.start(), 'Hello')).end);
  expect(error.kind).toBe('failed');
  expect(error.message).toMatch(/not authorized to perform bedrock:InvokeModel.*Amazon Bedrock credentials/s);
});
