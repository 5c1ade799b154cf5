/** What the chat may rely on from every `Agent`, held against the real programs. */
import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { createBench, REAL_AGENTS } from '../support/agentBench';
import { ask, begin, calling, isRunning, until } from '../support/agentTurns';
import { sequence, text, thinking, toolUse } from '../support/scriptedApi';

describe.each(REAL_AGENTS)('%s', (_name, subject) => {
  test('streams thinking and text as they arrive, and remembers the turn', async () => {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    const blocks = [thinking(['Hmm.']), text('Three layers, naïvely 🙂')];
    const bench = await createBench(
      subject,
      sequence({ blocks, holdAfterDeltas: 4, until: released }, 'Yes.'),
    );
    const session = await bench.start();

    const turn = begin(session, { context: ['The model is a shop.'], question: 'How many layers?' });
    await until(() => turn.text === 'Three layers, ');
    release();

    expect(await turn.ended).toEqual({ status: 'complete', usage: { input: 10, output: 6 } });
    expect(turn.blocks()).toEqual(['Three layers, naïvely 🙂']);
    expect(turn.blocks('thinking')).toEqual(['Hmm.']);
    expect(turn.all('block-end')).toHaveLength(2);
    const [request] = bench.api.requests;
    expect(request?.system).toContain('You are DrBot under test.');
    expect(request?.userTexts.at(-2)).toContain('The model is a shop.');
    expect(request?.userText).toBe('How many layers?');

    expect((await ask(session, 'Sure?')).text).toBe('Yes.');
    expect(bench.api.requests[1]?.raw).toContain('Three layers, naïvely');
    expect(bench.pids()).toHaveLength(1);
  });

  test("calls the host's tool without asking, and reports its real result or failure", async () => {
    const calls = [
      toolUse('mcp__dr__shout', { word: 'hi' }, 'good'),
      toolUse('mcp__dr__shout', { word: '' }, 'bad'),
    ];
    const bench = await createBench(subject, calling(text('Looking.'), ...calls));
    const turn = await ask(await bench.start(), 'Shout');

    expect(turn.all('permission')).toEqual([]);
    expect(turn.all('tool').findLast(({ id }) => id === 'good')).toEqual({
      type: 'tool',
      id: 'good',
      name: 'mcp__dr__shout',
      hostTool: 'shout',
      input: { word: 'hi' },
    });
    const results = Object.fromEntries(turn.all('tool-result').map((result) => [result.id, result]));
    expect(results).toMatchObject({
      good: { output: 'HI', isError: false },
      bad: { output: 'No word was given.', isError: true },
    });
    expect(turn.blocks()).toEqual(['Looking.', 'Done.']);
    expect(bench.api.requests[0]?.toolNames).toContain('mcp__dr__shout');
    expect(bench.api.requests[1]?.toolResults.find(({ id }) => id === 'good')?.text).toContain('HI');
  });

  test('runs a command once it is allowed, and not when it is denied', async () => {
    const command = 'touch allowed && echo made';
    const bench = await createBench(subject, calling(toolUse('Bash', { command }, 'first')));
    const session = await bench.start();
    const made = (file: string) => existsSync(path.join(bench.workspace, file));

    const turn = begin(session, 'Make it');
    const request = await turn.first('permission');
    expect(request).toMatchObject({ name: 'Bash', command, toolId: 'first' });
    expect(made('allowed')).toBe(false);
    session.answer(request.requestId, { allow: true });
    session.answer(request.requestId, { allow: false });
    expect((await turn.ended).status).toBe('complete');
    expect(turn.all('tool-result')).toMatchObject([{ id: 'first', output: 'made', isError: false }]);
    expect(made('allowed')).toBe(true);

    bench.api.script(calling(toolUse('Bash', { command: 'touch denied' })));
    const denied = await ask(session, 'Again', { allow: false, reason: 'Not that file.' });
    expect(denied.end.status).toBe('complete');
    expect(denied.all('tool-result')).toMatchObject([{ isError: true }]);
    expect(bench.existing('denied', '.claude')).toEqual([]);
  });

  test('stops mid-answer, at an approval and at once, and goes on in the same process', async () => {
    const bench = await createBench(subject, () => ({ blocks: [text('one two three')], holdAfterDeltas: 2 }));
    bench.options.timeouts = { stopMs: 30_000 };
    const session = await bench.start();

    const talking = begin(session, 'Count');
    await until(() => talking.text === 'one two ');
    session.interrupt();
    expect((await talking.ended).status).toBe('cancelled');
    expect(talking.blocks()).toEqual(['one two ']);
    await until(() => bench.api.requests[0]?.aborted);

    bench.api.script(calling(toolUse('Bash', { command: 'touch late' })));
    const waiting = begin(session, 'Touch');
    const { requestId } = await waiting.first('permission');
    session.interrupt();
    session.answer(requestId, { allow: true });
    expect((await waiting.ended).status).toBe('cancelled');
    expect(waiting.all('permission-withdrawn')).toEqual([{ type: 'permission-withdrawn', requestId }]);

    bench.api.script(() => ({ blocks: [text('never')], holdAfterDeltas: 0 }));
    const early = begin(session, 'Never mind');
    session.interrupt();
    expect((await early.ended).status).toBe('cancelled');

    bench.api.script(() => 'Still here.');
    const after = await ask(session, 'Hello?');
    expect([after.end.status, after.text]).toEqual(['complete', 'Still here.']);
    expect(existsSync(path.join(bench.workspace, 'late'))).toBe(false);
  });

  test('resumes with its memory and a fresh prompt, and shows nothing twice', async () => {
    const bench = await createBench(subject, sequence('It is teal.', 'Teal, as I said.'));
    const first = await bench.start();
    await ask(first, { context: ['Context for the agent only.'], question: 'Which colour?' });
    await first.close();

    const second = await bench.start({ resume: first.id, systemPrompt: 'A fresh prompt.' });
    expect(first).toHaveProperty('resumed', false);
    expect(second).toMatchObject({ resumed: true, id: first.id });
    const retold = [
      { role: 'user', text: 'Which colour?' },
      { role: 'assistant', text: 'It is teal.' },
    ];
    expect(second.replay).toEqual(subject.acpAgents ? retold : []);
    expect((await ask(second, 'Again?')).blocks()).toEqual(['Teal, as I said.']);
    const request = bench.api.requests[1];
    expect(request?.raw).toContain('It is teal.');
    expect(request?.system).toContain('A fresh prompt.');
    expect(request?.system).not.toContain('under test');
  });

  test('starts anew when the session is lost, and offers its models', async () => {
    const bench = await createBench(subject);
    const lost = '7a1d7c0e-5b1f-4c57-9d53-0c2f6f3b8a11';
    const session = await bench.start({ resume: lost, model: 'haiku' });
    expect(session.resumed).toBe(false);
    expect(session.id).not.toBe(lost);
    expect(session.models).toContainEqual(expect.objectContaining({ id: 'haiku' }));

    await ask(session, 'One');
    await session.setModel('default');
    await ask(session, 'Two');
    expect(bench.api.requests.map(({ body }) => body.model)).toEqual([
      expect.stringContaining('haiku'),
      expect.not.stringContaining('haiku'),
    ]);
    expect(session.billing).toMatch(/API key/);
  });

  test('closes mid-turn, ending the turn and the process', async () => {
    const bench = await createBench(subject, () => ({ blocks: [text('one two')], holdAfterDeltas: 1 }));
    const session = await bench.start();
    const turn = begin(session, 'Count');
    await turn.first('delta');

    await Promise.all([session.close(), session.close()]);
    expect((await turn.ended).status).toBe('cancelled');
    expect(session.alive).toBe(false);
    expect(bench.pids().filter(isRunning)).toEqual([]);
    expect((await ask(session, 'Anyone?')).end.status).toBe('error');
  });
});
