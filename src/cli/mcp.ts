/** Serves the catalogue over MCP on stdio, until the input has closed and every request is answered. */
import { writeFile } from 'node:fs/promises';
import { McpServer, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { MCP_CONNECTED_FILE_VARIABLE } from '../protocol/mcp';
import { catalogue, type Query } from '../queries/catalogue';
import { toQueryError } from '../queries/errors';
import { McpServices, type LocateModel } from './mcpServices';
import { DrainingStdioTransport } from './mcpTransport';
import { printError } from './output';

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const INSTRUCTIONS =
  'Read-only queries over a Documentation Robotics architecture model. Start with overview or search, and name elements by their exact ids.';

/** It serves even without a model, since clients show a tool's error and seldom a server's stderr. */
export function serveMcp(locate: LocateModel, version: string): void {
  const services = new McpServices(locate);
  services.findModel().catch((error: unknown) => printError(toQueryError(error).message));
  const transport = new DrainingStdioTransport(() => services.dispose());
  serveStdio(() => createServer(services, version), { transport });
}

function createServer(services: McpServices, version: string): McpServer {
  reportConnection();
  const server = new McpServer({ name: 'drbot', version }, { instructions: INSTRUCTIONS });
  for (const query of catalogue) {
    const config = {
      title: query.summary,
      description: query.description,
      inputSchema: advertisedSchema(query),
      annotations: READ_ONLY,
    };
    server.registerTool(query.name, config, async (input, { mcpReq }) => {
      try {
        const service = await services.serviceFor(query);
        const { text } = await service.query(query.name, input, mcpReq.signal);
        return { content: [{ type: 'text', text }] };
      } catch (error) {
        return { content: [{ type: 'text', text: toQueryError(error).message }], isError: true };
      }
    });
  }
  return server;
}

/** Lets a chat tell that its agent has the queries. The server works whether or not the file can be made. */
function reportConnection(): void {
  const file = process.env[MCP_CONNECTED_FILE_VARIABLE];
  if (file) writeFile(file, '', { flag: 'wx' }).catch(() => undefined);
}

/** Shows the query's schema but leaves the checking to the query, whose errors say how to put things right. */
function advertisedSchema({ jsonSchema }: Query): StandardSchemaWithJSON {
  const describe = () => jsonSchema;
  return {
    '~standard': {
      version: 1,
      vendor: 'drbot',
      validate: (value) => ({ value }),
      jsonSchema: { input: describe, output: describe },
    },
  };
}
