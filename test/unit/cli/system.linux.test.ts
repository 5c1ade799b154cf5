import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, closeSync, openSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { bundleCli } from '../../support/bundleCli';
import { mcpInput } from '../../support/mcpInput';
import { SAMPLE, commitAll, copyOfSample, folderWith, git } from '../../support/modelFolder';

const cli = bundleCli();

it.each(['overview', '--help', 'mcp'])(
  'drbot %s says that the output device is full, and exits 1',
  (command) => {
    const full = openSync('/dev/full', 'w');
    onTestFinished(() => closeSync(full));
    const { stderr, status } = spawnSync(process.execPath, [cli, command], {
      cwd: SAMPLE,
      input: mcpInput(['overview']),
      stdio: ['pipe', full, 'pipe'],
    });
    expect(stderr.toString()).toMatch(/^drbot: The output could not be written: no space[^\n]*\n$/);
    expect(status).toBe(1);
  },
);

/** Runs the MCP server on a model with a renamed source, with a git that logs its arguments. */
function serveWithLoggedGit(tools: string[]) {
  const root = commitAll(copyOfSample());
  git(root, 'mv', 'src/watering/scheduler.ts', 'src/watering/rounds.ts');
  commitAll(root);
  const realGit = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();
  const bin = folderWith({ git: `#!/bin/sh\necho "$2" >> "$0.log"\nexec '${realGit}' "$@"\n` });
  chmodSync(path.join(bin, 'git'), 0o755);
  const env = { ...process.env, PATH: `${bin}:${process.env.PATH}` };
  const { stdout } = spawnSync(process.execPath, [cli, 'mcp'], {
    cwd: root,
    env,
    input: mcpInput(tools),
    encoding: 'utf8',
  });
  return {
    replies: stdout.trim().split('\n').slice(1),
    commands: readFileSync(path.join(bin, 'git.log'), 'utf8').trim().split('\n'),
  };
}

it('shares git processes among 200 parallel checks', () => {
  const { replies, commands } = serveWithLoggedGit(Array.from({ length: 200 }, () => 'check'));
  expect(replies.filter((reply) => reply.includes('src/watering/rounds.ts'))).toHaveLength(200);
  expect(commands.length).toBeLessThan(100);
});
