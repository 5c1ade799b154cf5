/** Bundles the `drbot` command from the source, for the tests of one file. */
import { buildSync } from 'esbuild';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll } from 'vitest';

/** Returns the path that the bundle has once the tests begin. */
export function bundleCli(): string {
  // From inside the package, the bundle finds the SQL thread and the grammars.
  mkdirSync('out', { recursive: true });
  const folder = mkdtempSync(path.resolve('out', 'cli-'));
  const outfile = path.join(folder, 'cli.js');
  beforeAll(() => {
    buildSync({
      entryPoints: ['src/cli/main.ts'],
      outfile,
      bundle: true,
      platform: 'node',
      mainFields: ['module', 'main'],
    });
  });
  afterAll(() => rmSync(folder, { recursive: true }));
  return outfile;
}
