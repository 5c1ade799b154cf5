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

  /** Shows the Model view alone in the sidebar and folded up, so that the rows that a test opens are in view. */
  async showModelView(): Promise<void> {
    await this.workbench.palette('DrBot: Focus on Model View');
    const chatHeader = this.workbench.page.locator('.part.sidebar .pane-header', { hasText: 'Chat' });
    if ((await chatHeader.getAttribute('aria-expanded')) === 'true') await chatHeader.press('Enter');
    const tree = this.workbench.page.locator('.part.sidebar').getByRole('tree');
    await tree.getByRole('treeitem').first().waitFor();
    await tree.press('ControlOrMeta+ArrowLeft');
  }

  /** The labels of the context menu of a row, which is then closed. */
  async menuOf(row: Locator): Promise<string[]> {
    await this.workbench.openContextMenu(row);
    return this.readMenu();
  }

  /** The labels of an editor's context menu, which is then closed. */
  async editorMenuOf(editor: Locator): Promise<string[]> {
    await this.workbench.openEditorMenu(editor);
    return this.readMenu();
  }

  /** Opens, by keyboard, the hover of the first `text` in an editor. */
  async hoverAt(editor: Locator, text: string): Promise<Locator> {
    const { page } = this.workbench;
    const hover = editor.locator('.monaco-hover:visible');
    await expect(async () => {
      await this.workbench.placeCursor(editor, text);
      await page.keyboard.press('ControlOrMeta+k');
      await page.keyboard.press('ControlOrMeta+i');
      await expect(hover).toContainText('Ask DrBot', { timeout: 3000 });
    }).toPass();
    return hover;
  }

  /** Runs the lens labelled `label` above the line that holds `text`. */
  async runLens(editor: Locator, text: string, label: string): Promise<void> {
    await this.workbench.placeCursor(editor, text);
    await expect(editor.locator('.codelens-decoration a', { hasText: label }).first()).toBeAttached();
    await this.workbench.palette('Show CodeLens Commands for Current Line');
    await this.workbench.pick(label);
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

  private async readMenu(): Promise<string[]> {
    const items = this.workbench.page.locator('.monaco-menu .action-label[aria-label]');
    await items.first().waitFor();
    const labels = await items.allInnerTexts();
    await this.workbench.page.keyboard.press('Escape');
    return labels;
  }
}

/**
 * One workbench for all of a file's tests. The result is filled in before the first. Each test starts with no
 * editor open and the workspace's files as they were made. After a failure, the rest get a new workbench.
 */
export function sharedWorkbench(create: () => Workspace, options: Omit<WorkbenchOptions, 'workspace'> = {}) {
  const shared = {} as { workspace: Workspace; workbench: Workbench; screen: Screen };
  test.beforeAll(async () => {
    shared.workspace = create();
    shared.workbench = await launch({ lean: true, ...options, workspace: shared.workspace.folder });
    shared.workbench.page.context().setDefaultTimeout(20_000);
    shared.screen = new Screen(shared.workbench);
  });
  test.afterEach(async () => {
    const info = test.info();
    if (info.status === 'passed') {
      await shared.workbench.closeEverything();
      shared.workspace.restore?.();
    } else {
      await shared.workbench.page.screenshot({ path: info.outputPath('failure.png') });
    }
  });
  test.afterAll(async () => {
    await shared.workbench.close();
    shared.workspace.remove();
  });
  return shared;
}
