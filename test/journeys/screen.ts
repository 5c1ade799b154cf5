// The parts of the workbench that the editor's journeys look at.
import { expect, test, type Locator } from '@playwright/test';
import { launch, type Workbench, type WorkbenchOptions } from '../support/workbench';
import type { Workspace } from '../support/workspaces';

export const ASK = 'Ask DrBot about this element';

export class Screen {
  readonly statusBar: Locator;

  constructor(readonly workbench: Workbench) {
    this.statusBar = workbench.page.locator('.statusbar-item[id="drbot.drbot.drbot.model"]');
  }

  /** A row of whichever tree the sidebar shows, by its label. */
  row(label: string): Locator {
    const { page } = this.workbench;
    return page
      .locator('.part.sidebar')
      .getByRole('treeitem')
      .filter({ has: page.getByText(label, { exact: true }) });
  }

  async expand(...labels: string[]): Promise<void> {
    for (const label of labels) {
      const row = this.row(label).first();
      if ((await row.getAttribute('aria-expanded')) === 'false') await row.click();
    }
  }

  /** A line of an editor, by some of its text. */
  line(editor: Locator, text: string): Locator {
    return editor.locator('.view-line > span', { hasText: text }).first();
  }

  activeTab(): Locator {
    return this.workbench.page.locator('.editor-group-container.active .tab.active');
  }

  /** The labels of a context menu, which is then closed. */
  async menuOf(target: Locator): Promise<string[]> {
    const items = this.workbench.page.locator('.monaco-menu .action-label[aria-label]');
    await target.click({ button: 'right' });
    await items.first().waitFor();
    const labels = await items.allInnerTexts();
    await this.workbench.page.keyboard.press('Escape');
    return labels;
  }

  /** Checks the chips above the chat's message box, and then removes them. */
  async expectAttached(...labels: (string | RegExp)[]): Promise<void> {
    const chat = await this.workbench.webviewFrame('DrBot');
    const chips = chat.getByRole('group', { name: 'Attachments' }).locator('.chip:not(.offered)');
    await expect(chips).toHaveText(labels);
    while ((await chips.count()) > 0) await chips.first().getByTitle('Remove').click();
  }

  async transcript(): Promise<Locator> {
    return (await this.workbench.webviewFrame('DrBot')).getByRole('log');
  }
}

/** One workbench for all of a file's tests. The result is filled in before the first. */
export function sharedWorkbench(create: () => Workspace, options: Omit<WorkbenchOptions, 'workspace'> = {}) {
  const shared = {} as { workspace: Workspace; workbench: Workbench; screen: Screen };
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async () => {
    shared.workspace = create();
    shared.workbench = await launch({ ...options, workspace: shared.workspace.folder });
    shared.workbench.page.context().setDefaultTimeout(20_000);
    shared.screen = new Screen(shared.workbench);
  });
  test.afterEach(async () => {
    const info = test.info();
    if (info.status !== 'passed')
      await shared.workbench.page.screenshot({ path: info.outputPath('failure.png') });
  });
  test.afterAll(async () => {
    await shared.workbench.close();
    shared.workspace.remove();
  });
  return shared;
}
