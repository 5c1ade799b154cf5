// Builds DrBot and measures it against its budgets. Usage: npm run bench [GROUP...]
import { spawnSync } from 'node:child_process';
import { buildSync } from 'esbuild';

function run(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

run('esbuild.mjs', 'cli', 'worker');
buildSync({
  entryPoints: ['test/bench/main.ts'],
  outfile: 'out/bench/main.mjs',
  bundle: true,
  platform: 'node',
  format: 'esm',
  packages: 'external',
  logLevel: 'warning',
});
run('scripts/isolated.mjs', process.execPath, 'out/bench/main.mjs', ...process.argv.slice(2));
