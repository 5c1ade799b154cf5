import { expect, test } from 'vitest';
import { splitCommandLine } from '../../../src/agents/acp/commandLine';
import { acpAgentFromCommandLine, createAgents, type AgentOptions } from '../../../src/agents/registry';
import { silentLog } from '../../../src/base/log';

const options: AgentOptions = { acpAgents: {}, workspaceFolders: [], env: {}, log: silentLog };

test("lists Claude Code, the presets and the user's agents, and warns of entries that it cannot use", () => {
  const warnings: string[] = [];
  const entries = {
    Mine: { command: 'mine' },
    gemini: { command: '/opt/gemini' },
    claude: { command: 'other' },
    empty: null,
    numbers: { command: 'a', args: [1] },
    list: { command: ['a'] },
  };
  const agents = createAgents({
    ...options,
    acpAgents: entries as unknown as AgentOptions['acpAgents'],
    log: { ...silentLog, warn: (line) => warnings.push(line) },
  });
  expect(agents.map(({ id, name, caveat }) => [id, name, caveat !== undefined])).toEqual([
    ['claude', 'Claude Code', false],
    ['claude-acp', 'Claude (ACP adapter)', true],
    ['codex', 'Codex', true],
    ['gemini', 'Gemini', true],
    ['Mine', 'Mine', true],
  ]);
  expect(warnings.map((line) => line.split('"')[1])).toEqual(['claude', 'empty', 'numbers', 'list']);
});

test.each([
  ['  gemini   --acp ', ['gemini', '--acp']],
  [`"/my tools/agent" --name='a "b"' ""`, ['/my tools/agent', '--name=a "b"', '']],
  ['/my\\ tools/agent "say \\"hi\\""', ['/my tools/agent', 'say "hi"']],
  ['"C:\\Program Files\\a.exe" \\\\host\\share', ['C:\\Program Files\\a.exe', '\\\\host\\share']],
  ['a $HOME; b | c', ['a', '$HOME;', 'b', '|', 'c']],
])('splits %s', (line, words) => {
  expect(splitCommandLine(line)).toEqual(words);
});

test('names an agent for its program, and refuses a line that names none', () => {
  const agent = acpAgentFromCommandLine('/opt/bin/my-agent --token hunter2hunter2', options);
  expect([agent.name, agent.id]).toEqual(['my-agent', 'acp:/opt/bin/my-agent --token [redacted]']);
  expect(() => acpAgentFromCommandLine(' ', options)).toThrow(/empty/);
  expect(() => acpAgentFromCommandLine('agent "open', options)).toThrow(/never closed/);
});
