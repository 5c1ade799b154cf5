/** Runs axe on the chat in each kind of theme, and leaves its pictures in out/screenshots. */
import { expect } from '@playwright/test';
import { repositoryFile } from '../../support/pinnedAgents';
import type { Theme } from '../../support/workbench';
import { accessibilityFaults } from '../accessibility';
import type { ChatBench } from './chatBench';

const THEMES: Theme[] = ['Light Modern', 'Light High Contrast', 'Dark High Contrast', 'Dark Modern'];

export async function violations(chat: ChatBench): Promise<string[]> {
  // The page is transparent, and axe cannot see the sidebar's colour behind its frame.
  await chat.frame.evaluate(() => (document.body.style.background = 'var(--vscode-sideBar-background)'));
  return accessibilityFaults(chat.frame);
}

export async function lookAt(chat: ChatBench, name: string): Promise<void> {
  const { workbench } = chat;
  for (const theme of THEMES) {
    await workbench.setTheme(theme);
    await expect(chat.frame.locator('body')).toHaveAttribute('data-vscode-theme-name', theme);
    for (const width of [600, 300]) {
      await workbench.setSidebarWidth(width);
      await expect.poll(() => chat.frame.evaluate(() => Math.round(innerWidth / 100) * 100)).toBe(width);
      const overflow = await chat.log.evaluate((log) => log.scrollWidth - log.clientWidth);
      expect.soft(overflow, `${theme} at ${width}`).toBe(0);
      const file = `out/screenshots/${name}-${theme.toLowerCase().replaceAll(' ', '-')}-${width}.png`;
      await workbench.page.locator('.part.sidebar').screenshot({ path: repositoryFile(file) });
    }
    expect.soft(await violations(chat), theme).toEqual([]);
  }
}
