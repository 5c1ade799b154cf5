/** What Claude Code may load and use, whether DrBot starts it directly or through the ACP adapter. */
import type { PermissionMode } from '../../protocol/agent';
import type { HostTool, SessionOptions, Toolbox } from '../agent';

/** A background command would outlive Stop, and later start a turn of its own. */
export const CLAUDE_ENV = { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1' };

export function settingSources({ useProjectConfig }: SessionOptions): string[] {
  return useProjectConfig ? ['user', 'project', 'local'] : ['user'];
}

/** Another server's tools may write, so `readOnly` never has them. */
export function allowsOtherServers({ useProjectConfig, permissions }: SessionOptions): boolean {
  return useProjectConfig && permissions !== 'readOnly';
}

/** On Windows without Git Bash there is only `PowerShell`. Claude Code ignores the name of a tool that it lacks. */
export const SHELL_TOOLS = ['Bash', 'PowerShell'];

/** Claude Code's refusal to take `--strict-mcp-config`, or servers of ours, beside a `managed-mcp.json`. */
export const MANAGED_MCP_REFUSAL = /enterprise MCP config/i;

export function builtInTools(mode: PermissionMode): string[] {
  const reading = ['Read', 'Grep', 'Glob'];
  return mode === 'readOnly' ? reading : [...reading, ...SHELL_TOOLS, 'AskUserQuestion'];
}

export function qualifiedName(toolbox: Toolbox, tool: HostTool): string {
  return `mcp__${toolbox.name}__${tool.name}`;
}
