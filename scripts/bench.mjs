// Builds DrBot and measures it against its budgets. Usage: npm run bench [GROUP...]
import { chooseEditor, installPackages, run, runOrThrow } from './lib/setup.mjs';

const groups = process.argv.slice(2);
installPackages('.', '--ignore-scripts');
installPackages('test/pinned');
const editor =
  groups.length === 0 || groups.some((name) => ['host', 'sidebar', 'map'].includes(name))
    ? await chooseEditor()
    : {};
runOrThrow('npm', ['run', '--silent', 'package']);

const { buildSync } = await import('esbuild');
buildSync({
  entryPoints: ['test/bench/main.ts', 'test/bench/hostProbe.ts'],
  outdir: 'out/bench',
  bundle: true,
  platform: 'node',
  packages: 'external',
  logLevel: 'warning',
});
const command = ['scripts/isolated.mjs', process.execPath, 'out/bench/main.js', ...groups];
process.exitCode = run(process.execPath, command, { env: { ...process.env, ...editor } }) ? 0 : 1;
