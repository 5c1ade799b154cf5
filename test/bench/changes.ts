/** How `changes` grows when every element's source is a folder that holds every changed file. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { git, write } from '../support/scratchFiles';
import { measureNode } from './processes';
import type { Group } from './report';

const MODEL = 'documentation-robotics/model';

export const changesGroup: Group = (report) => {
  const scratch = mkdtempSync(path.join(tmpdir(), 'drbot-bench-'));
  try {
    const small = review(scratch, 100, 500);
    const large = review(scratch, 1000, 5000);
    const what = '100 by 500';
    const budget = { timesAtMost: 12 };
    report({
      what: 'changes, 1,000 elements by 5,000 files',
      value: large.ms,
      unit: 'ms',
      baseline: { what, value: small.ms },
      budget,
    });
    report({
      what: 'its peak memory',
      value: large.peak,
      unit: 'MB',
      baseline: { what, value: small.peak },
      budget,
    });
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return Promise.resolve();
};

function review(scratch: string, elementCount: number, fileCount: number) {
  const root = path.join(scratch, String(elementCount));
  const elements = Array.from(
    { length: elementCount },
    (_, index) => `e${index}:\n  name: E${index}\n  source_reference:\n    locations:\n      - file: src\n`,
  );
  write(root, `${MODEL}/manifest.yaml`, 'project:\n  name: Folders\n');
  write(root, `${MODEL}/05_application/all.yaml`, elements.join(''));
  const writeSources = (result: number) => {
    for (let index = 0; index < fileCount; index++) {
      write(
        root,
        `src/${index % 50}/f${index}.ts`,
        `export function f${index}() {\n  return ${result};\n}\n`,
      );
    }
  };
  writeSources(1);
  git(root, 'init', '-q');
  git(root, 'add', '.');
  git(root, 'commit', '-qm', 'Start');
  writeSources(2);
  const { stdout, ms, peak } = measureNode(scratch, ['dist/cli.js', 'changes', '-C', root]);
  const expected = `${fileCount} files changed against HEAD, touching ${elementCount} elements`;
  if (!stdout.includes(expected))
    throw new Error(`changes did not say "${expected}": ${stdout.slice(0, 200)}`);
  return { ms, peak };
}
