import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import type { IndexProgress } from '../../../src/code/codeIndex';
import { WorkerModelService } from '../../../src/service/workerService';
import { folderWith, locationOf, MANIFEST, writeFiles } from '../../support/modelFolder';

const SYMBOLS = { statement: 'select count(*) from symbols' };

it("does not keep the editor's queries waiting for the index, and says when it is ready or has changed", async () => {
  const files = Array.from({ length: 20 }, (_, n) => [
    `f${n}.ts`,
    `function f${n}() {}${'\n'.repeat(40_000)}`,
  ]);
  const root = folderWith({ ...MANIFEST, ...Object.fromEntries(files) });
  const progress: IndexProgress[] = [];
  const onCodeIndexChange = vi.fn();
  const service = new WorkerModelService(locationOf(root), {
    // Built by `node esbuild.mjs worker`, with the parser's threads and grammars beside it.
    workerFile: path.resolve('dist/worker.js'),
    mayStartProcesses: false,
    onIndexProgress: (each) => progress.push(each),
    onCodeIndexChange,
  });
  onTestFinished(() => service.dispose());

  await expect(service.query('sql', SYMBOLS)).rejects.toThrow('still being built');
  await vi.waitFor(() => expect(onCodeIndexChange).toHaveBeenCalledTimes(1), 50_000);
  expect(progress[0]).toEqual({ done: 0, total: 20 });
  expect(progress.at(-1)).toEqual({ done: 20, total: 20 });
  expect((await service.query('sql', SYMBOLS)).data.rows).toEqual([[20]]);

  writeFiles(root, { 'new.py': 'def added(): pass' });
  service.refreshCodeIndex();
  await vi.waitFor(() => expect(onCodeIndexChange).toHaveBeenCalledTimes(2), 50_000);
  expect((await service.query('sql', SYMBOLS)).data.rows).toEqual([[21]]);
});
