// Installs what the tests need and runs them, cut off from the network and from the user's home.
// Usage: npm test [-- SUITE [ARGUMENT...]], where the arguments go to that suite's runner.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { chooseEditor, installPackages, ROOT, runOrThrow } from './lib/setup.mjs';

const report = (suite) => path.join(ROOT, 'out/reports', `${suite}.json`);

/** `count` reads the runner's report. Whatever did not pass, a skipped test included, has failed. */
const SUITES = {
  unit: {
    command: ['node_modules/vitest/vitest.mjs', 'run', '--reporter=default', '--reporter=json'].concat(
      `--outputFile.json=${report('unit')}`,
    ),
    count: (json) => ({ passed: json.numPassedTests, failed: json.numTotalTests - json.numPassedTests }),
  },
  api: {
    needsEditor: true,
    prepare: bundleApiSuite,
    command: ['out/editor/run.js', report('api')],
    count: (json) => json,
  },
  journeys: {
    needsEditor: true,
    command: ['node_modules/@playwright/test/cli.js', 'test'],
    count: ({ stats }) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky + stats.skipped,
    }),
  },
};

async function bundleApiSuite() {
  const { build } = await import('esbuild');
  await build({
    absWorkingDir: ROOT,
    entryPoints: ['test/editor/run.ts', 'test/editor/suite.ts'],
    outdir: 'out/editor',
    bundle: true,
    platform: 'node',
    packages: 'external',
    sourcemap: 'inline',
  });
}

/** Tells whether the command succeeded. Held output is printed, under its heading, only when the command ends. */
async function runIsolated(heading, command, { env, holdsOutput }) {
  const output = [`\n== ${heading} ==\n`];
  if (!holdsOutput) process.stdout.write(output.pop());
  const child = spawn(process.execPath, ['scripts/isolated.mjs', process.execPath, ...command], {
    cwd: ROOT,
    env,
    stdio: holdsOutput ? ['ignore', 'pipe', 'pipe'] : 'inherit',
  });
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (chunk) => output.push(chunk));
  const [status] = await once(child, 'close');
  for (const chunk of output) process.stdout.write(chunk);
  return status === 0;
}

async function runInTurn(names, args, options) {
  const results = [];
  for (const name of names) results.push(await runSuite(name, args, options));
  return results;
}

async function runSuite(name, args, options) {
  const { prepare, command, count } = SUITES[name];
  mkdirSync(path.dirname(report(name)), { recursive: true });
  rmSync(report(name), { force: true });
  await prepare?.();
  const ok = await runIsolated(name, [...command, ...args], options);
  const { passed, failed } = existsSync(report(name))
    ? count(JSON.parse(readFileSync(report(name), 'utf8')))
    : { passed: 0, failed: 0 };
  // A runner that crashed, or found nothing to run, has no failed test to show for it.
  return { name, passed, failed: ok && passed > 0 ? failed : Math.max(failed, 1) };
}

const [chosen, ...args] = process.argv.slice(2);
if (chosen && !Object.hasOwn(SUITES, chosen)) {
  console.error(`There is no suite "${chosen}". Choose from: ${Object.keys(SUITES).join(', ')}.`);
  process.exit(2);
}
const names = chosen ? [chosen] : Object.keys(SUITES);
const results = [];
try {
  installPackages('.', '--ignore-scripts');
  installPackages('test/pinned');
  // The pinned ACP adapter needs Node 22, which code-server brings with it.
  const oldNode = Number.parseInt(process.versions.node) < 22;
  const editor = oldNode || names.some((name) => SUITES[name].needsEditor) ? await chooseEditor() : {};
  if (oldNode && !editor.CODE_SERVER_PREFIX) {
    throw new Error(
      'With desktop VS Code the tests need Node 22 or later, for the ACP adapter. Switch to it.',
    );
  }
  if (!process.env.DRBOT_VSIX) runOrThrow('npm', ['run', '--silent', 'package']);
  // Every suite waits for much of its time, so those that need no editor run beside those that do.
  const env = { ...process.env, ...editor };
  const withEditor = names.filter((name) => SUITES[name].needsEditor);
  const withoutEditor = names.filter((name) => !SUITES[name].needsEditor);
  const lanes = await Promise.all([
    runInTurn(withoutEditor, args, { env, holdsOutput: withEditor.length > 0 }),
    runInTurn(withEditor, args, { env, holdsOutput: false }),
  ]);
  results.push(...lanes.flat());
} catch (error) {
  console.error(error.message);
  results.push({ name: 'set-up', passed: 0, failed: 1 });
}

const total = (key) => results.reduce((sum, result) => sum + result[key], 0);
console.log();
for (const { name, passed, failed } of results) console.log(`${name}: ${passed} of ${passed + failed}`);
console.log(`${total('passed')} passed, ${total('failed')} failed`);
process.exitCode = total('failed') > 0 ? 1 : 0;
