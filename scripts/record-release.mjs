// Records the public surface of a release, for test/unit/release to hold later versions to.
// Usage: node scripts/record-release.mjs CHECKOUT, where CHECKOUT is the released commit, built.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { protocolSurface } from '../test/unit/release/protocolSurface.mjs';
import { manifestSurface, mcpSurface, optionSurface, resultSurface } from '../test/unit/release/surface.mjs';
import { ROOT } from './lib/setup.mjs';

if (process.argv.length !== 3) {
  console.error('Name a built checkout of the release: node scripts/record-release.mjs CHECKOUT');
  process.exit(2);
}
const checkout = path.resolve(process.argv[2]);
const { version } = JSON.parse(readFileSync(path.join(checkout, 'package.json'), 'utf8'));
const folder = path.join(ROOT, 'test/fixtures', `release-${version}`);
const sample = path.join(folder, 'sample');
cpSync(path.join(checkout, 'sample'), sample, { recursive: true, filter: (file) => !file.endsWith('.md') });

const mcp = await mcpSurface(checkout, sample);
const surfaces = {
  manifest: manifestSurface(checkout),
  mcp,
  options: await optionSurface(checkout, [...Object.keys(mcp), 'ask', 'chat', 'mcp']),
  protocol: protocolSurface(checkout),
  results: await resultSurface(checkout, sample),
};
for (const [name, surface] of Object.entries(surfaces)) {
  writeFileSync(path.join(folder, `${name}.json`), `${JSON.stringify(surface, null, 1)}\n`);
}
