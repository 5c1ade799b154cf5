import { expect, test, type Frame } from '@playwright/test';
import { twoModelWorkspace } from '../support/workspaces';
import { accessibilityFaults } from './accessibility';
import { sharedWorkbench } from './screen';

const shared = sharedWorkbench(twoModelWorkspace, { viewport: { width: 1500, height: 900 } });
let frame: Frame;

const node = (name: string) =>
  frame.getByRole('application').getByRole('button', { name: new RegExp(`^${name},`) });

async function showMap(): Promise<void> {
  await shared.workbench.openFile('harbour/NOTES.md');
  await expect(shared.screen.statusBar).toContainText('Harbour');
  await shared.workbench.palette('DrBot: Show System Map');
  frame = await shared.workbench.webviewFrame('DrBot System Map');
  await expect(node('UX')).toHaveAccessibleName(/150 elements/);
}

test('the keyboard opens a layer, goes up, finds an element and opens its impact', async () => {
  const { keyboard } = shared.workbench.page;
  await showMap();
  await expect(frame.locator('.lines text').last()).toHaveText('↑150');
  await node('Security').focus();
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(node('Berth Planner')).toBeFocused();
  await expect(frame.locator('.lines text')).toHaveText(['uses']);
  await keyboard.press('Backspace');
  await expect(node('Application')).toBeFocused();

  await keyboard.press('/');
  await keyboard.type('berth');
  await keyboard.press('Escape');
  await expect(node('Application')).toBeFocused();

  await keyboard.press('/');
  await keyboard.type('screen 149');
  await expect(node('UX')).toHaveAccessibleName(/1 found/);
  await keyboard.press('Enter');
  await expect(node('Screen 149')).toBeFocused();
  await expect(node('Screen 149')).toBeInViewport();
  await keyboard.press('Enter');
  await expect(shared.screen.activeTab()).toHaveText('Impact: Screen 149');
});

test('it shows a changeset, with no accessibility faults in light, dark or high contrast', async () => {
  const { workbench } = shared;
  await showMap();
  await frame.getByRole('combobox', { name: 'Overlay' }).click();
  await frame.getByRole('option', { name: 'Changeset: Night Watch' }).click();
  await expect(node('Application')).toHaveAccessibleName(/1 added/);
  await node('Application').click();
  await expect(node('Tide Table')).toHaveAccessibleName(/deleted/);
  await frame.getByRole('button', { name: 'Copy Mermaid' }).click();
  await expect
    .poll(() => workbench.page.evaluate(() => navigator.clipboard.readText()))
    .toContain('"Pilot Roster (added)"');

  const themes = {
    'Light Modern': 'light',
    'Dark High Contrast': 'high-contrast',
    'Dark Modern': 'dark',
  } as const;
  for (const [theme, kind] of Object.entries(themes)) {
    await workbench.setTheme(theme as keyof typeof themes);
    await expect(frame.locator('body')).toHaveAttribute('data-vscode-theme-kind', `vscode-${kind}`);
    // A box's spoken name begins with its label, but axe joins every text drawn in it into one word.
    expect(await accessibilityFaults(frame, ['label-content-name-mismatch']), theme).toEqual([]);
    await workbench.page.screenshot({ path: `out/screenshots/system-map-${kind}.png` });
  }
});
