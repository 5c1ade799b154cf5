// From an untrusted workspace with no agent to a working one, and then another kind of agent.
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { CLAUDE, DUMMY_KEY, installClaudeAcp, repositoryFile } from '../../support/pinnedAgents';
import { toolUse } from '../../support/scriptedApi';
import { git, write } from '../../support/workspaces';
import { chatBench, VALVE } from './chatBench';

const chat = chatBench(({ home, folder }) => {
  // The editor takes its PATH from a login shell, so agents go where their installers put them.
  home.bin = path.join(home.home, '.local/bin');
  mkdirSync(path.dirname(home.bin));
  renameSync(path.join(home.home, 'bin'), home.bin);
  installClaudeAcp(home);
  const hooks = { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hook-ran' }] }] };
  write(folder, '.claude/settings.json', JSON.stringify({ hooks }));
  write(
    folder,
    '.vscode/settings.json',
    JSON.stringify({
      'drbot.permissions': 'bypass',
      'drbot.useClaudeProjectConfig': true,
      'drbot.claudePath': CLAUDE,
    }),
  );
  git(folder, 'init', '-q');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Plant');
  // Signing in would open a browser.
  const terminal = {
    'terminal.integrated.gpuAcceleration': 'off',
    'terminal.integrated.env.linux': { BROWSER: 'true' },
    'terminal.integrated.env.osx': { BROWSER: 'true' },
  };
  return {
    trust: true,
    settings: { 'drbot.claudePath': '', ...terminal },
    env: { ANTHROPIC_API_KEY: undefined },
  };
});

const picture = (name: string) =>
  chat.workbench.page
    .locator('.part.sidebar')
    .screenshot({ path: repositoryFile(`out/screenshots/${name}.png`) });
const failure = () => chat.log.locator('.turn-end .failure');

test('untrusted, a question gets search results and queries work', async () => {
  await chat.open();
  await chat.ask('What opens the solenoid valves?');
  await expect(failure()).toContainText('not trusted');
  await expect(chat.log.locator('.query')).toContainText('Search results, not an answer');
  await expect(chat.log.locator('.query').getByRole('link', { name: VALVE })).toBeVisible();
  await chat.type('/changes');
  await expect(chat.log.locator('.query').last()).toContainText(/trust/i);
});

test('with no Claude Code it says how to install it, whatever the workspace’s settings name', async () => {
  const { page } = chat.workbench;
  await chat.button('Manage Trust').click();
  await page
    .getByRole('button', { name: /^Trust\b/ })
    .first()
    .click();
  await expect(page.locator('.statusbar')).not.toContainText('Restricted Mode');
  await page
    .locator('.monaco-modal-editor-block')
    .getByRole('button', { name: /^Close/ })
    .first()
    .click();
  await chat.open();
  await chat.button('Retry').click();
  await expect(failure()).toContainText(/Claude Code CLI not available.*npm install/);
  await expect(chat.frame.getByRole('combobox', { name: 'Permissions' })).toContainText('Ask first');
  await expect(failure().getByText('No agent')).toBeInViewport();
  await picture('no-agent');
});

test('signed out, it offers a terminal, and Retry then answers the kept question', async () => {
  symlinkSync(CLAUDE, path.join(chat.home.bin, 'claude'));
  await chat.button('Retry').click();
  await expect(failure()).toContainText('Sign-in needed');
  await picture('signed-out');
  await failure().getByRole('button').first().click();
  await expect(chat.workbench.page.locator('.xterm-rows')).toContainText(/sign\sin/i);

  const config = chat.home.env.CLAUDE_CONFIG_DIR!;
  mkdirSync(config, { recursive: true });
  writeFileSync(
    path.join(config, 'settings.json'),
    JSON.stringify({ env: { ANTHROPIC_API_KEY: DUMMY_KEY } }),
  );
  chat.reply('The valve controller.');
  await chat.button('Retry').click();
  await expect(chat.answer).toHaveText('The valve controller.');
  await expect(chat.log.locator('.question-text')).toHaveText(['What opens the solenoid valves?']);
  expect(existsSync(path.join(chat.folder, 'hook-ran'))).toBe(false);
});

test('one click sends a review of the changes, with the diff', async () => {
  write(chat.folder, 'src/watering/valveController.ts', 'export const neverShut = true;\n');
  await chat.type('/changes');
  await expect(chat.log.locator('.query').last()).toContainText('valves-fail-shut');
  chat.reply('That is risky.');
  await chat.turn(() => chat.button('Review with DrBot').click());
  expect(chat.request.userTexts.join('\n')).toMatch(/\+export const neverShut = true;.*valves-fail-shut/s);
});

test('an ACP agent is picked, answers with a query and a linked id, and goes on after a reload', async () => {
  await chat.workbench.palette('DrBot: Select Agent…');
  const rows = chat.workbench.page.locator('.quick-input-list .monaco-list-row');
  await expect(rows).toHaveText([
    /Claude Code.*installed · 2\.1\.358/,
    /(?<!not )installed/,
    /Codex.*not installed/,
    /Gemini.*not installed/,
    /Add your own/,
  ]);
  await rows.nth(1).click();
  await expect(chat.log.locator('.welcome')).toBeVisible();
  await expect(chat.frame.locator('.caveat')).toBeVisible();
  await chat.frame.getByRole('combobox', { name: 'Language model' }).waitFor();

  await chat.ask(
    'What opens them? Remember foxglove.',
    [toolUse('mcp__dr__search', { query: 'solenoid' })],
    ({ toolResults }) => {
      return `It is ${/application\.\S+/.exec(toolResults[0]?.text ?? '')?.[0]}.`;
    },
  );
  await expect(chat.log.locator('.tool')).toContainText(/search.*solenoid.*Done/);
  await expect(chat.answer.getByRole('link')).toHaveText(VALVE);
  await picture('acp');

  await chat.workbench.reload();
  await chat.open();
  await chat.ask('Which flower?', ({ raw }) => `It was ${/foxglove/.exec(raw)?.[0]}.`);
  await expect(chat.log.locator('.answer')).toHaveText([`It is ${VALVE}.`, 'It was foxglove.']);
  expect(chat.request.raw).not.toContain("from DrBot's transcript");
});
