/** How Claude Code is started. Every flag is one that 2.1.119 knows, as an unknown flag is fatal. */
import type { SessionOptions } from '../agent';
import {
  allowsOtherServers,
  builtInTools,
  qualifiedName,
  settingSources,
} from '../claudeShared/claudePolicy';

export const OLDEST_VERSION = '2.1.119';

export interface SessionIdentity {
  id: string;
  resumed: boolean;
}

/**
 * A value from outside is joined to its flag with `=`, so that it cannot be read as another flag.
 * A `managed-mcp.json` rules out `--strict-mcp-config`, and itself keeps all other MCP servers off.
 */
export function claudeFlags(
  options: SessionOptions,
  session: SessionIdentity,
  hasManagedMcp: boolean,
): string[] {
  const { permissions, toolbox, model, folders, cwd } = options;
  const hostTools = toolbox.tools.map((tool) => qualifiedName(toolbox, tool));
  return [
    ...['--print', '--verbose', '--include-partial-messages'],
    ...['--output-format', 'stream-json', '--input-format', 'stream-json'],
    ...['--permission-prompt-tool', 'stdio'],
    ...(permissions === 'bypass' ? ['--dangerously-skip-permissions'] : ['--permission-mode', 'default']),
    ...['--setting-sources', settingSources(options).join(',')],
    ...(allowsOtherServers(options) || hasManagedMcp ? [] : ['--strict-mcp-config']),
    ...['--tools', builtInTools(permissions).join(',')],
    ...(hostTools.length > 0 ? ['--allowedTools', hostTools.join(',')] : []),
    ...folders.filter((folder) => folder !== cwd).map((folder) => `--add-dir=${folder}`),
    ...(model ? [`--model=${model}`] : []),
    ...[session.resumed ? '--resume' : '--session-id', session.id],
    ...(session.resumed && options.resumeAt ? [`--resume-session-at=${options.resumeAt}`] : []),
  ];
}
