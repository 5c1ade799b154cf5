import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type Frame } from '@playwright/test';
import {
  APPLICATION_FILE,
  edit,
  HOSTILE_TEXT,
  MARKER_FILE,
  TIDES,
  twoModelWorkspace,
  write,
} from '../support/workspaces';
import { accessibilityFaults } from './accessibility';
import { ASK, sharedWorkbench } from './screen';

const shared = sharedWorkbench(twoModelWorkspace, { viewport: { width: 1500, height: 900 } });
let frame: Frame;

const item = (name: string) =>
  frame.getByRole('application').getByRole('button', { name: new RegExp(`^${name},`) });
const middle = () => frame.locator('.item.middle');
const transform = () => frame.locator('.viewport').getAttribute('transform');

async function show(name: string): Promise<void> {
  await shared.workbench.openFile('harbour/NOTES.md');
  await expect(shared.screen.statusBar).toContainText('Harbour');
  await shared.workbench.palette('DrBot: Show Impact…');
  await shared.workbench.pick(name);
  frame = await shared.workbench.webviewFrame('DrBot Diagram');
  await expect(middle()).toHaveAccessibleName(new RegExp(`^${name},`));
}

/** Shows Tide Table with the two steps of elements that depend on it. */
async function showTwoSteps(): Promise<void> {
  await show('Tide Table');
  await choose('Depth', 'Depth 2');
  await expect(item('Safe Berthing')).toBeAttached();
  await frame.getByTitle('Fit to window').click();
}

/** Returns a point of the window in the canvas's top right corner, where nothing is drawn around a hub. */
async function emptyPoint(): Promise<{ x: number; y: number }> {
  const canvas = await frame.locator('.canvas').boundingBox();
  if (!canvas) throw new Error('The diagram is not on screen.');
  return { x: canvas.x + canvas.width - 60, y: canvas.y + 40 };
}

async function choose(control: string, option: string): Promise<void> {
  await frame.getByRole('combobox', { name: control }).click();
  await frame.getByRole('option', { name: option }).click();
}

test('a hub with 150 dependents is folded, and opens on a click', async () => {
  await show('Message Bus');
  await expect(frame.locator('.arrow text')).toHaveText(['uses ×150']);
  await item('UX').click();
  await expect(frame.locator('.item.row')).toHaveCount(150);
  await expect(item('UX')).toBeInViewport();
});

test('it pans by dragging and by the wheel, and zooms', async () => {
  const { mouse } = shared.workbench.page;
  await show('Message Bus');
  await item('UX').click();
  await expect(frame.locator('.item.row')).toHaveCount(150);
  const { x, y } = await emptyPoint();
  const moves = [
    async () => {
      await mouse.move(x, y);
      await mouse.down();
      await mouse.move(x - 50, y + 100, { steps: 3 });
      await mouse.up();
    },
    () => mouse.wheel(0, 200),
    () => frame.getByTitle('Zoom in').click(),
    () => frame.getByTitle('Fit to window').click(),
  ];
  for (const move of moves) {
    const before = await transform();
    await move();
    await expect.poll(transform).not.toBe(before);
  }
  await expect(middle()).toBeInViewport();

  await mouse.move(x, y);
  await mouse.wheel(await frame.locator('.canvas').evaluate((canvas) => canvas.clientWidth * 0.6), 0);
  await frame.getByRole('button', { name: '150 more to the left' }).click();
  await expect(item('UX')).toBeInViewport();
});

test('depth, direction and layers decide what is drawn', async () => {
  await show('Tide Table');
  await expect(frame.getByRole('status')).toContainText('2 linked elements, and 2 more beyond');
  await choose('Depth', 'Depth 2');
  await expect(item('Safe Berthing')).toBeVisible();
  await expect(frame.locator('.arrow text', { hasText: 'realizes' })).toBeVisible();

  const layer = frame.getByRole('group', { name: 'Layers' }).getByRole('button', { name: 'Application' });
  await layer.click();
  await expect(item('Berth Planner')).toHaveCount(0);
  await expect(frame.locator('.arrow.indirect')).toHaveCount(2);
  await layer.click();

  await choose('Direction', 'Dependencies');
  await expect(frame.getByRole('status')).toContainText('No links are modelled in this direction');
  await choose('Walk', 'Trace');
  await expect(frame.getByRole('combobox', { name: 'Direction' }).locator('.selected-value')).toHaveText(
    'Outgoing',
  );
  await choose('Walk', 'Impact');
  await expect(shared.screen.activeTab()).toHaveText('Impact: Tide Table');
  await choose('Direction', 'Both directions');
  await expect(item('Berth Planner')).toBeVisible();
});

test('it exports SVG and Mermaid, with model text as text', async () => {
  const { workbench, workspace } = shared;
  await showTwoSteps();
  await frame.getByRole('button', { name: 'Copy Mermaid' }).click();
  await expect
    .poll(() => workbench.page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^flowchart LR[^]*"#60;img/);

  await frame.getByRole('button', { name: 'Save SVG…' }).click();
  await expect(workbench.quickInput).toHaveValue(/tide-table-impact\.svg$/);
  await workbench.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await expect(workbench.page.locator('.notification-toast', { hasText: 'Saved' })).toBeVisible();
  const svg = readFileSync(path.join(workspace.harbour, 'tide-table-impact.svg'), 'utf8');
  expect(svg).toContain('>Safe Berthing</text>');
  expect(svg).toContain('>&lt;img');
  expect(new Set(svg.match(/<\w+/g))).toEqual(new Set(['<svg', '<rect', '<path', '<text']));
  expect(svg).not.toMatch(/var\(|oklch|color-mix/);
  await expect(frame.getByRole('button', { name: HOSTILE_TEXT })).toBeVisible();
  await expect(frame.locator('img')).toHaveCount(0);
});

test('the keyboard moves, recentres and goes back', async () => {
  const { keyboard } = shared.workbench.page;
  await showTwoSteps();
  await middle().focus();
  await keyboard.press('ArrowLeft');
  for (let presses = 0; presses < 4; presses++) await keyboard.press('ArrowDown');
  await expect(item('Berth Planner')).toBeFocused();
  await expect(frame.locator('footer')).toContainText('About Berth Planner');
  await keyboard.press('c');
  await expect(middle()).toHaveAccessibleName(/^Berth Planner/);
  await expect(middle()).toBeFocused();
  await keyboard.press('Backspace');
  await expect(middle()).toHaveAccessibleName(/^Tide Table/);
});

test('the keys work after a second Show Impact and after a click on blank canvas', async () => {
  const { workbench } = shared;
  const { keyboard, mouse } = workbench.page;
  await show('Tide Table');
  await workbench.palette('DrBot: Show Impact…');
  await workbench.pick('Berth Planner');
  await expect(middle()).toHaveAccessibleName(/^Berth Planner/);
  await expect(middle()).toBeFocused();
  await keyboard.press('ArrowRight');
  await expect(item('Tide Table')).toBeFocused();

  const { x, y } = await emptyPoint();
  await mouse.click(x, y);
  await keyboard.press('Backspace');
  await expect(middle()).toHaveAccessibleName(/^Tide Table/);
});

test('C centres the row that the details name', async () => {
  await show('Berth Planner');
  await item('Tide Table').focus();
  await item('Book Berth').hover();
  await expect(frame.locator('footer')).toContainText('About Book Berth');
  await shared.workbench.page.keyboard.press('c');
  await expect(middle()).toHaveAccessibleName(/^Book Berth/);
});

test('the pointer recentres, and asks DrBot by button or by menu', async () => {
  const { workbench, screen } = shared;
  await showTwoSteps();
  await item('Berth Planner').hover();
  await frame.getByTitle('Centre on this element').click();
  await expect(screen.activeTab()).toHaveText('Impact: Berth Planner');
  await item('Book Berth').hover();
  await frame.getByTitle(ASK).click();
  await screen.expectAttached('Book Berth');
  await workbench.contextMenu(item('Safe Berthing'), ASK);
  await screen.expectAttached('Safe Berthing');
});

test('it follows an edit and marks an activated changeset', async () => {
  const { harbour } = shared.workspace;
  await show('Berth Planner');
  const undo = edit(harbour, APPLICATION_FILE, 'name: Tide Table', 'name: Almanac');
  await expect(item('Almanac')).toBeVisible();
  undo();
  write(harbour, MARKER_FILE, 'night');
  await expect(item('Pilot Roster')).toHaveAccessibleName(/staged: added/);
  await expect(item('Tide Table')).toHaveAccessibleName(/staged: deleted/);
  await expect(frame.locator('.arrow[data-staged] text')).toHaveText(['+ uses', '− uses']);
});

test('it has no accessibility faults in light, dark or high contrast', async () => {
  await show('Berth Planner');
  write(shared.workspace.harbour, MARKER_FILE, 'night');
  await expect(item('Pilot Roster')).toBeAttached();
  const themes = {
    'Light Modern': 'light',
    'Dark High Contrast': 'high-contrast',
    'Dark Modern': 'dark',
  } as const;
  for (const [theme, kind] of Object.entries(themes)) {
    await shared.workbench.setTheme(theme as keyof typeof themes);
    await expect(frame.locator('body')).toHaveAttribute('data-vscode-theme-kind', `vscode-${kind}`);
    // A box's spoken name begins with its label, but axe joins every text drawn in it into one word.
    expect(await accessibilityFaults(frame, ['label-content-name-mismatch']), theme).toEqual([]);
  }
});

test('a fast Enter takes the row that would be on top, or the row on screen that was moved to', async () => {
  const { workbench } = shared;
  const labels = workbench.page.locator('.quick-input-list .label-name');
  const search = workbench.page.getByPlaceholder('Search by name, id or description');
  await show('Tide Table');
  await workbench.palette('DrBot: Show Impact…');
  await search.fill('zzqq');
  await expect(labels).toHaveText(['No matching elements']);
  await search.fill('berth');
  await expect(labels).toContainText(['Berth Planner', 'Safe Berthing', 'Book Berth']);
  await workbench.enterAheadOfResults('bert', 1);
  await expect(middle()).toHaveAccessibleName(/^Safe Berthing,/);

  await workbench.palette('DrBot: Show Impact…');
  await search.fill('tide');
  await expect(labels.first()).toHaveText('Tide Table');
  await workbench.enterAheadOfResults('berth');
  await expect(middle()).toHaveAccessibleName(/^Berth Planner,/);
});

test('a click opens the definition beside it, and it comes back after a reload', async () => {
  const { workbench, screen } = shared;
  await show('Berth Planner');
  await item('Tide Table').click();
  await expect(screen.line(workbench.editor(APPLICATION_FILE), TIDES)).toBeVisible();
  await expect(item('Tide Table')).toBeInViewport({ ratio: 0.9 });
  await expect(middle()).toBeInViewport();
  await workbench.reload();
  frame = await workbench.webviewFrame('DrBot Diagram');
  await expect(middle()).toHaveAccessibleName(/^Berth Planner/);
});
