/** Any program that speaks the Agent Client Protocol, as an `Agent`. */
import { AgentError, type Agent, type SessionOptions } from '../agent';
import type { AgentHost } from '../agentHost';
import { locateAgent } from '../programs/locateAgent';
import { describeMachine, type Machine } from '../../base/programs/machine';
import { redactingLog } from '../redact';
import type { AcpDefinition } from './presets';

export function acpAgent(definition: AcpDefinition, shared: AgentHost): Agent {
  const { id, name, command, advice } = definition;
  const env = { ...shared.env, ...definition.env };
  const host = { ...shared, env, log: redactingLog(shared.log, env) };
  const spec = { label: name, command, advice };
  const memory = {};

  return {
    id,
    name,
    advice,
    caveat: `DrBot answers the requests that ${name} makes, but cannot confine an agent that acts without asking.`,
    async status() {
      const program = await locateAgent(spec, host);
      return program instanceof AgentError
        ? { available: false, message: program.message }
        : { available: true };
    },
    async start(options) {
      // Loaded on first use, so that only those who use ACP pay for its SDK.
      const [program, { launchAcp }] = await Promise.all([
        locateAgent(spec, host, options),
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
  { env }: AgentHost,
): Promise<void> {
  if (projectConfig.length === 0) return;
  const machine = describeMachine(env);
  for (const start of [cwd, ...folders]) {
    const file = await findUpwards(start, projectConfig, machine);
    if (file === undefined) continue;
    const step = 'If you trust it, turn on `drbot.useClaudeProjectConfig`. Otherwise select another agent.';
    throw new AgentError('failed', `${name} would load ${file}, which can start programs. ${step}`);
  }
}

async function findUpwards(folder: string, names: string[], machine: Machine): Promise<string | undefined> {
  const { path, home = '/' } = machine;
  const parent = path.dirname(folder);
  if (folder === parent || path.relative(folder, home) === '') return undefined;
  for (const name of names) {
    const file = path.join(folder, name);
    if (await machine.kind(file)) return file;
  }
  const isRepositoryRoot = await machine.kind(path.join(folder, '.git'));
  return isRepositoryRoot ? undefined : findUpwards(parent, names, machine);
}
