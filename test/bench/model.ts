/** The load, query, growth and memory budgets, on synthetic models of 1,000 and 10,000 elements. */
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { WorkerModelService } from '../../src/service/workerService';
import { makeModel } from '../support/makeModel';
import { measureNode, runProgram } from './processes';
import { median, timed, type Group, type Report } from './report';

const PROCESS_RUNS = 5;
const QUERY_RUNS = 101;
const PARSE_ONLY = `const fs = require('fs'), yaml = require('yaml');
  for (const file of process.argv.slice(1)) yaml.parse(fs.readFileSync(file, 'utf8'));`;
const SEARCHES = [
  'refund a parcel when the courier reports fraud',
  'custmer consent',
  'Symbol4242',
  'ledger',
];
/** From every operation, over any two links, to the elements at the far end. */
const TWO_HOPS = `SELECT operation.id, a.target, far.id, far.name FROM elements operation
  JOIN links a ON a.source = operation.id JOIN links b ON b.source = a.target JOIN elements far ON far.id = b.target
  WHERE operation.type = 'operation'`;

export const modelGroup: Group = async (report) => {
  const scratch = mkdtempSync(path.join(tmpdir(), 'drbot-bench-'));
  try {
    const small = await wholeProcess(scratch, 1000, 3, report);
    const large = await wholeProcess(scratch, 10_000, 7, report);
    const growth = { timesAtMost: 12 };
    report({
      what: 'growth of time',
      value: large.ms,
      unit: 'ms',
      baseline: { what: 'at 1,000', value: small.ms },
      budget: growth,
    });
    report({
      what: 'growth of memory',
      value: large.peak,
      unit: 'MB',
      baseline: { what: 'at 1,000', value: small.peak },
      budget: growth,
    });
    report({
      what: 'peak memory of drbot trace, 10,000',
      value: large.peak,
      unit: 'MB',
      budget: { atMost: 250 },
    });
    await loadedModel(large, report);
    await applyAsProcess(small, report);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
};

/** The two processes take turns, so that a busy spell slows both. */
async function wholeProcess(scratch: string, size: number, timesFaster: number, report: Report) {
  const root = path.join(scratch, String(size));
  const ids = makeModel(root, size);
  const files = readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => path.join(root, file));
  const trace = ['dist/cli.js', 'trace', ids[0]!, '-C', root];
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let run = 0; run < PROCESS_RUNS; run++) {
    theirs.push(await timed(() => node(['-e', PARSE_ONLY, ...files])));
    ours.push(await timed(() => node(trace)));
  }
  const { peak } = measureNode(scratch, trace);
  const [ms, baseline] = [median(ours), { what: 'parse baseline', value: median(theirs) }];
  report({
    what: `drbot trace as a process, ${size.toLocaleString('en')}`,
    value: ms,
    unit: 'ms',
    baseline,
    budget: { timesFaster },
  });
  return { root, ids, ms, peak, baseline };
}

/** As the editor asks: through the worker, with the check for changed files and the rendering of text. */
async function loadedModel(
  { root, ids, baseline }: Awaited<ReturnType<typeof wholeProcess>>,
  report: Report,
) {
  const location = {
    root,
    manifest: path.join(root, 'documentation-robotics/model/manifest.yaml'),
    folder: root,
    escapes: false,
  };
  const service = new WorkerModelService(location, {
    workerFile: path.resolve('dist/worker.js'),
    mayStartProcesses: false,
  });
  try {
    await service.query('search', { query: 'order' });
    await service.query('sql', { statement: TWO_HOPS });
    const id = (run: number) => ids[(run * 7919) % ids.length];
    const queries: [string, number, (run: number) => object][] = [
      ['find', 500, (run) => ({ id: id(run) })],
      ['trace', 500, (run) => ({ id: id(run) })],
      ['impact', 500, (run) => ({ id: id(run) })],
      ['path', 500, (run) => ({ from: id(run), to: id(run + 1) })],
      ['search', 100, (run) => ({ query: SEARCHES[run % SEARCHES.length] })],
      ['sql', 100, () => ({ statement: TWO_HOPS })],
    ];
    for (const [name, timesFaster, input] of queries) {
      const times: number[] = [];
      for (let run = 0; run < QUERY_RUNS; run++)
        times.push(await timed(() => service.query(name, input(run))));
      report({
        what: `${name} on a loaded model, 10,000`,
        value: median(times),
        unit: 'ms',
        baseline,
        budget: { timesFaster },
      });
    }
  } finally {
    service.dispose();
  }
}

/** Each run has ten adds, ten updates, five links and five deletes of its own, spread over the layers. */
async function applyAsProcess(
  { root, ids, baseline }: Awaited<ReturnType<typeof wholeProcess>>,
  report: Report,
) {
  const times: number[] = [];
  for (let run = 0; run < PROCESS_RUNS; run++) {
    const chosen = Array.from({ length: 15 }, (_, index) => ids[((run * 15 + index) * 13) % ids.length]!);
    const name = (index: number) => `Added ${run} ${index}`;
    const operations = chosen.flatMap((id, index): object[] => {
      const [layer, type] = id.split('.');
      if (index >= 10)
        return [
          { op: 'delete', id },
          { op: 'link', source: name(index - 10), predicate: 'uses', target: chosen[0] },
        ];
      return [
        { op: 'add', layer, type, name: name(index) },
        { op: 'update', id, description: 'Changed' },
      ];
    });
    times.push(await timed(() => node(['dist/cli.js', 'apply', JSON.stringify(operations), '-C', root])));
  }
  report({
    what: 'drbot apply of 30 operations, 1,000',
    value: median(times),
    unit: 'ms',
    baseline,
    budget: { timesFaster: 1 },
  });
}

function node(args: string[]): void {
  runProgram(process.execPath, args);
}
