import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { REPOSITORY } from '../../support/workbenchProfile';
import { edit, PLANNER, write, writeHarbour } from '../../support/workspaces';

const top = mkdtempSync(path.join(tmpdir(), 'drbot-tarball-'));
const project = path.join(top, 'project');

function run(cwd: string, command: string, args: string[], input = '') {
  const env = { ...process.env, DRBOT_CLAUDE_PATH: path.join(top, 'no-claude') };
  // On Windows npm and the installed command are .cmd files.
  return spawnSync(command, args, { cwd, env, input, encoding: 'utf8', shell: process.platform === 'win32' });
}

const drbot = (args: string[], input?: string) =>
  run(project, path.join(project, 'node_modules/.bin/drbot'), args, input);

beforeAll(() => {
  // Packed from a copy without `prepare`, which would rebuild dist/ under the other tests.
  const copy = path.join(top, 'checkout');
  const bulky = /^(node_modules|\.git|\.vscode-test|test-results)$/;
  cpSync(REPOSITORY, copy, { recursive: true, filter: (file) => !bulky.test(path.basename(file)) });
  edit(copy, 'package.json', '"prepare":', '"prepared":');
  const packed = run(copy, 'npm', ['pack', '--silent', '--pack-destination', top]);
  expect(packed).toMatchObject({ status: 0 });
  rmSync(copy, { recursive: true });

  writeHarbour(project);
  write(project, 'package.json', '{}');
  const install = ['install', '--offline', '--no-audit', '--no-fund', path.join(top, packed.stdout.trim())];
  expect(run(project, 'npm', install)).toMatchObject({ status: 0 });
});
afterAll(() => rmSync(top, { recursive: true, force: true }));

it('installs the command, its sample, its licences and nothing else', () => {
  const installed = readdirSync(path.join(project, 'node_modules/drbot'), {
    recursive: true,
    encoding: 'utf8',
  });
  const allowed =
    /^(package\.json|README\.md|LICENSE|dist|dist.THIRD-PARTY-NOTICES\.txt|dist.(cli[\w-]*|watchdog|\w+-worker)\.js|dist.sqlite3\.wasm|dist.tree-sitter.*|sample.*)$/;
  expect(installed.filter((name) => !allowed.test(name))).toEqual([]);
  expect(installed).toEqual(
    expect.arrayContaining(['LICENSE', path.join('dist', 'THIRD-PARTY-NOTICES.txt')]),
  );
});

it('answers a query', () => {
  expect(JSON.parse(drbot(['impact', PLANNER, '--json']).stdout)).toMatchObject({ total: 2 });
});

it('copies the sample with its hidden files', () => {
  const copy = path.join(top, 'allotment');
  expect(drbot(['sample', copy])).toMatchObject({ status: 0, stderr: '' });
  const { stdout } = drbot(['check', '-C', copy]);
  expect(stdout).toContain('active changeset "frost-protection"');
  expect(stdout).toContain('Rules: all 3 pass');
});

it('parses every language, with no package to take a grammar from', () => {
  const sources = {
    'a.ts': 'function moor() {}',
    'b.tsx': 'function moor() {}',
    'c.js': 'function moor() {}',
    'd.py': 'def moor(): pass',
    'e.go': 'package e\nfunc moor() {}',
    'f.java': 'class moor {}',
    'g.cs': 'class moor {}',
    'h.rs': 'fn moor() {}',
  };
  // The blank lines make it enough work for the parser's threads.
  for (const [file, text] of Object.entries(sources))
    write(project, `quay/${file}`, text + '\n'.repeat(30_000));
  const { stdout, stderr } = drbot([
    'sql',
    "select file from symbols where name = 'moor' order by 1",
    '--json',
  ]);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).rows).toEqual(Object.keys(sources).map((file) => [`quay/${file}`]));
});

it('serves MCP', () => {
  const params = {
    protocolVersion: '2025-06-18',
    capabilities: {},
    clientInfo: { name: 'test', version: '1' },
  };
  const { stdout } = drbot(
    ['mcp'],
    `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`,
  );
  expect(JSON.parse(stdout)).toMatchObject({ id: 1, result: { capabilities: { tools: {} } } });
});

it('gets as far as looking for the agent when asked a question', () => {
  const { status, stdout } = drbot(['ask', 'Why?', '--json']);
  expect(status).toBe(1);
  expect(JSON.parse(stdout.trim().split('\n').at(-1) ?? '')).toMatchObject({ error: { code: -32001 } });
});
