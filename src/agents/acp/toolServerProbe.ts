/** Notices an agent that never connects to the host's MCP server, and so answers without the host's tools. */
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Toolbox } from '../agent';

export interface ToolServerProbe {
  /** The toolbox, with a command that reports when a client connects to it. */
  toolbox: Toolbox;
  /** False if there is no way to tell. */
  wasNeverConnected(): boolean;
}

/** The probe's temporary folder is removed when `done` resolves. */
export async function probeToolServer(toolbox: Toolbox, done: Promise<void>): Promise<ToolServerProbe> {
  const { command, connectedFileVariable: variable } = toolbox;
  const folder = variable && (await mkdtemp(path.join(tmpdir(), 'drbot-mcp-')).catch(() => undefined));
  if (!variable || !folder) return { toolbox, wasNeverConnected: () => false };
  void done.then(() => rm(folder, { recursive: true, force: true })).catch(() => undefined);
  const file = path.join(folder, 'connected');
  return {
    toolbox: { ...toolbox, command: { ...command, env: { ...command.env, [variable]: file } } },
    wasNeverConnected: () => existsSync(folder) && !existsSync(file),
  };
}

export function missingToolsWarning(agentName: string, isGemini: boolean): string {
  const remedy = isGemini
    ? 'Gemini starts no MCP server in a folder that it does not trust: run `gemini` in this folder, trust it, and start a new chat.'
    : 'Allow MCP servers on stdio for this folder in its settings, or select another agent.';
  return `${agentName} did not start DrBot's MCP server, so it answered without querying the model. ${remedy}`;
}
