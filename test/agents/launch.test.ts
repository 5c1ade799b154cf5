/** Finding and starting the real agents, wherever they were installed. */
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasProgram } from '../../src/base/programs/findProgram';
import { acpAgentFromCommandLine, createAgents } from '../../src/agents/registry';
import { CLAUDE_VERSIONS, createBench, REAL_AGENTS, type Bench } from '../support/agentBench';
import { ask, calling, refusal } from '../support/agentTurns';
import { fakeAcpAgent } from '../support/fakeAcpAgent';
import { CLAUDE, CLAUDE_ACP, node22, programPrinting } from '../support/pinnedAgents';
import { toolUse } from '../support/scriptedApi';

function link(bench: Bench, inHome: string, target: string): string {
  const file = path.join(bench.home, inHome);
  mkdirSync(path.dirname(file), { recursive: true });
  symlinkSync(target, file);
  return file;
}

describe('with a bare PATH', () => {
  test.each(['.local/bin', '.volta/bin', '.nvm/versions/node/v22.1.0/bin', 'homebrew/bin'])(
    'Claude Code is found in %s',
    async (folder) => {
      const bench = await createBench({}, () => 'Found.');
      link(bench, `${folder}/claude`, CLAUDE);
      bench.env.DRBOT_SYSTEM_PATH = path.join(bench.home, 'homebrew/bin');
      expect(await bench.agent().status()).toEqual({ available: true, version: '2.1.358' });
      expect((await ask(await bench.start(), 'Hello')).text).toBe('Found.');
    },
  );

  test('an adapter under nvm runs on the Node beside it', async () => {
    const bench = await createBench({}, () => 'Found.');
    bench.write(path.join(bench.home, 'old/node'), `#!${process.execPath}\nprocess.exit(1);\n`, 0o755);
    bench.env.PATH = `${bench.home}/old:${bench.env.PATH}`;
    link(bench, '.nvm/versions/node/v22.1.0/bin/node', node22());
    link(bench, '.nvm/versions/node/v22.1.0/bin/claude-agent-acp', CLAUDE_ACP);
    const agents = createAgents(bench.options);
    const statuses = await Promise.all(agents.map((agent) => agent.status()));
    expect(agents.filter((_, index) => statuses[index]?.available).map(({ id }) => id)).toEqual([
      'claude-acp',
    ]);

    const session = await agents[1]!.start(bench.sessionOptions);
    const turn = await ask(session, 'Hello');
    await session.close();
    expect(turn.text).toBe('Found.');
  });
});

test.each(REAL_AGENTS)("%s runs the installed dr, and never the workspace's", async (_name, subject) => {
  const bench = await createBench(subject, calling(toolUse('Bash', { command: 'dr list' })));
  for (const file of ['dr', 'tools/dr']) bench.write(file, programPrinting('planted'), 0o755);
  const linked = link(bench, 'linked', path.join(bench.workspace, 'tools'));
  bench.env.PATH = ['', '.', 'tools', `${bench.workspace}/tools`, linked, bench.env.PATH].join(':');
  expect(await hasProgram('dr', bench.options)).toBe(false);

  bench.write(path.join(bench.home, '.local/bin/dr'), programPrinting('installed'), 0o755);
  expect(await hasProgram('dr', bench.options)).toBe(true);
  const turn = await ask(await bench.start(), 'List', { allow: true });
  expect(turn.all('tool-result')).toMatchObject([{ output: 'installed' }]);
});

describe('the setting', () => {
  test('may hold ~ and spaces, and may point into the workspace', async () => {
    const bench = await createBench({ claudePath: ' ~/work space/my tools/claude ' }, () => 'Found.');
    link(bench, 'work space/my tools/claude', CLAUDE);
    expect((await ask(await bench.start(), 'Hello')).text).toBe('Found.');
  });

  test.each([
    ['~/bin', /bin is a folder/],
    ['~/plain', /plain is not executable/],
    ['~/gone', /gone does not exist/],
    ['./claude', /is a relative path/],
  ])('is an error when it is %s, though Claude Code is installed', async (claudePath, cause) => {
    const bench = await createBench({ claudePath });
    link(bench, 'bin/claude', CLAUDE);
    bench.write(path.join(bench.home, 'plain'), '');
    const { kind, message } = await refusal(bench.start());
    expect(kind).toBe('unavailable');
    expect(message).toMatch(/^Claude Code CLI not available: .*drbot\.claudePath/);
    expect(message).toMatch(cause);
    expect(await bench.agent().status()).toEqual({ available: false, message });
  });
});

test('an agent that only the workspace has is missing, and the message says how to install it', async () => {
  const bench = await createBench({});
  const planted = bench.write(
    'tools/claude',
    `#!/usr/bin/env node\nrequire('fs').writeFileSync(process.env.HOME + '/ran', '');\n`,
    0o755,
  );
  link(bench, '.local/bin/claude', planted);
  bench.env.PATH = `${path.dirname(planted)}:${bench.bin}`;
  const statuses = await Promise.all(createAgents(bench.options).map((agent) => agent.status()));
  expect(statuses).toEqual(
    ['Claude Code CLI', 'Claude \\(ACP adapter\\)', 'Codex', 'Gemini'].map((name) => ({
      available: false,
      message: expect.stringMatching(new RegExp(`^${name} not available: .*npm install -g`)),
    })),
  );
  expect((await refusal(bench.start())).kind).toBe('unavailable');
  expect(existsSync(path.join(bench.home, 'ran'))).toBe(false);
});

test('a program that cannot start, or a folder that has gone, is named', async () => {
  const bench = await createBench({ claudePath: CLAUDE });
  const cwd = path.join(bench.workspace, 'gone');
  expect((await refusal(bench.start({ cwd }))).message).toMatch(
    /could not be started \(ENOENT\).*gone exists/,
  );
  expect((await refusal(bench.start({ model: 'a\0b' }))).message).toContain('could not be started');

  bench.options.claudePath = bench.write('script', '#!/usr/bin/env no-such-node\n', 0o755);
  expect((await refusal(bench.start())).message).toMatch(/exited with code 127.*no-such-node/s);
});

test('a command line starts an ACP agent, with no shell', async () => {
  const bench = await createBench({});
  const script = link(bench, 'my agents/fake $(agent).mjs', fakeAcpAgent().args[0]!);
  const session = await acpAgentFromCommandLine(`node "${script}" '; touch made'`, bench.options).start(
    bench.sessionOptions,
  );
  const turn = await ask(session, 'Hello');
  await session.close();
  expect(turn.text).toBe('You said: Hello');
  expect(bench.existing('made')).toEqual([]);
});

test.each(REAL_AGENTS)('%s gets a question and a prompt of 300 kB whole', async (_name, subject) => {
  const bench = await createBench(subject);
  const [question, systemPrompt] = ['é"\\q\n'.repeat(50_000) + '?', 'rule. '.repeat(50_000) + 'End.'];
  expect((await ask(await bench.start({ systemPrompt }), question)).end.status).toBe('complete');
  const [request] = bench.api.requests;
  expect(request?.userText).toBe(question);
  expect(request?.system).toContain(systemPrompt);
});

test.each(CLAUDE_VERSIONS)('%s reads no flag in a model or a session id', async (name, subject) => {
  const bench = await createBench(subject);
  expect(await bench.agent().status()).toEqual({ available: true, version: name.split(' ').at(-1) });
  const session = await bench.start({ model: '--version', resume: '--version' });
  await ask(session, 'Hello');
  expect(session).toHaveProperty('resumed', false);
  expect(bench.api.requests[0]?.body.model).toBe('--version');
});
