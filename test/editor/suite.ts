// What the editor loads into its extension host. It runs the tests for the workspace that DRBOT_SUITE names.
import { writeFileSync } from 'node:fs';
import Mocha from 'mocha';

const FILES: Record<string, (() => Promise<unknown>)[]> = {
  twoModels: [() => import('./language'), () => import('./commands'), () => import('./live')],
  modelAbove: [() => import('./modelAbove')],
  noModel: [() => import('./noModel')],
};

export async function run(): Promise<void> {
  const { DRBOT_SUITE = '', DRBOT_SUITE_REPORT = '', DRBOT_SUITE_GREP } = process.env;
  const mocha = new Mocha({ timeout: 60_000, slow: 10_000, color: false, grep: DRBOT_SUITE_GREP });
  // The tests are bundled in, so Mocha's globals are set up as if it were loading a file.
  mocha.suite.emit('pre-require', globalThis, __filename, mocha);
  for (const load of FILES[DRBOT_SUITE] ?? []) await load();
  let passed = 0;
  let skipped = 0;
  const failures = await new Promise<number>((resolve) => {
    mocha
      .run(resolve)
      .on('pass', () => passed++)
      .on('pending', () => skipped++);
  });
  writeFileSync(DRBOT_SUITE_REPORT, JSON.stringify({ passed, failed: failures + skipped }));
  if (failures > 0) throw new Error(`${failures} failed`);
}
