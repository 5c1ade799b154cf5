import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { bundleCli } from '../../support/bundleCli';
import { mcpInput } from '../../support/mcpInput';
import { SAMPLE, commitAll, copyOfSample, folderWith } from '../../support/modelFolder';

const cli = bundleCli();

it('answers every request that was piped in, the last without its line feed', () => {
  const input = mcpInput(['changes', 'check', 'overview']).trimEnd();
  const options = { cwd: commitAll(copyOfSample()), input, encoding: 'utf8' } as const;
  const { stdout, stderr, status } = spawnSync(process.execPath, [cli, 'mcp'], options);
  const replies = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(replies.map(({ id }) => id).sort()).toEqual([0, 1, 2, 3]);
  expect(replies.find(({ id }) => id === 1).result.content[0].text).toContain('No files differ');
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});

it('starts without a model, gives the cause as each error, and serves the model once it is there', async () => {
  const root = folderWith();
  const client = new Client({ name: 'test', version: '1' });
  const args = [cli, 'mcp', '-C', root];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  const overview = () => client.callTool({ name: 'overview', arguments: {} });
  expect(await overview()).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('No Documentation Robotics model was found') }],
  });
  cpSync(SAMPLE, root, { recursive: true });
  expect(await overview()).toMatchObject({ content: [{ text: expect.stringContaining('44 elements') }] });
});

it.each([['mcp'], ['overview']])('%s expands ~ in -C', (command) => {
  const home = path.dirname(SAMPLE);
  const options = { input: mcpInput(['overview']), env: { ...process.env, HOME: home, USERPROFILE: home } };
  const { stdout } = spawnSync(process.execPath, [cli, command, '-C', '~/sample'], options);
  expect(stdout.toString()).toContain('44 elements');
});
