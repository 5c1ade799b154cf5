// The toolbox of agentBench.ts, as an MCP server on stdio.
import { McpServer } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import * as z from 'zod';

const server = new McpServer({ name: 'dr', version: '1' });
server.registerTool(
  'shout',
  { description: 'Returns the word in capitals.', inputSchema: z.object({ word: z.string() }) },
  ({ word }) => ({
    content: [{ type: 'text', text: word.toUpperCase() || 'No word was given.' }],
    isError: word === '',
  }),
);
await server.connect(new StdioServerTransport());
