/** Claude Code's tools: describes their calls, and serves the host's own in process. */
import type { Question } from '../../protocol/agent';
import type { Toolbox, ToolCall } from '../agent';
import { qualifiedName, SHELL_TOOLS } from '../claudeShared/claudePolicy';
import { questionsInput, shellInput, type McpMessage } from '../claudeShared/claudeMessages';

export function describeClaudeCall(name: string, input: unknown, toolbox: Toolbox): ToolCall {
  return {
    name,
    input,
    hostTool: toolbox.tools.find((tool) => qualifiedName(toolbox, tool) === name)?.name,
    command: SHELL_TOOLS.includes(name) ? shellInput.safeParse(input).data?.command : undefined,
  };
}

export function questionsOf({ name, input }: ToolCall): Question[] | undefined {
  if (name !== 'AskUserQuestion') return undefined;
  return questionsInput
    .safeParse(input)
    .data?.questions.map(({ multiSelect, ...rest }) => ({ ...rest, multiple: multiSelect }));
}

/** The JSON-RPC answer to an MCP message. Claude Code waits for one even to a notification. */
export async function answerMcpMessage(
  { id, method, params }: McpMessage,
  toolbox: Toolbox,
): Promise<object> {
  const answer = (result: object) => ({ jsonrpc: '2.0', id: id ?? 0, result });
  const refuse = (code: number, message: string) => ({ jsonrpc: '2.0', id, error: { code, message } });
  switch (method) {
    case 'initialize':
      return answer({
        protocolVersion: params?.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: toolbox.name, version: '1' },
      });
    case 'tools/list':
      return answer({
        tools: toolbox.tools.map(({ name, description, inputSchema }) => ({
          name,
          description,
          inputSchema,
          annotations: { readOnlyHint: true },
        })),
      });
    case 'tools/call': {
      const tool = toolbox.tools.find(({ name }) => name === params?.name);
      if (!tool) return refuse(-32602, `There is no tool named ${String(params?.name)}.`);
      const { text, isError } = await tool.run(params?.arguments ?? {});
      return answer({ content: [{ type: 'text', text }], isError });
    }
    default:
      return id === undefined || method === 'ping' ? answer({}) : refuse(-32601, `${method} is not served.`);
  }
}
