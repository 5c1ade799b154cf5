/** Serves the catalogue over MCP on stdio, until the input closes. */
import { McpServer, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { catalogue, type Query } from '../queries/catalogue';
import { toQueryError } from '../queries/errors';
import { LocalModelService } from '../service/localService';
import type { ModelLocation } from '../workspace/location';

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };
const INSTRUCTIONS =
  'Read-only queries over a Documentation Robotics architecture model. Start with overview or search, and name elements by their exact ids.';

export function serveMcp(location: ModelLocation, version: string): void {
  // Each query checks the files first, so nothing needs watching.
  const service = new LocalModelService(location, { mayStartProcesses: true });
  serveStdio(() => {
    const server = new McpServer({ name: 'drbot', version }, { instructions: INSTRUCTIONS });
    for (const query of catalogue) {
      const config = {
        title: query.summary,
        description: query.description,
        inputSchema: advertised(query),
        annotations: READ_ONLY,
      };
      server.registerTool(query.name, config, async (input) => {
        try {
          return { content: [{ type: 'text', text: (await service.query(query.name, input)).text }] };
        } catch (error) {
          return { content: [{ type: 'text', text: toQueryError(error).message }], isError: true };
        }
      });
    }
    return server;
  });
}

/** Shows the query's schema but leaves the checking to the query, whose errors say how to put things right. */
function advertised({ jsonSchema }: Query): StandardSchemaWithJSON {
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
