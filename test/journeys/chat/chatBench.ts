// A real workbench on a copy of the sample, with the real Claude Code talking to a scripted API.
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test, type Frame, type Locator } from '@playwright/test';
import { CLAUDE, createAgentHome, repositoryFile, type AgentHome } from '../../support/pinnedAgents';
import {
  sequence,
  startScriptedApi,
  type Reply,
  type Script,
  type ScriptedApi,
} from '../../support/scriptedApi';
import { launch, type Workbench, type WorkbenchOptions } from '../../support/workbench';

export const VALVE = 'application.applicationcomponent.valve-controller';
export const SERVICE = 'application.applicationservice.watering-service';

export class ChatBench {
  api!: ScriptedApi;
  home!: AgentHome;
  workbench!: Workbench;
  folder!: string;
  frame!: Frame;

  get log(): Locator {
    return this.frame.getByRole('log');
  }

  get box(): Locator {
    return this.frame.getByRole('textbox', { name: 'Message DrBot' });
  }

  get answer(): Locator {
    return this.log.locator('.answer').last();
  }

  /** The chips in the message box that will go with the message. */
  get chips(): Locator {
    return this.frame.locator('.composer .chip:not(.offered)');
  }

  /** What the API last received. */
  get request() {
    return this.api.requests.at(-1)!;
  }

  button(name: string): Locator {
    return this.frame.getByRole('button', { name, exact: true }).last();
  }

  async findFrame(): Promise<void> {
    this.frame = await this.workbench.webviewFrame('DrBot');
    await this.frame.getByRole('combobox', { name: 'Permissions' }).waitFor();
  }

  async open(): Promise<void> {
    await this.workbench.palette('DrBot: Open Chat');
    await this.findFrame();
  }

  async newChat(): Promise<void> {
    await this.workbench.palette('DrBot: New Chat');
    await this.findFrame();
    await expect(this.log.locator('.welcome')).toBeVisible();
  }

  /** Ends what the last test left running, open or typed. */
  async reset(): Promise<void> {
    await this.workbench.closeEverything();
    await this.open();
    if (await this.button('Stop').isVisible()) await this.box.press('Escape');
    await expect(this.button('Stop')).toBeHidden();
    await this.newChat();
    await this.box.fill('');
    const removers = this.frame.locator('.composer .chip .remove');
    while ((await removers.count()) > 0) await removers.first().click();
    this.api.requests.length = 0;
    this.reply('ok');
  }

  /** Attaches an element by its name, through the list of completions. */
  async attach(name: string): Promise<void> {
    await this.box.pressSequentially(` @${name}`);
    await this.frame.getByRole('option', { name }).first().click();
  }

  /** Scripts the API's next replies. */
  reply(...replies: (Reply | Script)[]): void {
    this.api.script(sequence(...replies));
  }

  async type(message: string): Promise<void> {
    await this.box.fill(message);
    await this.box.press('Enter');
  }

  /** Does something that asks a question, and waits for the end of its turn. */
  async turn(begin: () => Promise<unknown>): Promise<void> {
    const before = await this.log.locator('.turn-end').count();
    await begin();
    await expect(this.log.locator('.turn-end')).toHaveCount(before + 1);
    await expect(this.button('Stop')).toBeHidden();
  }

  async ask(message: string, ...replies: (Reply | Script)[]): Promise<void> {
    this.reply(...replies);
    await this.turn(() => this.type(message));
  }

  async choose(control: string, option: string | RegExp): Promise<void> {
    await this.frame.getByRole('combobox', { name: control }).click();
    const choice = this.frame.getByRole('option', { name: option }).first();
    await expect(choice).toBeInViewport({ ratio: 0.9 });
    await choice.click();
  }
}

/** Tags the first test of a workbench, if the chat must not have been opened before it. */
export const UNOPENED = { tag: '@unopened' };

/**
 * One workbench for all of a file's tests. `prepare` may change the folder and home, and adds options. Each test
 * starts in a new chat, with no editor open and the files as prepared. After a failure the rest get a new workbench.
 */
export function chatBench(
  prepare: (bench: ChatBench) => Partial<WorkbenchOptions> | void = () => undefined,
): ChatBench {
  const bench = new ChatBench();
  const prepared = () => path.join(bench.home.home, 'prepared');
  let isUsed = false;
  test.beforeAll(async () => {
    bench.api = await startScriptedApi();
    bench.home = createAgentHome(bench.api.url);
    bench.folder = path.join(bench.home.home, 'jardin d’été');
    cpSync(repositoryFile('sample'), bench.folder, { recursive: true });
    const options = prepare(bench) ?? {};
    cpSync(bench.folder, prepared(), { recursive: true });
    isUsed = false;
    bench.workbench = await launch({
      workspace: bench.folder,
      viewport: { width: 1280, height: 1000 },
      lean: true,
      ...options,
      env: { ...bench.home.env, ...options.env },
      settings: { 'drbot.claudePath': CLAUDE, ...options.settings },
    });
    bench.workbench.page.context().setDefaultTimeout(20_000);
  });
  test.beforeEach(async () => {
    if (isUsed) {
      await bench.reset();
      restoreFolder(bench.folder, prepared());
    } else if (!test.info().tags.includes(UNOPENED.tag)) await bench.open();
    isUsed = true;
  });
  test.afterEach(async () => {
    const info = test.info();
    if (info.status !== 'passed')
      await bench.workbench.page.screenshot({ path: info.outputPath('failure.png') });
  });
  test.afterAll(async () => {
    await bench.workbench.close();
    await bench.api.close();
    // The agents outlive the editor by a moment, and write to their home as they go.
    await expect(() => bench.home.remove()).toPass({ timeout: 20_000 });
  });
  return bench;
}

function restoreFolder(folder: string, prepared: string): void {
  rmSync(path.join(folder, '.git'), { recursive: true, force: true });
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    const isNew = !existsSync(path.join(prepared, name));
    if (isNew) rmSync(path.join(folder, name), { recursive: true, force: true });
  }
  cpSync(prepared, folder, { recursive: true });
}
