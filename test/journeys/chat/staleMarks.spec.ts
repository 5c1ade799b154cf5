// What the chat shows of elements whose code is gone.
import { expect, test } from '@playwright/test';
import { repositoryFile } from '../../support/pinnedAgents';
import { git, write } from '../../support/scratchFiles';
import type { Theme } from '../../support/workbench';
import { chatBench, SERVICE, VALVE } from './chatBench';

const THEMES: Theme[] = ['Light Modern', 'Dark High Contrast', 'Dark Modern'];
const VALVE_FILE = 'src/watering/valveController.ts';
const chat = chatBench(({ folder }) => {
  git(folder, 'init', '-q');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Plant');
  git(folder, 'rm', '-q', VALVE_FILE);
  git(folder, 'commit', '-qm', 'Drop the valves');
});

/** The pictures go to out/screenshots, for a person to look at. */
async function photograph(name: string): Promise<void> {
  const { workbench } = chat;
  await workbench.setSidebarWidth(300);
  for (const theme of THEMES) {
    await workbench.setTheme(theme);
    await expect(chat.frame.locator('body')).toHaveAttribute('data-vscode-theme-name', theme);
    const file = `out/screenshots/${name}-${theme.toLowerCase().replaceAll(' ', '-')}.png`;
    await workbench.page.locator('.part.sidebar').screenshot({ path: repositoryFile(file) });
  }
}

test('the welcome, the prompt and an answer say that code is gone, until it is restored', async () => {
  test.slow();
  const welcome = chat.log.locator('.welcome');
  await expect(welcome).toContainText('Last changed 1 commit ago');
  await expect(welcome).toContainText(/\d elements? describes? code that is gone/);
  await photograph('stale-welcome');

  const answer = `\`${SERVICE}\` opens valves through \`${VALVE}\`.`;
  await chat.ask('What does the Valve Controller do?', answer);
  expect(chat.request.system).toMatch(/last changed 1 commit ago.*code that is gone/);
  expect(chat.request.userTexts.join('\n')).toContain('"Valve Controller" [source file gone]');
  const marked = chat.answer.locator('.reference', { hasText: 'Its code is gone' });
  await expect(marked).toHaveCount(1);
  await expect(marked).toContainText(/valve.controller/i);
  const tally = chat.log.locator('.tally').last();
  await expect(tally).toContainText('2 references found in the model, 1 describes code that is gone');
  await expect(tally.locator('.codicon-pass')).toHaveCount(0);
  await tally.locator('summary').click();
  await expect(tally).toContainText('Its source file is gone.');
  await photograph('stale-answer');
  await marked.hover();
  await expect(chat.frame.getByRole('tooltip')).toContainText('Its source file is gone.');

  write(chat.folder, VALVE_FILE, 'export class ValveController {}\n');
  await chat.ask('And now?', answer);
  await expect(tally).toHaveText('2 references found in the model');
  await expect(marked).toHaveCount(0);
});
