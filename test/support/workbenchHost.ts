// What the driver needs from an editor, be it code-server or desktop VS Code.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Profile } from './workbenchProfile';

export interface Viewport {
  width: number;
  height: number;
}

export interface EditorWindow {
  page: Page;
  close(): Promise<void>;
}

export interface Host {
  /** Installs the profile's package. */
  install(profile: Profile): Promise<void>;
  /** Opens a folder or a `.code-workspace` file. */
  open(profile: Profile, workspace: string, viewport: Viewport): Promise<EditorWindow>;
  /** Runs a module that exports `run` inside the extension host, and resolves to its exit code. */
  runSuite(profile: Profile, workspace: string, extension: string, suite: string): Promise<number>;
}

/** Polls until `probe` gives a truthy value. */
export async function until<T>(
  what: string,
  probe: () => T | Promise<T>,
  timeout = 30_000,
): Promise<Exclude<T, false | undefined | null>> {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(50)) {
    const value = await probe();
    if (value) return value as Exclude<T, false | undefined | null>;
  }
  throw new Error(`Timed out waiting for ${what}`);
}
