/** The lines that open an MCP session and call each tool with no input. The calls' ids count from 1. */
export function mcpInput(tools: readonly string[]): string {
  const clientInfo = { name: 'test', version: '1' };
  const messages = [
    { id: 0, method: 'initialize', params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo } },
    { method: 'notifications/initialized' },
    ...tools.map((name, index) => ({ id: index + 1, method: 'tools/call', params: { name, arguments: {} } })),
  ];
  return messages.map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`).join('');
}
