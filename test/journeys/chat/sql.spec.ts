// A statement's rows in the chat, from the user and from the agent; a rule made of one; and a comparison.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { repositoryFile } from '../../support/pinnedAgents';
import { git, write } from '../../support/scratchFiles';
import { text, toolUse } from '../../support/scriptedApi';
import { accessibilityFaults } from '../accessibility';
import { chatBench, VALVE } from './chatBench';

const COMPONENTS = 'documentation-robotics/model/05_application/application_component.yaml';
const STATEMENT = `SELECT id, attributes ->> 'type' AS kind, (SELECT count(*) FROM links WHERE target = id) AS used
FROM elements -- of one type
WHERE type = 'applicationcomponent' ORDER BY used DESC, id`;

const chat = chatBench(({ folder }) => {
  git(folder, 'init', '-q', '-b', 'main');
  git(folder, 'add', '.');
  git(folder, 'commit', '-qm', 'Start');
  git(folder, 'tag', 'v1');
  const components = readFileSync(path.join(folder, COMPONENTS), 'utf8');
  write(folder, COMPONENTS, components.replace('name: Sensor Gateway', 'name: Sensor Hub'));
});

/** Presses a copy button, and returns what the page gave to the clipboard. */
async function copied(button: string): Promise<string> {
  const written = chat.frame.evaluate(
    () => new Promise<string>((resolve) => (navigator.clipboard.writeText = async (value) => resolve(value))),
  );
  await chat.button(button).click();
  return written;
}

test('a statement gives a table whose ids are links, and which can be copied', async () => {
  await chat.type(`/sql ${STATEMENT}`);
  const table = chat.log.getByRole('table');
  await expect(table.getByRole('columnheader')).toHaveText(['id', 'kind', 'used']);
  expect(await copied('Copy as CSV')).toMatch(/^"id","kind","used"\r\n"application\.applicationcomponent\./);
  expect(await copied('Copy as Markdown')).toContain(`| ${VALVE} | internal |`);
  await table.getByRole('link', { name: 'Valve Controller' }).click();
  await expect(chat.workbench.page.locator('.tab.active')).toContainText('application_component.yaml');
});

test("an agent's statement is a table too, and both read well in a narrow sidebar", async () => {
  const statement =
    "SELECT name, description, staged, '<b>=1</b>' AS markup FROM elements WHERE type = 'goal'";
  await chat.type(`/sql ${STATEMENT}`);
  await expect(chat.log.getByRole('table')).toBeVisible();
  await chat.ask(
    'Which goals are there?',
    [toolUse('mcp__dr__sql', { statement })],
    [text('There are two.')],
  );
  await chat.log.locator('.tool-name', { hasText: 'sql' }).click();
  await expect(chat.log.getByRole('table').last().getByRole('cell', { name: '<b>=1</b>' })).toHaveCount(2);

  await chat.workbench.setSidebarWidth(300);
  for (const theme of ['Light Modern', 'Dark High Contrast', 'Dark Modern'] as const) {
    await chat.workbench.setTheme(theme);
    await expect(chat.frame.locator('body')).toHaveAttribute('data-vscode-theme-name', theme);
    expect.soft(await chat.log.evaluate((log) => log.scrollWidth - log.clientWidth), theme).toBe(0);
    const file = `out/screenshots/sql-${theme.toLowerCase().replaceAll(' ', '-')}-300.png`;
    await chat.workbench.page.locator('.part.sidebar').screenshot({ path: repositoryFile(file) });
  }
  await chat.frame.evaluate(() => (document.body.style.background = 'var(--vscode-sideBar-background)'));
  expect(await accessibilityFaults(chat.frame)).toEqual([]);
});

test('Save as Rule writes a rule whose rows are problems', async () => {
  const { page } = chat.workbench;
  await chat.type(`/sql SELECT id FROM elements WHERE id = '${VALVE}'`);
  await expect(chat.log.getByRole('table')).toBeVisible();
  await chat.button('Save as Rule').click();
  await page.getByPlaceholder('Every requirement has a test').fill('No valve controller');
  await page.keyboard.press('Enter');
  await expect(page.locator('.tab.active')).toContainText('no-valve-controller.sql');
  await chat.workbench.palette('View: Focus Problems');
  await expect(page.locator('.markers-panel')).toContainText(`No valve controller: ${VALVE}`);
});

test('Compare Model With… shows what changed since a tag', async () => {
  const { page } = chat.workbench;
  await chat.workbench.palette('DrBot: Compare Model With');
  await page.locator('.quick-input-list').getByText('v1', { exact: true }).click();
  await expect(chat.log.locator('.query').last()).toContainText(
    /1 element changed[^]*Sensor Gateway[^]*Sensor Hub/,
  );
});
