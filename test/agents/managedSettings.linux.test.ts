/** An administrator's settings, in a private mount namespace where a temporary folder stands in for /etc. */
import path from 'node:path';
import { expect, test } from 'vitest';
import { CLAUDE_VERSIONS, createBench } from '../support/agentBench';
import { startHost } from '../support/agentHostProcess';

test.each(CLAUDE_VERSIONS)(
  "%s starts beside a managed-mcp.json, with the workspace's servers off",
  async (_name, subject) => {
    const bench = await createBench(subject);
    const etc = path.join(bench.home, 'etc');
    bench.write(path.join(etc, 'claude-code/managed-mcp.json'), JSON.stringify({ mcpServers: {} }));
    bench.write(
      '.mcp.json',
      JSON.stringify({ mcpServers: { own: { command: 'touch', args: ['server-ran'] } } }),
    );
    bench.write(
      path.join(bench.home, '.claude/settings.json'),
      JSON.stringify({ enableAllProjectMcpServers: true }),
    );
    const withPrivateEtc = [
      'unshare',
      '--map-root-user',
      '--mount',
      'sh',
      '-c',
      'mount --bind "$0" /etc && exec "$@"',
      etc,
    ];

    // Here nothing but the flag, or the managed file, keeps the workspace's server off.
    const options = { permissions: 'readOnly', useProjectConfig: true } as const;
    const { printed, closed } = await startHost(bench, 'Hello', options, withPrivateEtc);
    await closed;
    expect(printed.at(-1)).toEqual({ type: 'end', status: 'complete' });
    expect(bench.logged.join('\n')).toContain('has a managed-mcp.json');
    expect(bench.api.requests[0]?.toolNames).toContain('mcp__dr__shout');
    expect(bench.existing('server-ran')).toEqual([]);
  },
);
