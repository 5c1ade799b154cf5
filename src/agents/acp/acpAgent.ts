/** Any program that speaks the Agent Client Protocol, as an `Agent`. */
import { AgentError, type Agent, type SessionOptions } from '../agent';
import type { Host } from '../agentHost';
import { locate } from '../programs/locate';
import { describeMachine } from '../../base/programs/machine';
import { redactingLog } from '../redact';
import type { AcpDefinition } from './presets';

export function acpAgent(definition: AcpDefinition, shared: Host): Agent {
  const { id, name, command, advice } = definition;
  const env = { ...shared.env, ...definition.env };
  const host = { ...shared, env, log: redactingLog(shared.log, env) };
  const wanted = { label: name, command, advice };
  const memory = {};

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
      // Loaded on first use, so that only those who use ACP pay for its SDK.
      const [program, { launchAcp }] = await Promise.all([
        locate(wanted, host, options),
        import('./launchAcpAgent'),
      ]);
      if (program instanceof AgentError) throw program;
      if (!options.useProjectConfig) await refuseProjectConfig(definition, options, host);
      return launchAcp({ definition, program, host, memory }, options);
    },
  };
}

/** Looks from each folder up to its repository's root. What lies in the home folder is the user's own. */
async function refuseProjectConfig(
  { name, projectConfig = [] }: AcpDefinition,
  { cwd, folders }: SessionOptions,
  { env }: Host,
): Promise<void> {
  if (projectConfig.length === 0) return;
  const machine = describeMachine(env);
  const { path, home } = machine;
  for (let folder of [cwd, ...folders]) {
    for (
      ;
      folder !== path.dirname(folder) && path.relative(folder, home ?? '/') !== '';
      folder = path.dirname(folder)
    ) {
      for (const file of projectConfig.map((one) => path.join(folder, one))) {
        if (!(await machine.kind(file))) continue;
        const step =
          'If you trust it, turn on `drbot.useClaudeProjectConfig`. Otherwise select another agent.';
        throw new AgentError('failed', `${name} would load ${file}, which can start programs. ${step}`);
      }
      if (await machine.kind(path.join(folder, '.git'))) break;
    }
  }
}
