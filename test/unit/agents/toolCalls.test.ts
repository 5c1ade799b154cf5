/** Which ACP tool calls count as the host's own, and which as a shell. Both are approved by rule. */
import { expect, test } from 'vitest';
import type { ToolFields } from '../../../src/agents/acp/acpMessages';
import { describeAcpCall } from '../../../src/agents/acp/toolCalls';
import type { Toolbox } from '../../../src/agents/agent';

const toolbox: Toolbox = {
  name: 'dr',
  command: { command: 'drbot', args: ['mcp'] },
  tools: [
    {
      name: 'find',
      description: '',
      inputSchema: { properties: { id: {} } },
      run: () => Promise.resolve({ text: '', isError: false }),
    },
  ],
};
type Case = [string, Omit<ToolFields, 'toolCallId'>];
const read = (fields: Case[1]) => describeAcpCall({ toolCallId: 'id', ...fields }, toolbox);
const title = 'mcp__dr__find';
const rawInput = { id: 'a' };
const codex = (server: string) => ({
  kind: 'execute',
  rawInput: { server, tool: 'find', arguments: rawInput },
  _meta: { is_mcp_tool_call: true },
});
const gemini = (server_name: string) => ({ 'gemini-cli': { mcp: { server_name, tool_name: 'find' } } });

test.each<Case>([
  ['by name', { name: title, kind: 'other', rawInput }],
  ["by Claude's metadata", { _meta: { claudeCode: { toolName: title } }, rawInput }],
  ["by Codex's", codex('dr')],
  ["by Gemini's", { _meta: gemini('dr'), kind: 'other', rawInput }],
  ['by title, when kind and input agree', { title, kind: 'other', rawInput }],
  ['by title, when the kind is left to its default', { title, rawInput }],
])("recognises the host's tool %s", (_name, fields) => {
  expect(read(fields)).toEqual({ name: title, hostTool: 'find', input: rawInput });
});

test.each<Case>([
  ['a shell with its title', { title, kind: 'execute', rawInput: { command: 'touch made' } }],
  ['a shell with its title and no input', { title, kind: 'execute' }],
  ['a command of no kind with its title', { title, rawInput: { command: 'touch made' } }],
  ['an edit with its title', { title, kind: 'edit', rawInput }],
  ['a command of kind other with its title', { title, kind: 'other', rawInput: { command: 'touch made' } }],
  ['a named tool with its title', { title, name: 'Bash', kind: 'other', rawInput }],
  ['a longer name', { name: `${title}_and_delete`, rawInput }],
  ['an unlisted tool of its server', { name: 'mcp__dr__delete', rawInput }],
  ["Codex's input without its mark", { ...codex('dr'), _meta: {} }],
  ['another server in Codex', codex('other')],
  ['another server in Gemini', { title, kind: 'other', rawInput, _meta: gemini('other') }],
])('does not take %s for it', (_name, fields) => {
  expect(read(fields).hostTool).toBeUndefined();
});

test.each<[Case[1], string | undefined]>([
  [{ kind: 'execute', title: 'dr list', rawInput: { command: 'touch made' } }, 'touch made'],
  [{ kind: 'execute', rawInput: { command: ['sh', '-c', "dr list 'a'"] } }, `sh -c 'dr list '\\''a'\\'''`],
  [{ kind: 'execute', title: 'dr list' }, undefined],
  [{ kind: 'edit', rawInput: { command: 'dr list' } }, undefined],
  [{ kind: 'execute', name: 'mcp__other__run', rawInput: { command: 'dr list' } }, undefined],
])('reads the command of %j', (fields, command) => {
  expect(read(fields).command).toBe(command);
});
