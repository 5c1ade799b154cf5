/** The code index's budgets, on the sources of two packages that are installed anyway. */
import { appendFileSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { WorkerModelService } from '../../src/service/workerService';
import { locationWithoutModel } from '../../src/workspace/locationWithoutModel';
import { measureNode, runProgram } from './processes';
import { median, timed, type Group, type Report } from './report';

/** About 100,000 and 90,000 lines. */
export const REAL_CODE = { JavaScript: 'node_modules/eslint/lib', TypeScript: 'node_modules/zod/src' };

const RUNS = 3;
const CLI = path.resolve('dist/cli.js');
const CRUISER = path.resolve('node_modules/dependency-cruiser/bin/dependency-cruise.mjs');
const CRUISER_FLAGS = ['--no-config', '--ts-pre-compilation-deps', '--output-type', 'json'];

export const codeGroup: Group = async (report) => {
  const scratch = mkdtempSync(path.join(tmpdir(), 'drbot-bench-'));
  process.env.XDG_CACHE_HOME = path.join(scratch, 'cache');
  try {
    const typescript = mappedCopy(path.join(scratch, 'typescript'), REAL_CODE.TypeScript);
    await againstCruiser(typescript, 'TypeScript', report);
    const javascript = mappedCopy(path.join(scratch, 'javascript'), REAL_CODE.JavaScript);
    const once = await againstCruiser(javascript, 'JavaScript', report);
    await oneFileSaved(javascript, report);
    tenTimes(javascript, once, report);
  } finally {
    delete process.env.XDG_CACHE_HOME;
    rmSync(scratch, { recursive: true, force: true });
  }
};

/** A git repository with the code in `src`, and the model that `map` makes of it. */
function mappedCopy(root: string, code: string): string {
  cpSync(code, path.join(root, 'src'), { recursive: true });
  const proposal = runProgram(process.execPath, [CLI, 'map', '--json'], { cwd: root }).stdout;
  runProgram(process.execPath, [CLI, 'apply', '-'], { cwd: root, input: proposal });
  runProgram('git', ['init', '-q'], { cwd: root });
  runProgram('git', ['add', '.'], { cwd: root });
  runProgram(
    'git',
    ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.test', 'commit', '-qm', 'Add'],
    { cwd: root },
  );
  return root;
}

/** The processes take turns, so that a busy spell slows all. */
async function againstCruiser(root: string, language: string, report: Report) {
  const runs = [];
  for (let turn = 0; turn < RUNS; turn++) {
    const cruiser = await timed(() =>
      runProgram(process.execPath, [CRUISER, ...CRUISER_FLAGS, 'src'], { cwd: root }),
    );
    clearCache();
    runs.push({ cruiser, cold: drift(root), warm: drift(root) });
  }
  const baseline = { what: 'dependency-cruiser', value: median(runs.map(({ cruiser }) => cruiser)) };
  const ms = median(runs.map(({ cold }) => cold.ms));
  const cachedMs = median(runs.map(({ warm }) => warm.ms));
  const peak = Math.max(...runs.map(({ cold }) => cold.peak));
  const what = `drbot drift, ${language}`;
  report({ what: `${what}, no cache`, value: ms, unit: 'ms', baseline, budget: { timesFaster: 1.5 } });
  report({ what: `${what}, cached`, value: cachedMs, unit: 'ms', baseline, budget: { timesFaster: 6 } });
  report({ what: `peak memory of ${what}`, value: peak, unit: 'MB', budget: { atMost: 400 } });
  return { ms, peak };
}

/** As in the editor: through the model's worker, until it says that the index has changed. */
async function oneFileSaved(root: string, report: Report): Promise<void> {
  clearCache();
  let onChange = () => {};
  const service = new WorkerModelService(locationWithoutModel(root), {
    workerFile: path.resolve('dist/worker.js'),
    mayStartProcesses: true,
    onCodeIndexChange: () => onChange(),
  });
  const refresh = () =>
    new Promise<void>((resolve) => {
      onChange = resolve;
      service.refreshCodeIndex();
    });
  try {
    await service.query('list', {});
    const baseline = { what: 'building it', value: await timed(refresh) };
    const times = [];
    for (let save = 0; save < 11; save++) {
      appendFileSync(path.join(root, 'src/linter/linter.js'), `function added${save}() {}\n`);
      times.push(await timed(refresh));
    }
    const what = 'the index after one file is saved';
    report({ what, value: median(times), unit: 'ms', baseline, budget: { timesFaster: 20 } });
  } finally {
    service.dispose();
  }
}

function tenTimes(root: string, once: { ms: number; peak: number }, report: Report): void {
  for (let copy = 1; copy < 10; copy++) {
    cpSync(REAL_CODE.JavaScript, path.join(root, `src${copy}`), { recursive: true });
  }
  clearCache();
  const { ms, peak } = drift(root);
  const budget = { timesAtMost: 12 };
  const against = (value: number) => ({ what: 'a tenth of it', value });
  report({ what: 'time with ten times the code', value: ms, unit: 'ms', baseline: against(once.ms), budget });
  report({ what: 'memory with the same', value: peak, unit: 'MB', baseline: against(once.peak), budget });
}

function drift(root: string): { ms: number; peak: number } {
  return measureNode(path.dirname(root), [CLI, 'drift'], root);
}

function clearCache(): void {
  rmSync(process.env.XDG_CACHE_HOME!, { recursive: true, force: true });
}
