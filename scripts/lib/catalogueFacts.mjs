// Evaluates src/queries/catalogueFacts.ts at build time.
import { rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './setup.mjs';

/** Returns the map from each query's name to its facts. */
export async function readCatalogueFacts() {
  const outfile = path.join(ROOT, `out/catalogue-${process.pid}.cjs`);
  await build({
    entryPoints: [path.join(ROOT, 'src/queries/catalogueFacts.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  try {
    return createRequire(import.meta.url)(outfile).catalogueFacts;
  } finally {
    rmSync(outfile);
  }
}
