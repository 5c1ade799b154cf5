import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { sampleSubject } from '../support/sampleSubject';
import { REPOSITORY } from '../support/workbenchProfile';
import { emptyWorkspace } from '../support/workspaces';
import { Screen, sharedWorkbench } from './screen';

const shared = sharedWorkbench(emptyWorkspace, { trust: true });

test('the walkthrough opens', async () => {
  const { workbench } = shared;
  await workbench.palette('Welcome: Open Walkthrough...');
  await workbench.pick('Get started with DrBot');
  await expect(workbench.page.locator('.getting-started-step')).toHaveCount(5);
});

test('"set its path" opens the settings of the workspace', async () => {
  const { workbench } = shared;
  await workbench.palette('DrBot: Focus on Model View');
  await workbench.page.locator('.welcome-view').getByText('set its path').press('Enter');
  const settings = workbench.page.locator('.settings-editor');
  await expect(settings.locator('.settings-tabs-widget .checked')).toHaveText('Workspace');
  await expect(settings.locator('.setting-item-label', { hasText: 'Model Path' })).toBeVisible();
});

test('with no model a command says where DrBot looked, and the sample that it offers works untrusted', async () => {
  const { workbench } = shared;
  await workbench.palette('DrBot: Go to Element…');
  const notice = workbench.page.locator('.notification-toast', {
    hasText: 'No Documentation Robotics model',
  });
  await expect(notice).toContainText('мои модели');
  await expect(shared.screen.statusBar).toHaveCount(0);

  const sample = await workbench.newWindow(() =>
    notice.getByRole('button', { name: 'Open Sample Model' }).click(),
  );
  const screen = new Screen(sample);
  const { modelName, name, source, symbolLine, dependents } = sampleSubject(path.join(REPOSITORY, 'sample'));
  await expect(screen.statusBar).toContainText(modelName);
  await expect((await sample.webviewFrame('DrBot')).locator('body')).toContainText(modelName);
  await expect(sample.page.locator('.part.statusbar')).toContainText('Restricted Mode');
  const code = await sample.openFile(source);
  const definition = readFileSync(path.join(REPOSITORY, 'sample', source), 'utf8').split('\n')[symbolLine];
  await screen.runLens(code, definition.trim(), `${dependents} dependents`);
  const diagram = await sample.webviewFrame('DrBot Diagram');
  await expect(diagram.locator('.item.middle')).toHaveAccessibleName(new RegExp(`^${name},`));
  await expect(diagram.getByRole('status')).toContainText(`${dependents} linked elements, and none beyond`);
  await sample.page.close();
});
