// From an untrusted workspace with no agent to a working one.
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { CLAUDE, DUMMY_KEY, repositoryFile } from '../../support/pinnedAgents';
import { git, write } from '../../support/workspaces';
import { chatBench } from './chatBench';

const chat = chatBench(({ home, folder }) => {
  // The editor takes its PATH from a login shell, so agents go where their installers put them.
  home.bin = path.join(home.home, '.local/bin');
  mkdirSync(path.dirname(home.bin));
  renameSync(path.join(home.home, 'bin'), home.bin);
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

test('a question is kept until there is trust, an agent and a sign-in', async () => {
  await test.step('untrusted, a proposal is shown and not applied', async () => {
    const card = chat.log.locator('.card.proposal');
    write(chat.folder, 'src/rain/gauge.ts', 'export class RainGauge {}\n');
    await chat.type('/map');
    await card.getByRole('button', { name: /^Apply/ }).click();
    await expect(card.getByRole('alert')).toContainText(/trust/i);
    await expect(card.getByRole('button', { name: 'Manage Trust' })).toBeVisible();
    await picture('untrusted-proposal');
  });

  await test.step('untrusted, a question gets search results and queries work', async () => {
    await chat.ask('What opens the solenoid valves?');
    await expect(failure()).toContainText('not trusted');
    await expect(chat.log.locator('.query')).toContainText('Search results, not an answer');
    await expect(chat.log.locator('.query').getByRole('link', { name: 'Valve Controller' })).toBeVisible();
    await chat.type('/changes');
    await expect(chat.log.locator('.query').last()).toContainText(/trust/i);
    await expect(failure().getByRole('button', { name: 'Manage Trust' })).toBeVisible();
    await chat.workbench.palette('DrBot: Compare Model With…');
    const notice = chat.workbench.page.locator('.notification-toast', {
      hasText: 'needs a trusted workspace',
    });
    await expect(notice.getByRole('button', { name: 'Manage Trust' })).toBeVisible();
    await chat.workbench.palette('Notifications: Clear All Notifications');
  });

  await test.step('with no Claude Code it says how to install it, whatever the workspace’s settings name', async () => {
    const { page } = chat.workbench;
    await chat.log.locator('.query').last().getByRole('button', { name: 'Manage Trust' }).click();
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
    await expect(chat.log.locator('.query').getByRole('button', { name: 'Manage Trust' })).toHaveCount(0);
    await chat.button('Retry').click();
    await expect(failure()).toContainText(/Claude Code CLI not available.*npm install/);
    await expect(chat.frame.getByRole('combobox', { name: 'Permissions' })).toContainText('Ask first');
    await expect(failure().getByText('No agent')).toBeInViewport();
    await picture('no-agent');
  });

  await test.step('signed out, it offers a terminal, and Retry then answers the kept question', async () => {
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
});
