// Another kind of agent than Claude Code.
import { mkdirSync, renameSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { installClaudeAcp, repositoryFile } from '../../support/pinnedAgents';
import { toolUse } from '../../support/scriptedApi';
import { chatBench } from './chatBench';

const chat = chatBench(({ home }) => {
  // The editor takes its PATH from a login shell, so agents go where their installers put them.
  home.bin = path.join(home.home, '.local/bin');
  mkdirSync(path.dirname(home.bin));
  renameSync(path.join(home.home, 'bin'), home.bin);
  installClaudeAcp(home);
});

test('an ACP agent is picked, answers with a query and a linked id, and goes on after a reload', async () => {
  await chat.ask('Hello', 'Hello.');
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
  await expect(chat.answer.getByRole('link')).toHaveText('Valve Controller');
  await chat.workbench.page
    .locator('.part.sidebar')
    .screenshot({ path: repositoryFile('out/screenshots/acp.png') });

  await chat.workbench.reload();
  await chat.open();
  await chat.ask('Which flower?', ({ raw }) => `It was ${/foxglove/.exec(raw)?.[0]}.`);
  await expect(chat.log.locator('.answer')).toHaveText(['It is Valve Controller.', 'It was foxglove.']);
  expect(chat.request.raw).not.toContain("from DrBot's transcript");
});
