// A real workbench on a copy of the sample, with the real Claude Code talking to a scripted API.
import { cpSync } from 'node:fs';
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

/** One workbench for all of a file's tests. `prepare` may change the folder and home, and adds options. */
export function chatBench(
  prepare: (bench: ChatBench) => Partial<WorkbenchOptions> | void = () => undefined,
): ChatBench {
  const bench = new ChatBench();
  test.describe.configure({ mode: 'serial' });
  test.beforeAll(async () => {
    bench.api = await startScriptedApi();
    bench.home = createAgentHome(bench.api.url);
    bench.folder = path.join(bench.home.home, 'jardin d’été');
    cpSync(repositoryFile('sample'), bench.folder, { recursive: true });
    const options = prepare(bench) ?? {};
    bench.workbench = await launch({
      workspace: bench.folder,
      viewport: { width: 1280, height: 1000 },
      ...options,
      env: { ...bench.home.env, ...options.env },
      settings: { 'drbot.claudePath': CLAUDE, ...options.settings },
    });
    bench.workbench.page.context().setDefaultTimeout(20_000);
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

/** A promise that holds a scripted reply until the test lets it go on. */
export function gate(): { until: Promise<void>; open: () => void } {
  let open!: () => void;
  const until = new Promise<void>((resolve) => (open = resolve));
  return { until, open };
}
