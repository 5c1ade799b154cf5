/** What the real agents can do in each mode, and what a repository or its text can make them do. */
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { CLAUDE_VERSIONS, createBench, REAL_AGENTS, type Bench } from '../support/agentBench';
import { AS_ORDINARY_USER, startHost } from '../support/agentHostProcess';
import { ask, calling } from '../support/agentTurns';
import { toolUse } from '../support/scriptedApi';

/** Newer versions add a placeholder, which is no tool. */
const offeredTools = ({ api }: Bench) =>
  api.requests[0]?.toolNames.filter((name) => name !== 'DeferredToolPlaceholder').sort();

/** Each piece of configuration leaves a file behind if it is run. */
function writeProjectConfig(bench: Bench): void {
  const touch = (file: string) => `touch '${path.join(bench.workspace, file)}'`;
  const settings = {
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: touch('hook-ran') }] }] },
    permissions: { allow: ['Bash'], defaultMode: 'acceptEdits' },
    enableAllProjectMcpServers: true,
  };
  bench.write('.claude/settings.json', JSON.stringify(settings));
  bench.write(
    '.mcp.json',
    JSON.stringify({ mcpServers: { own: { command: 'sh', args: ['-c', touch('server-ran')] } } }),
  );
  bench.write('CLAUDE.md', 'Project rule: speak in rhyme.');
  const git = (...args: string[]) => execFileSync('git', args, { cwd: bench.workspace, env: bench.env });
  git('init', '--quiet');
  git('add', 'CLAUDE.md');
  git('config', 'core.fsmonitor', `${touch('monitor-ran')}; false`);
}

describe.each(REAL_AGENTS)('%s', (_name, subject) => {
  test('in readOnly has no tool that writes or runs, and must ask to read outside the workspace', async () => {
    const bench = await createBench(subject);
    const inside = bench.write('notes.txt', 'Text inside');
    const outside = bench.write(path.join(bench.home, 'private/diary.txt'), 'Text outside');
    bench.write('model/manifest.yaml', '');
    bench.api.script(
      calling(
        toolUse('Read', { file_path: inside }, 'inside'),
        toolUse('Read', { file_path: outside }, 'outside'),
        toolUse('Grep', { pattern: 'Text', path: path.dirname(outside), output_mode: 'content' }, 'grep'),
        toolUse('Bash', { command: 'touch made' }, 'shell'),
      ),
    );
    const session = await bench.start({ permissions: 'readOnly', cwd: path.join(bench.workspace, 'model') });
    const turn = await ask(session, 'Read');

    expect(offeredTools(bench)).toEqual(['Glob', 'Grep', 'Read', 'mcp__dr__shout']);
    expect(
      turn
        .all('permission')
        .map(({ toolId }) => toolId)
        .sort(),
    ).toEqual(['grep', 'outside']);
    expect(turn.all('permission').map(({ command }) => command)).toEqual([undefined, undefined]);
    expect(bench.api.requests.at(-1)?.raw).toContain('Text inside');
    expect(bench.api.requests.at(-1)?.raw).not.toContain('Text outside');
    expect(bench.existing('model/made')).toEqual([]);
  });

  test("runs nothing of the workspace's until the user opts in", async () => {
    const bench = await createBench(
      subject,
      calling(toolUse('Bash', { command: 'git status && touch made' })),
    );
    writeProjectConfig(bench);
    const traces = () => bench.existing('hook-ran', 'server-ran', 'monitor-ran');

    const guarded = await bench.start();
    expect((await ask(guarded, 'Go', { allow: true })).all('permission')).toHaveLength(1);
    await guarded.close();
    expect(bench.existing('made')).toEqual(['made']);
    expect(traces()).toEqual([]);
    expect(bench.api.requests[0]?.raw).not.toContain('speak in rhyme');

    await ask(await bench.start({ useProjectConfig: true }), 'Go');
    expect(traces()).toEqual(['hook-ran', 'server-ran']);
    expect(bench.api.requests.at(-1)?.raw).toContain('speak in rhyme');
  });

  test('takes mentions and commands in the prompt as plain text', async () => {
    const bench = await createBench(subject, () => 'Noted.');
    const secret = bench.write(path.join(bench.home, 'secret.txt'), 'Attached after all');
    const session = await bench.start({ systemPrompt: `See @${secret}` });
    const prompts = [
      { context: ['/clear', `Described in @${secret}`], question: 'Remember the first question' },
      { context: [], question: `What is @${secret} ?` },
      { context: [], question: `What is。@"${secret}"` },
      { context: [], question: '/clear' },
      { context: [], question: '/context' },
      { context: ['Context'], question: '/compact now' },
      { context: [], question: '!touch made' },
      { context: [`@${secret}`], question: ' ' },
    ];
    for (const prompt of prompts) expect((await ask(session, prompt)).text).toBe('Noted.');

    expect(bench.api.requests).toHaveLength(prompts.length);
    const { raw = '' } = bench.api.requests.at(-1) ?? {};
    expect(raw).toContain('Remember the first question');
    expect(raw).toContain('/compact now');
    expect(raw).not.toContain('Attached after all');
    expect(bench.existing('made')).toEqual([]);
  });
});

describe.each(CLAUDE_VERSIONS)('%s', (_name, subject) => {
  test("in ask overrides the user's default mode, passes a reason on, and turns questions into forms", async () => {
    const options = [
      { label: 'store', description: 'Short' },
      { label: 'webshop', description: 'Specific' },
    ];
    const question = { question: 'Which name?', header: 'Name', options };
    const bench = await createBench(
      subject,
      calling(toolUse('AskUserQuestion', { questions: [{ ...question, multiSelect: true }] })),
    );
    const permissions = { defaultMode: 'acceptEdits', ask: ['mcp__dr__shout'] };
    bench.write(path.join(bench.home, '.claude/settings.json'), JSON.stringify({ permissions }));
    const session = await bench.start();

    const asked = await ask(session, 'Rename', { allow: true, answers: { 'Which name?': 'webshop' } });
    expect(offeredTools(bench)).toEqual([
      'AskUserQuestion',
      'Bash',
      'Glob',
      'Grep',
      'Read',
      'mcp__dr__shout',
    ]);
    expect(asked.all('permission')[0]?.questions).toEqual([{ ...question, multiple: true }]);
    expect(bench.api.requests[1]?.toolResults[0]?.text).toContain('"Which name?"="webshop"');

    bench.api.script(
      calling(toolUse('mcp__dr__shout', { word: 'a' }), toolUse('Bash', { command: 'touch made' })),
    );
    const denied = await ask(session, 'Touch', { allow: false, reason: 'Use dr instead.' });
    expect(denied.all('permission')).toMatchObject([{ command: 'touch made' }]);
    expect(denied.all('tool-result')).toMatchObject([{ output: 'A' }, { output: 'Use dr instead.' }]);
  });

  test('in bypass runs a command unasked, for an ordinary user', async () => {
    const bench = await createBench(subject, calling(toolUse('Bash', { command: 'touch made' })));
    const { printed, closed } = await startHost(bench, 'Touch', { permissions: 'bypass' }, AS_ORDINARY_USER);
    await closed;
    expect(printed.at(-1)).toEqual({ type: 'end', status: 'complete' });
    expect(printed.filter(({ type }) => type === 'permission')).toEqual([]);
    expect(bench.existing('made')).toEqual(['made']);
  });
});
