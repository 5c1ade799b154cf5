/** Each platform's search for a program, on a disk that is only a table. */
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { agentEnvironment } from '../../../src/agents/programs/environment';
import { describeMachine, type Disk } from '../../../src/base/programs/machine';
import { findProgram } from '../../../src/base/programs/findProgram';

function machine(platform: NodeJS.Platform, env: NodeJS.ProcessEnv, files: Record<string, string>) {
  const { sep } = platform === 'win32' ? path.win32 : path.posix;
  const below = (folder: string) => Object.keys(files).filter((file) => file.startsWith(folder + sep));
  const disk: Disk = {
    kind: async (file) => (file in files ? 'executable' : below(file).length > 0 ? 'folder' : undefined),
    realPath: async (file) => file,
    list: async (folder) => below(folder).map((file) => file.slice(folder.length + 1).split(sep)[0]!),
    read: async (file) => files[file] ?? '',
  };
  return describeMachine(env, platform, disk);
}

describe('on Windows', () => {
  const HOME = 'C:\\Users\\Zoë Q';
  const NPM = `${HOME}\\AppData\\Roaming\\npm`;
  const NODE = 'C:\\Program Files\\nodejs';
  const NATIVE = `${NPM}\\node_modules\\@anthropic-ai\\claude-code\\bin\\claude.exe`;
  const SCRIPT = `${NPM}\\node_modules\\@google\\gemini-cli\\bundle\\gemini.js`;
  const installed = {
    [`${NPM}\\claude`]: '#!/bin/sh',
    [`${NPM}\\claude.cmd`]:
      '@ECHO off\r\n"%dp0%\\node_modules\\@anthropic-ai\\claude-code\\bin\\claude.exe"   %*\r\n',
    [NATIVE]: '',
    [`${NPM}\\gemini.cmd`]:
      'IF EXIST "%dp0%\\node.exe" (\r\n SET "_prog=%dp0%\\node.exe"\r\n)\r\n' +
      'title %COMSPEC% & "%_prog%"  "%dp0%\\node_modules\\@google\\gemini-cli\\bundle\\gemini.js" %*\r\n',
    [SCRIPT]: '',
    [`${NODE}\\node.exe`]: '',
    'C:\\repo\\claude.exe': '',
    'C:\\repo\\node.exe': '',
  };
  const env = {
    UserProfile: HOME,
    APPDATA: `${HOME}\\AppData\\Roaming`,
    Path: `.;C:\\repo;\\repo;C:repo;"${NODE}"`,
  };
  const find = (wanted: string, files: Record<string, string> = installed) =>
    findProgram(wanted, ['c:\\REPO'], machine('win32', env, files));

  test.each([
    'claude',
    `${NPM}\\claude.cmd`,
    `"${NPM}\\claude"`,
    '%USERPROFILE%\\AppData\\Roaming\\npm\\claude.cmd',
  ])('%s leads past the shim to the program', async (wanted) => {
    expect(await find(wanted)).toEqual({ program: { command: NATIVE, args: [], searchPath: [NODE, NPM] } });
  });

  test("a shim for a script leads to Node, and never the workspace's", async () => {
    expect(await find('gemini')).toMatchObject({ program: { command: `${NODE}\\node.exe`, args: [SCRIPT] } });
  });

  test('the native install is found off PATH', async () => {
    const command = `${HOME}\\.local\\bin\\claude.exe`;
    expect(await find('claude', { [command]: '' })).toMatchObject({ program: { command } });
  });

  test.each([
    ['@echo off\r\ncall something %*', /batch file, which needs a shell/],
    ['"%~dp0\\..\\..\\..\\..\\..\\repo\\claude.exe" %*', /batch file/],
    ['"%~dp0\\gone.exe" %*', /batch file/],
  ])('a batch file that leads nowhere safe is refused: %j', async (text, problem) => {
    expect(await find('claude', { ...installed, [`${NPM}\\claude.cmd`]: text })).toEqual({
      problem: expect.stringMatching(problem),
    });
  });
});

describe('on macOS', () => {
  const find = (files: string[], workspace: string, PATH = '/usr/bin') =>
    findProgram(
      'claude',
      [workspace],
      machine('darwin', { HOME: '/Users/z', PATH }, Object.fromEntries(files.map((file) => [file, '']))),
    );
  const nvm = (version: string) => `/Users/z/.nvm/versions/node/${version}/bin/claude`;

  test.each([
    ['Homebrew', ['/opt/homebrew/bin/claude'], '/Users/z/repo'],
    ['PATH first', ['/usr/bin/claude', '/Users/z/.local/bin/claude'], '/Users/z/repo'],
    ['the newest Node of nvm', [nvm('v22.10.0'), nvm('v9.0.0'), nvm('v22.9.0')], '/Users/z/repo'],
    ['~/.local/bin when home is the workspace', ['/Users/z/.local/bin/claude'], '/Users/z'],
    ['the system when / is the workspace', ['/usr/bin/claude'], '/'],
    ['a folder whose name only begins like the workspace', ['/usr/bin/claude'], '/usr/b'],
  ])('finds %s', async (_name, files, workspace) => {
    expect(await find(files, workspace)).toMatchObject({ program: { command: files[0] } });
  });

  test.each([
    ['/Users/z/repo', '/Users/z/repo/node_modules/.bin'],
    ['/Users/z/repo', '/Users/z/repo/..bin'],
    ['/Users/z', '/Users/z/repo/node_modules/.bin'],
    ['/Users/z', '/Users/z'],
    ['/', '/Users/z/repo/bin'],
    ['/Users', '/Users/Shared/bin'],
  ])('with %s open, takes nothing from %s', async (workspace, folder) => {
    expect(await find([`${folder}/claude`], workspace, folder)).toHaveProperty('problem');
  });
});

test("an agent's environment keeps the user's git settings, and drops what describes the host", () => {
  const given = {
    Path: 'x',
    ELECTRON_RUN_AS_NODE: '1',
    GIT_CONFIG_COUNT: '1',
    GIT_CONFIG_KEY_0: 'user.name',
  };
  const env = agentEnvironment(given, { command: '/a/claude', args: [], searchPath: [] });
  expect(env).toMatchObject({
    GIT_CONFIG_COUNT: '2',
    GIT_CONFIG_KEY_0: 'user.name',
    GIT_CONFIG_KEY_1: 'core.fsmonitor',
  });
  expect([env.Path, env.ELECTRON_RUN_AS_NODE]).toEqual([undefined, undefined]);
  expect(path.isAbsolute(env.PATH ?? '')).toBe(true);
});
