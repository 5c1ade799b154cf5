import { readFileSync } from 'node:fs';
import type { Frame } from '@playwright/test';
import type { AxeResults } from 'axe-core';
import { repositoryFile } from '../support/pinnedAgents';

/** What axe finds wrong in a page, as it is next painted. */
export async function accessibilityFaults(frame: Frame, skipped: string[] = []): Promise<string[]> {
  await frame.evaluate(readFileSync(repositoryFile('node_modules/axe-core/axe.min.js'), 'utf8'));
  // The toolkit's controls take a new theme's colours only in the next animation frame.
  await frame.evaluate(() => new Promise(requestAnimationFrame));
  const rules = Object.fromEntries(skipped.map((rule) => [rule, { enabled: false }]));
  const results: AxeResults = await frame.evaluate(
    `axe.run(document, ${JSON.stringify({ iframes: false, rules })})`,
  );
  return results.violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}
