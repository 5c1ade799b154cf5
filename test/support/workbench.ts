// Drives the packaged extension in a real VS Code workbench. `npm test` chooses the editor and names it in
// CODE_SERVER_PREFIX (code-server) or DRBOT_VSCODE (desktop).
import { readdirSync } from 'node:fs';
import path from 'node:path';
import type { Frame, Locator, Page } from '@playwright/test';
import { codeServer } from './workbenchCodeServer';
import { desktop } from './workbenchDesktop';
import { until, type EditorWindow, type Host, type Viewport } from './workbenchHost';
import { createProfile, type Profile, type ProfileOptions } from './workbenchProfile';

export interface WorkbenchOptions extends ProfileOptions {
  /** A folder or a `.code-workspace` file. */
  workspace: string;
  viewport?: Viewport;
}

const THEME_CLASSES = {
  'Light Modern': 'vs',
  'Dark Modern': 'vs-dark',
  'Dark High Contrast': 'hc-black',
  'Light High Contrast': 'hc-light',
};
export type Theme = keyof typeof THEME_CLASSES;

/** Opens an editor on a fresh profile. Share one for each test file, and `close` it. */
export async function launch(options: WorkbenchOptions): Promise<Workbench> {
  const host = chooseHost();
  const profile = createProfile(options);
  let window: EditorWindow | undefined;
  try {
    await ensureInstalled(host, profile);
    const viewport = options.viewport ?? { width: 1280, height: 800 };
    window = await host.open(profile, path.resolve(options.workspace), viewport);
    const workbench = new Workbench(window, profile);
    await workbench.ready();
    return workbench;
  } catch (error) {
    await window?.close();
    profile.remove();
    throw error;
  }
}

/** Runs `suite` in the extension host, against the packaged extension. Resolves to its exit code. */
export async function runExtensionTests(suite: string, options: WorkbenchOptions): Promise<number> {
  const host = chooseHost();
  const profile = createProfile(options);
  try {
    const extension = await ensureInstalled(host, profile);
    return await host.runSuite(profile, options.workspace, extension, suite);
  } finally {
    profile.remove();
  }
}

/** Installs the package unless an earlier profile did, and returns the extension's folder. */
async function ensureInstalled(host: Host, profile: Profile): Promise<string> {
  const findInstalled = () => readdirSync(profile.extensions).find((name) => name.startsWith('drbot.'));
  if (!findInstalled()) await host.install(profile);
  const installed = findInstalled();
  if (!installed) throw new Error(`${profile.vsix} did not install. Run "npm run package" again.`);
  return path.join(profile.extensions, installed);
}

function chooseHost(): Host {
  const { CODE_SERVER_PREFIX, DRBOT_VSCODE } = process.env;
  if (DRBOT_VSCODE) return desktop(DRBOT_VSCODE);
  if (CODE_SERVER_PREFIX) return codeServer(CODE_SERVER_PREFIX);
  throw new Error('No editor to test in. Run "npm test", or set CODE_SERVER_PREFIX or DRBOT_VSCODE.');
}

export class Workbench {
  readonly page: Page;
  /** The editor's home folder, which also holds its profile under `data/`. */
  readonly home: string;
  /** The text box of the palette, and of any quick pick or input box. */
  readonly quickInput: Locator;

  constructor(
    private readonly window: EditorWindow,
    private readonly profile: Profile,
  ) {
    this.page = window.page;
    this.home = profile.root;
    this.quickInput = this.page.locator('.quick-input-widget input.input');
  }

  /** Waits until the window has loaded its extensions. */
  async ready(): Promise<void> {
    const timeout = 60_000;
    await this.page.locator('.monaco-workbench .part.statusbar').waitFor({ timeout });
    await this.page.waitForFunction(
      () => performance.getEntriesByName('code/didLoadExtensions').length,
      null,
      {
        timeout,
      },
    );
  }

  /** Runs a command by its whole label, such as `DrBot: Open Chat`. */
  palette(command: string): Promise<void> {
    return this.choose(`>${command}`, command, true);
  }

  /** In a quick pick that is open or about to open, types `text` and clicks the row labelled `label`. */
  pick(text: string, label = text): Promise<void> {
    return this.choose(text, label, false);
  }

  /** In an open quick pick, types `text`, moves down, and presses Enter while the extension's new list is on its way. */
  async enterAheadOfResults(text: string, rowsDown = 0): Promise<void> {
    await this.quickInput.evaluate(
      async (input: HTMLInputElement, typed) => {
        const press = (code: string, keyCode: number) =>
          input.dispatchEvent(new KeyboardEvent('keydown', { code, keyCode, bubbles: true }));
        input.value = typed.text;
        input.dispatchEvent(new Event('input'));
        await new Promise((resolve) => setTimeout(resolve));
        // A busy window stands for a slow connection.
        const end = performance.now() + 1000;
        while (performance.now() < end);
        for (let row = 0; row < typed.rowsDown; row++) press('ArrowDown', 40);
        press('Enter', 13);
      },
      { text, rowsDown },
    );
  }

  /** Opens a file by its path in the workspace, and returns its editor. */
  async openFile(file: string): Promise<Locator> {
    await this.choose(file, path.posix.basename(file), true);
    const editor = this.editor(file);
    await editor.locator('.view-line').first().waitFor();
    return editor;
  }

  /** The text editor that shows the file whose path ends with `file`. */
  editor(file: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri$="${encodeURI(file)}"]`);
  }

  /** The inner frame of the webview whose `<title>` is `title`. Ask again after a reload. */
  webviewFrame(title: string): Promise<Frame> {
    return until(`the webview "${title}"`, async () => {
      for (const frame of this.page.frames()) {
        // Frames are replaced while a webview loads.
        if (await showsPage(frame, title).catch(() => false)) return frame;
      }
      return undefined;
    });
  }

  /** Selects the first occurrence of `text`, through the Find widget, so it need not be in view. */
  async selectText(editor: Locator, text: string): Promise<void> {
    const { keyboard } = this.page;
    const find = editor.locator('.find-widget.visible');
    const attempt = async () => {
      const timeout = 2500;
      await this.focusEditor(editor);
      await keyboard.press(process.platform === 'darwin' ? 'Meta+ArrowUp' : 'Control+Home');
      await keyboard.press('ControlOrMeta+f');
      const input = find.getByRole('textbox', { name: 'Find' });
      await input.fill('', { timeout });
      await input.fill(text, { timeout });
      await find.locator('.matchesCount', { hasText: /^1 of/ }).waitFor({ state: 'attached', timeout });
      await input.press('Escape', { timeout });
      await find.waitFor({ state: 'detached', timeout });
    };
    await until(`"${text}" in the editor`, () => succeeds(attempt()));
  }

  /** Puts the cursor before the first occurrence of `text`, with nothing selected. */
  async placeCursor(editor: Locator, text: string): Promise<void> {
    await this.selectText(editor, text);
    await this.page.keyboard.press('ArrowLeft');
  }

  /** Runs an item of a text editor's context menu, at the cursor. It is opened by keyboard. */
  editorMenu(editor: Locator, label: string): Promise<void> {
    return this.runMenuItem(() => this.openEditorMenu(editor), label);
  }

  /** Runs an item of the context menu of `target`, such as a row of a tree. For text, use `editorMenu`. */
  contextMenu(target: Locator, label: string): Promise<void> {
    return this.runMenuItem(() => this.openContextMenu(target), label);
  }

  async openEditorMenu(editor: Locator): Promise<void> {
    await this.focusEditor(editor);
    await this.page.keyboard.press('Shift+F10');
  }

  async openContextMenu(target: Locator): Promise<void> {
    await target.click({ button: 'right' });
  }

  /** Closes any menu, quick pick, notification and editor, discarding unsaved text. */
  async closeEverything(): Promise<void> {
    await this.page.keyboard.press('Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    const unsaved = this.page.locator('.tabs-container .tab.dirty');
    await until('unsaved editors to close', async () => {
      if ((await unsaved.count()) === 0) return true;
      await this.palette('View: Revert and Close Editor');
      return false;
    });
    if ((await tabs.count()) > 0) await this.palette('View: Close All Editors');
    await tabs.first().waitFor({ state: 'detached' });
    if (await this.page.locator('.notification-toast').first().isVisible()) {
      await this.palette('Notifications: Clear All Notifications');
    }
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.palette('Preferences: Color Theme');
    await this.page.getByPlaceholder(/Color Theme/).waitFor();
    await this.pick(theme);
    await this.page.locator(`.monaco-workbench.${THEME_CLASSES[theme]}`).waitFor();
  }

  /** Drags the edge of the open sidebar. */
  async setSidebarWidth(width: number): Promise<void> {
    const box = await this.page.locator('.part.sidebar').boundingBox();
    if (!box) throw new Error('The sidebar is closed. Open a view before setting its width.');
    const y = box.y + 20;
    await this.page.mouse.move(box.x + box.width, y);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + width, y, { steps: 4 });
    await this.page.mouse.up();
  }

  /** Runs a command that loads the window again, and waits for the new one. */
  async reload(command = 'Developer: Reload Window'): Promise<void> {
    await Promise.all([this.page.waitForEvent('load', { timeout: 60_000 }), this.palette(command)]);
    await this.ready();
  }

  /** Does something that opens a second window, and drives that one. It closes with this one. */
  async newWindow(action: () => Promise<void>): Promise<Workbench> {
    const [page] = await Promise.all([this.page.context().waitForEvent('page'), action()]);
    const other = new Workbench({ ...this.window, page }, this.profile);
    await other.ready();
    return other;
  }

  async close(): Promise<void> {
    await this.window.close();
    this.profile.remove();
  }

  private async focusEditor(editor: Locator): Promise<void> {
    await editor.locator('.native-edit-context, textarea.inputarea').first().focus();
  }

  private async runMenuItem(openMenu: () => Promise<void>, label: string): Promise<void> {
    const item = this.page.getByRole('menuitem', { name: label });
    // A menu does not change while it is open, so an item whose condition came true late needs a new one.
    await until(`"${label}" in the context menu`, async () => {
      await openMenu();
      if (await succeeds(item.waitFor({ timeout: 2000 }))) return true;
      if (await this.page.getByRole('menu').first().isVisible()) await this.page.keyboard.press('Escape');
      return false;
    });
    // A menu that has just opened ignores a fast click.
    await item.click({ delay: 200 });
  }

  /** Enter would run whichever row is on top, so this clicks, and retypes while the list is still filling. */
  private async choose(text: string, label: string, open: boolean): Promise<void> {
    const row = this.page
      .locator('.quick-input-list .monaco-list-row')
      .filter({ has: this.page.getByText(label, { exact: true }) })
      .first();
    let timeout = 1250;
    const attempt = async () => {
      // Retyping starts a search again, so on a slow machine each attempt must wait longer.
      timeout *= 2;
      if (open && !(await this.quickInput.isVisible())) {
        // A closing palette hands the focus back. A webview takes it late, and so closes the next quick pick.
        await this.page.locator('.part.statusbar').evaluate(takeFocusFromWebview);
        await this.page.keyboard.press('F1');
      }
      const typed = await this.quickInput.inputValue({ timeout });
      if (typed === text) await this.quickInput.fill('', { timeout });
      await this.quickInput.fill(text, { timeout });
      await row.waitFor({ timeout });
      const mayStayOpen = open || (await row.getByRole('checkbox').count()) > 0;
      // A click that timed out after it was sent would be made twice.
      await row.click({ timeout: 15_000 });
      // A click is lost if the extension replaces the list's items at that moment.
      if (!mayStayOpen) await row.waitFor({ state: 'hidden', timeout: 10_000 });
    };
    await until(`"${label}" in the quick pick`, () => succeeds(attempt()));
  }
}

function takeFocusFromWebview(statusBar: HTMLElement): void {
  if (document.activeElement?.tagName !== 'IFRAME') return;
  statusBar.style.setProperty('outline', 'none', 'important');
  statusBar.focus();
}

function succeeds(action: Promise<unknown>): Promise<boolean> {
  return action.then(
    () => true,
    () => false,
  );
}

async function showsPage(frame: Frame, title: string): Promise<boolean> {
  if (!frame.parentFrame()?.parentFrame()) return false;
  if ((await (await frame.frameElement()).getAttribute('id')) !== 'active-frame') return false;
  return frame.evaluate((wanted) => document.readyState === 'complete' && document.title === wanted, title);
}
