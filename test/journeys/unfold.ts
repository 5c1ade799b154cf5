import type { Locator } from '@playwright/test';

/** Opens one group of a drawn result, and returns it. */
export async function unfold(result: Locator, title: string): Promise<Locator> {
  const group = result.locator(`.result-group:has(.group-title:text-is("${title}"))`);
  if ((await group.getAttribute('open')) === null) await group.locator('summary').click();
  return group;
}
