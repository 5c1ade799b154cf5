import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { catalogue } from '../../../src/queries/catalogue';
import { mcpArguments } from '../../../src/workspace/location';
import { bundleCli } from '../../support/bundleCli';
import { makeModel } from '../../support/makeModel';
import { MODEL, SAMPLE, copyOfSample, folderWith, locationOf, writeFiles } from '../../support/modelFolder';

const cli = bundleCli();
const drbot = (cwd: string, ...args: string[]) =>
  spawnSync(process.execPath, [cli, ...args], { cwd, encoding: 'utf8' });

it.each([
  ['impact Valve Controller --depth 1', 0, '--tests-->'],
  ['list api --json --limit 1', 0, '"total": 2'],
  ['source scheduler.ts -C src/watering', 0, 'watering-scheduler'],
  ['check', 0, 'No findings'],
  ['trace --help', 0, 'Examples:'],
  ['find nothing-like-it', 1, 'No element has'],
  ['trace', 2, '"id" is missing'],
  ['trace Plot --depth deep', 2, 'a whole number'],
  ['overview extra', 2, 'not expected'],
  ['teleport', 2, 'unknown command'],
  ['ask hello --permissions all', 2, 'readOnly'],
])('drbot %s exits %i, without colour in a pipe', (line, code, text) => {
  const { status, stdout, stderr } = drbot(SAMPLE, ...line.split(' '));
  expect(code === 0 ? stdout : stderr).toContain(text);
  expect(stdout + stderr).not.toContain('\x1b');
  expect(status).toBe(code);
});

it('says where it looked for a model', () => {
  const empty = folderWith();
  expect(drbot(empty, 'overview')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`subfolders of ${empty}`),
  });
});

it('exits 1 for a check with findings, and survives a closed pipe', async () => {
  const root = folderWith();
  makeModel(root, 100);
  expect(drbot(root, 'check').status).toBe(1);
  const child = spawn(process.execPath, [cli, 'list', '--json'], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  child.stdout.destroy();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

it('serves the official MCP client, read-only and live', async () => {
  const root = copyOfSample();
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [cli, ...mcpArguments(locationOf(root))] }),
  );
  onTestFinished(() => client.close());
  expect((await client.listTools()).tools).toMatchObject(
    catalogue.map(({ name, jsonSchema }) => ({
      name,
      inputSchema: jsonSchema,
      annotations: { readOnlyHint: true },
    })),
  );

  const find = () => client.callTool({ name: 'find', arguments: { id: 'Rain Barrel' } });
  expect(await find()).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('No element has') }],
  });
  writeFiles(root, {
    [`${MODEL}/06_technology/device.yaml`]: 'barrel: { id: technology.device.barrel, name: Rain Barrel }',
  });
  expect(await find()).toMatchObject({
    content: [{ text: expect.stringContaining('technology.device.barrel') }],
  });
});

it('stops serving MCP when its input closes', () => expect(drbot(SAMPLE, 'mcp').status).toBe(0));
