// Results drawn from their data, for the user's queries and the agent's: groups, tables, and what their buttons do.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { git, write } from '../../support/scratchFiles';
import { text, toolUse } from '../../support/scriptedApi';
import { unfold } from '../unfold';
import { chatBench, VALVE } from './chatBench';
import { lookAt } from './lookAt';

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

test('a copy has the rows that are not drawn yet', async () => {
  await chat.type('/sql SELECT a.id, b.id FROM elements a, elements b LIMIT 321');
  await expect(chat.log.locator('.table-count')).toHaveText('1–200 of 321 rows');
  expect((await copied('Copy as CSV')).trim().split('\r\n')).toHaveLength(322);
});

test("an agent's queries are drawn too, and all read well in a narrow sidebar", async () => {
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

  await chat.ask('What breaks?', [toolUse('mcp__dr__impact', { id: VALVE })], [text('Watering.')]);
  const call = chat.log.locator('.tool').last();
  await expect(call.locator('.tool-subject')).toHaveText('Valve Controller');
  await call.locator('.tool-name').click();
  await expect(await unfold(call, 'Application')).toContainText('Watering Service');
  await chat.type('/changes');
  await expect(await unfold(chat.log.locator('.query').last(), 'Touched elements')).toContainText(
    'Sensor Hub',
  );
  await lookAt(chat, 'drawn-results');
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

  await chat.workbench.palette('DrBot: Compare Model With');
  await expect(page.locator('.quick-input-list').getByText('v1', { exact: true })).toBeVisible();
  await chat.workbench.enterAheadOfResults('v1^{commit}');
  await expect(chat.log.locator('.query').last()).toContainText('v1^{commit}');
});

test('a long review opens on its summary, grows by keyboard, says when it is out of date, and offers the branch', async () => {
  git(chat.folder, 'switch', '-qc', 'feature');
  git(chat.folder, 'commit', '-qam', 'Rename');
  for (let number = 100; number < 400; number++) write(chat.folder, `notes/${number}.txt`, '');
  await chat.type('/changes');
  const result = chat.log.locator('.query').first();
  const rows = result.getByRole('listitem');
  const more = result.getByRole('button', { name: /^Show More/ });
  await expect(result.getByText('300 files changed')).toBeInViewport();
  await expect(rows).toHaveCount(8);
  // The page ignores a key that has only just pressed a button, so the keys alternate.
  for (const [key, shown] of [
    ['Enter', 33],
    ['Space', 66],
    ['Enter', 132],
  ] as const) {
    await more.press(key);
    await expect(rows).toHaveCount(shown);
  }
  await expect(rows.nth(66)).toBeFocused();
  expect(await copied('Copy result')).toContain('- `notes/299.txt` (untracked)\n- and 100 more');

  write(chat.folder, 'notes/one-more.txt', '');
  await more.press('Space');
  await expect(result.getByRole('alert')).toContainText('gives another result now');

  await result.getByRole('button', { name: 'Review the whole branch' }).press('Enter');
  const branch = chat.log.locator('.query').nth(1);
  await expect(await unfold(branch, 'Touched elements')).toContainText('Sensor Hub');
  await expect(branch.getByRole('button', { name: 'Review only uncommitted changes' })).toBeVisible();

  await branch.getByRole('button', { name: 'Show on map' }).click();
  const map = await chat.workbench.webviewFrame('DrBot System Map');
  await expect(map.getByRole('button', { name: /^Application,/ })).toHaveAccessibleName(/1 touched/);
});
