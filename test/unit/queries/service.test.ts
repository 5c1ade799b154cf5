import { buildSync } from 'esbuild';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import type { ModelService } from '../../../src/service/modelService';
import { WorkerModelService } from '../../../src/service/workerService';
import { MANIFEST, MODEL, folderWith, locationOf, serviceFor, writeFiles } from '../../support/modelFolder';

const FILE = `${MODEL}/07_api/a.yaml`;
const project = () =>
  folderWith({ ...MANIFEST, [FILE]: 'a: { name: N0 }', [`${MODEL}/10_ux/b.yaml`]: 'b: { name: B }' });
const names = async (service: ModelService) =>
  (await service.query('list', {})).data.items.map(({ name }) => name);

function inWorker(root: string, prelude = ''): ModelService {
  const workerFile = path.join(folderWith(), 'worker.js');
  buildSync({
    entryPoints: ['src/service/worker.ts'],
    outfile: workerFile,
    bundle: true,
    platform: 'node',
    banner: { js: prelude },
  });
  const service = new WorkerModelService(locationOf(root), { workerFile, mayStartProcesses: false });
  onTestFinished(() => service.dispose());
  return service;
}

describe.each([
  ['in process', (root: string) => serviceFor(root, { watch: true })],
  ['in a worker', (root: string) => inWorker(root)],
])('%s', (_, open) => {
  it('answers from a write made just before, even one of the same size', async () => {
    const root = project();
    const service = open(root);
    for (let round = 1; round < 6; round++) {
      writeFiles(root, { [FILE]: `a: { name: N${round} }` });
      expect(await names(service)).toEqual([`N${round}`, 'B']);
    }
  });

  it('announces a change unasked', async () => {
    const root = project();
    const service = open(root);
    await names(service);
    const changed = new Promise<void>((resolve) => service.onDidChange(resolve));
    writeFiles(root, { [`${MODEL}/13_testing/c.yaml`]: 'c: { name: C }' });
    await changed;
    expect(await names(service)).toEqual(['N0', 'B', 'C']);
  });

  it('rejects a request whose signal aborts, and answers the next', async () => {
    const service = open(project());
    const controller = new AbortController();
    const query = service.query('list', {}, controller.signal);
    controller.abort(new Error('No longer wanted'));
    await expect(query).rejects.toMatchObject({ name: 'QueryError', message: 'No longer wanted' });
    await expect(service.lookup('outline', undefined, controller.signal)).rejects.toThrow('No longer wanted');
    expect(await names(service)).toEqual(['N0', 'B']);
  });

  it('tells wrong usage from failure', async () => {
    const service = open(project());
    await expect(service.query('find', {})).rejects.toMatchObject({ name: 'QueryError', kind: 'usage' });
    await expect(service.query('changes', {})).rejects.toMatchObject({ name: 'QueryError', kind: 'failure' });
  });
});

it('replaces a worker that crashes', async () => {
  const service = inWorker(
    project(),
    `require('node:worker_threads').parentPort.on('message', ({ params }) => params?.name === 'crash' && process.exit(3));`,
  );
  await expect(service.query('crash', {})).rejects.toThrow(/exit code 3/);
  expect(await names(service)).toEqual(['N0', 'B']);
});
