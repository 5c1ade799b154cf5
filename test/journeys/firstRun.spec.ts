import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { sampleSubject } from '../support/sampleSubject';
import type { Workbench } from '../support/workbench';
import { REPOSITORY } from '../support/workbenchProfile';
import { edit, emptyWorkspace, write } from '../support/workspaces';
import { accessibilityFaults } from './accessibility';
import { Screen, sharedWorkbench } from './screen';
import { unfold } from './unfold';

const shared = sharedWorkbench(emptyWorkspace, {
  lean: false,
  trust: true,
  viewport: { width: 1500, height: 900 },
});
const subject = sampleSubject(path.join(REPOSITORY, 'sample'));

const stepOf = ({ page }: Workbench, id: string) =>
  page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
const tickOf = (workbench: Workbench, id: string) => stepOf(workbench, id).locator('.codicon.complete');

/** Presses a step's button, checks what follows, and returns to the walkthrough to see the step ticked. */
function follow(workbench: Workbench, id: string, check: () => Promise<void>): Promise<void> {
  return test.step(id, async () => {
    const step = stepOf(workbench, id);
    await expect(step).toBeVisible();
    await expect(tickOf(workbench, id)).toHaveCount(0);
    if (!(await step.locator('.monaco-button').isVisible())) await step.locator('.step-title').click();
    await step.locator('.monaco-button').click();
    await check();
    await workbench.page.screenshot({ path: `out/screenshots/tour-${id}.png` });
    // A click on its tab while it is in front would close the walkthrough to the Welcome page.
    const hiddenTab = workbench.page.locator('.tab:not(.active)', { hasText: /Welcome|Walkthrough/ });
    if (await hiddenTab.isVisible()) await hiddenTab.click();
    await expect(tickOf(workbench, id)).toBeVisible();
  });
}

test('the empty Model view leads to the walkthrough', async () => {
  const { workbench } = shared;
  await workbench.palette('DrBot: Focus on Model View');
  await workbench.page.locator('.welcome-view').getByText('Take the tour').press('Enter');
  await expect(stepOf(workbench, 'model')).toContainText('Open Sample Model');
  await expect(tickOf(workbench, 'model')).toHaveCount(0);
});

test('"set its path" opens the settings of the workspace', async () => {
  const { workbench } = shared;
  await workbench.palette('DrBot: Focus on Model View');
  await workbench.page.locator('.welcome-view').getByText('set its path').press('Enter');
  const settings = workbench.page.locator('.settings-editor');
  await expect(settings.locator('.settings-tabs-widget .checked')).toHaveText('Workspace');
  await expect(settings.locator('.setting-item-label', { hasText: 'Model Path' })).toBeVisible();
});

test('with no model a command offers the sample, where every step works with no agent', async () => {
  test.slow();
  const { workbench } = shared;
  const storage = path.join(workbench.home, 'data/User/globalStorage/drbot.drbot');
  write(storage, 'drbot-sample/README.md', 'My notes');
  await workbench.palette('DrBot: Trace Element…');
  const notice = workbench.page.locator('.notification-toast', {
    hasText: 'No Documentation Robotics model',
  });
  await expect(notice).toContainText('мои модели');
  await expect(shared.screen.statusBar).toHaveCount(0);

  const sample = await workbench.newWindow(() =>
    notice.getByRole('button', { name: 'Open Sample Model' }).click(),
  );
  const { page } = sample;
  const screen = new Screen(sample);
  const chat = await sample.webviewFrame('DrBot');
  const log = chat.getByRole('log');
  const agentName = chat.locator('.footer button').first();
  const { modelName, name, source, symbolLine, dependents } = subject;

  await test.step('the walkthrough comes back, and the copy of an earlier release is kept', async () => {
    await expect(screen.statusBar).toContainText(modelName);
    await expect(chat.locator('body')).toContainText(modelName);
    await expect(page.locator('.part.statusbar')).toContainText('Restricted Mode');
    await expect(agentName).toHaveText('Agent off');
    await expect(tickOf(sample, 'model')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Open Earlier Copy' })).toBeVisible();
    expect(readFileSync(path.join(storage, 'drbot-sample/README.md'), 'utf8')).toBe('My notes');
    await page.screenshot({ path: 'out/screenshots/tour-model.png' });
    await sample.palette('Notifications: Clear All Notifications');
  });

  await test.step('the tour starts at the map, and Open Sample Model offers a new copy', async () => {
    await expect(stepOf(sample, 'map')).toHaveClass(/expanded/);
    await expect(screen.activeTab()).toContainText(/Welcome|DrBot/);
    await sample.palette('DrBot: Open Sample Model');
    await expect(page.getByRole('button', { name: 'Open a New Copy' })).toBeVisible();
    await sample.palette('Notifications: Clear All Notifications');
  });

  await follow(sample, 'map', async () => {
    const map = await sample.webviewFrame('DrBot System Map');
    await expect(map.locator('footer')).toContainText('in 13 layers');
  });
  await follow(sample, 'impact', async () => {
    await sample.pick(name);
    const diagram = await sample.webviewFrame('DrBot Diagram');
    await expect(diagram.locator('.item.middle')).toHaveAccessibleName(new RegExp(`^${name},`));
  });
  await follow(sample, 'code', async () => {
    await sample.pick(name);
    await expect(screen.activeTab()).toContainText('.yaml');
    const code = await sample.openFile(source);
    const copy = path.join(storage, 'allotment-irrigation');
    const definition = readFileSync(path.join(copy, source), 'utf8').split('\n')[symbolLine];
    await screen.runLens(code, definition.trim(), `${dependents} dependents`);
    const diagram = await sample.webviewFrame('DrBot Diagram');
    await expect(diagram.getByRole('status')).toContainText(`${dependents} linked elements, and none beyond`);
  });

  await test.step('trust, whose step then goes', async () => {
    await stepOf(sample, 'trust').locator('.step-title').click();
    await stepOf(sample, 'trust').locator('.monaco-button').click();
    await page
      .locator('.workspace-trust-editor')
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await expect(page.locator('.part.statusbar')).not.toContainText('Restricted Mode');
    await page
      .locator('.monaco-modal-editor-block')
      .getByRole('button', { name: /^Close/ })
      .first()
      .click();
    await expect(stepOf(sample, 'trust')).toHaveCount(0);
  });

  await test.step('the welcome says that there is no agent, and a starter runs its query', async () => {
    await expect(agentName).toHaveText('No agent');
    await expect(chat.getByText('There is no agent, so these run a query')).toBeInViewport();
    await chat.evaluate(() => (document.body.style.background = 'var(--vscode-sideBar-background)'));
    expect(await accessibilityFaults(chat)).toEqual([]);
    await page.screenshot({ path: 'out/screenshots/tour-no-agent.png' });
    await chat.getByRole('button', { name: 'Set one up' }).press('Enter');
    const card = chat.getByRole('group', { name: 'No agent' });
    await expect(card.getByText('npm install')).toBeInViewport();
    await expect(card.getByRole('button', { name: 'Select Agent' })).toBeFocused();
    await page.screenshot({ path: 'out/screenshots/tour-set-up.png' });
    await chat.getByRole('button', { name: /^What breaks if I change/ }).click();
    await expect(log).toContainText('elements depend on Watering Service');
    await expect(log.locator('.failure')).toHaveCount(0);
  });

  await follow(sample, 'review', () => expect(log).toContainText('1 file changed against HEAD'));
  await follow(sample, 'drift', async () =>
    expect(await unfold(log.locator('.query').last(), 'Source files that are gone')).toContainText(
      'weatherClient.ts',
    ),
  );
  await follow(sample, 'sync', async () => {
    await expect(log).toContainText('Update Forecast Client');
    await expect(log.locator('.proposal .card-head')).toBeInViewport();
    await expect(log.getByRole('button', { name: /^Apply/ })).toBeEnabled();
  });
  await follow(sample, 'compare', async () => {
    await sample.pick('v1.0');
    await expect(log).toContainText('5 elements added');
  });
  await follow(sample, 'ask', () => expect(chat.locator('textarea')).toBeFocused());

  await test.step('the chat notices an agent being installed, and the setting changing', async () => {
    writeFileSync(path.join(sample.home, 'no-claude'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
    await expect(agentName).toHaveText('Claude Code');
    edit(sample.home, 'data/Machine/settings.json', 'no-claude', 'other-claude');
    await expect(agentName).toHaveText('No agent');
  });

  await test.step('the welcome and the palette lead back to the walkthrough', async () => {
    await sample.closeEverything();
    await sample.palette('DrBot: New Chat');
    await chat.getByRole('button', { name: 'Take the tour' }).click();
    await expect(tickOf(sample, 'ask')).toBeVisible();
    await sample.closeEverything();
    await sample.palette('DrBot: Get Started');
    await expect(tickOf(sample, 'ask')).toBeVisible();
  });

  await test.step('a new copy opens in its own window, and leaves this one as it is', async () => {
    write(storage, 'allotment-irrigation/mine.txt', 'My edit');
    await sample.palette('DrBot: Open Sample Model');
    const fresh = await sample.newWindow(() => page.getByRole('button', { name: 'Open a New Copy' }).click());
    await expect(new Screen(fresh).statusBar).toContainText(modelName);
    await expect(fresh.page).toHaveTitle(/allotment-irrigation-2/);
    expect(readFileSync(path.join(storage, 'allotment-irrigation/mine.txt'), 'utf8')).toBe('My edit');
    await fresh.page.close();
  });
  await page.close();
});
