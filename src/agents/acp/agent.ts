/** Any program that speaks the Agent Client Protocol, as an `Agent`. */
import { AgentError, type Agent } from '../agent';
import type { Host } from '../host';
import { locate } from '../programs/locate';
import { redactingLog } from '../redact';
import type { AcpDefinition } from './presets';

export function acpAgent(definition: AcpDefinition, shared: Host): Agent {
  const { id, name, command, advice } = definition;
  const env = { ...shared.env, ...definition.env };
  const host = { ...shared, env, log: redactingLog(shared.log, env) };
  const wanted = { label: name, command, advice };

  return {
    id,
    name,
    caveat: `DrBot answers the requests that ${name} makes, but cannot confine an agent that acts without asking.`,
    async status() {
      const program = await locate(wanted, host);
      return program instanceof AgentError
        ? { available: false, message: program.message }
        : { available: true };
    },
    async start(options) {
      const program = await locate(wanted, host, options);
      if (program instanceof AgentError) throw program;
      throw new AgentError('failed', `${name} cannot be started by this build. Select Claude Code.`);
    },
  };
}
