import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { catalogue, inputFromLine } from '../../../src/queries/catalogue';
import { commitAll, copyOfSample, folderWith, git } from '../../support/modelFolder';
import { snapshotOf } from '../../support/proposalRig';
import { HAND_WRITTEN, OVEN } from '../proposals/handWritten';

const CLI = path.resolve('dist/cli.js');
const DELETE = JSON.stringify([{ op: 'delete', id: 'Oven' }]);
const drbot = (cwd: string, args: string[], input: string | Buffer = '', nodeFlags: string[] = []) =>
  spawnSync(process.execPath, [...nodeFlags, CLI, ...args], { cwd, input, encoding: 'utf8' });

it('pipes a proposal into apply, and does not apply it twice', () => {
  const root = folderWith({ ...HAND_WRITTEN, 'change.json': DELETE });
  const before = snapshotOf(root);
  const proposal = drbot(root, ['propose', 'change.json', '--json']);
  expect(JSON.parse(proposal.stdout)).toMatchObject({
    problems: [],
    diff: expect.stringContaining(`-${OVEN}:`),
  });
  expect(snapshotOf(root)).toEqual(before);

  const applied = drbot(root, ['apply', '-'], proposal.stdout);
  expect(applied).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Delete Oven, with its 1 link'),
  });
  const after = snapshotOf(root);
  expect(drbot(root, ['find', OVEN]).status).toBe(1);
  expect(drbot(root, ['apply', '-'], proposal.stdout)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Nothing was written'),
  });
  expect(snapshotOf(root)).toEqual(after);
});

it("pipes a sync into the model that it was made for, though that is a project's sample", () => {
  const sample = Object.entries(HAND_WRITTEN).map(([file, text]) => [`sample/${file}`, text]);
  const root = folderWith({ ...Object.fromEntries(sample), 'package.json': '{}' });
  const proposal = drbot(root, ['propose', DELETE, '--json', '-C', 'sample']);
  expect(drbot(root, ['apply', DELETE]).stdout).toContain('has no model of its own');
  expect(drbot(root, ['apply', '-'], proposal.stdout).stdout).toContain('Applied 1 change');
});

it.each(['propose', 'apply'])(
  '%s finds its file in the folder of -C, or where the user stands',
  (command) => {
    const elsewhere = folderWith({ 'here.json': DELETE });
    for (const file of ['there.json', 'here.json']) {
      const root = folderWith({ ...HAND_WRITTEN, 'there.json': DELETE });
      expect(drbot(elsewhere, ['-C', root, command, file]).stdout, file).toContain('Delete Oven');
    }
  },
);

it('names the option that a spare word is a value of', () => {
  const { stderr } = drbot(folderWith(HAND_WRITTEN), ['drift', 'missing-symbol']);
  expect(stderr).toContain('Did you mean --kind missing-symbol?');
});

it('takes operations as PowerShell pipes them, in UTF-16', () => {
  const input = Buffer.from(`\uFEFF${DELETE}\r\n`, 'utf16le');
  expect(drbot(folderWith(HAND_WRITTEN), ['propose', '-'], input).stdout).toContain('1. Delete Oven');
});

it.each([
  [['propose', '-'], '[{"op":"delete","id":"Kiln"}]', 1, 'No element has the id or name "Kiln"'],
  [['apply', 'none.json'], '', 2, 'none.json does not exist'],
  [['apply', '-'], '', 2, 'The input is empty'],
  [['apply', '-'], '[{op', 2, 'The input is not JSON'],
  [['propose', '-'], '{"op":"delete"}', 2, 'has no list of operations'],
])('drbot %j given %j exits %i', (args, input, code, message) => {
  const { status, stdout, stderr } = drbot(folderWith(HAND_WRITTEN), args, input);
  expect(stdout + stderr).toContain(message);
  expect(status).toBe(code);
});

it('puts the model back after a kill between two files', () => {
  const killer = `const fs = require('fs'), rename = fs.renameSync;
    fs.renameSync = (from, to) => { rename(from, to); if (to.endsWith('.yaml')) process.kill(process.pid, 'SIGKILL'); };`;
  const root = folderWith({ ...HAND_WRITTEN, 'killer.cjs': killer });
  const before = snapshotOf(root);
  drbot(root, ['apply', '-'], DELETE, ['-r', './killer.cjs']);
  expect(snapshotOf(root)).toHaveProperty(['.drbot-apply/journal.json']);

  expect(drbot(root, ['find', OVEN])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('was interrupted, so the model was put back'),
  });
  expect(snapshotOf(root)).toEqual(before);
});

it('gives an MCP client no tool that writes', async () => {
  const root = commitAll(copyOfSample());
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '-C', root] }),
  );
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(catalogue.map(({ name }) => name));

  for (const query of catalogue) {
    await client.callTool({ name: query.name, arguments: inputFromLine(query, query.examples[0] ?? '') });
  }
  const operations = [{ op: 'delete', id: 'Valve Controller' }];
  expect(await client.callTool({ name: 'propose', arguments: { operations } })).toMatchObject({
    content: [{ text: expect.stringContaining('A valid proposal of 1 change') }],
  });
  expect(await client.callTool({ name: 'propose', arguments: { operations, apply: true } })).toMatchObject({
    isError: true,
  });
  expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
});
