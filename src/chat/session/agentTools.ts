/** The catalogue of queries, as an agent's tools. */
import type { Command, Toolbox } from '../../agents/agent';
import { errorMessage } from '../../base/errors';
import { MCP_CONNECTED_FILE_VARIABLE } from '../../protocol/mcp';
import { catalogueFacts } from '../../queries/catalogueFacts';
import type { ModelService } from '../../service/modelService';

export function toolbox(model: ModelService, command: Command): Toolbox {
  const tools = [...catalogueFacts.values()].map(({ name, description, jsonSchema }) => ({
    name,
    description,
    inputSchema: jsonSchema,
    run: (input: unknown) =>
      model.query(name, input).then(
        ({ text }) => ({ text, isError: false }),
        (error: unknown) => ({ text: errorMessage(error), isError: true }),
      ),
  }));
  return { name: 'dr', tools, command, connectedFileVariable: MCP_CONNECTED_FILE_VARIABLE };
}
