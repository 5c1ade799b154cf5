import path from 'node:path';
import { buildSync } from 'esbuild';
import { expect, it, onTestFinished, vi } from 'vitest';
import { WorkerThread } from '../../../src/base/workerThread';
import { folderWith } from '../../support/modelFolder';

const WORKER = `
  import { serveParentThread } from './src/base/workerThread';
  const server = serveParentThread({
    echo: (params) => params,
    uncloneable: () => ({ run() {} }),
    spin() { for (;;); },
    crash: () => new Promise(() => setImmediate(() => { throw new Error('Out of order'); })),
    wait: (_, signal) => new Promise((resolve) => {
      signal.onabort = () => resolve(server.notify({ method: 'aborted', params: {} }));
      server.notify({ method: 'waiting', params: {} });
    }),
  });`;

function startThread() {
  const outfile = path.join(folderWith(), 'worker.js');
  buildSync({ stdin: { contents: WORKER, resolveDir: '.' }, outfile, bundle: true, platform: 'node' });
  const notifications = [];
  const crashes = [];
  const thread = new WorkerThread(outfile, {
    onNotification: ({ method }) => notifications.push(method),
    onCrash: (cause) => crashes.push(cause),
  });
  onTestFinished(() => thread.dispose());
  return { thread, notifications, crashes };
}

it('passes an abort on to the handler that is running', async () => {
  const { thread, notifications } = startThread();
  const controller = new AbortController();
  const request = thread.request('wait', {}, controller.signal);
  await vi.waitFor(() => expect(notifications).toEqual(['waiting']), 10_000);
  controller.abort(new Error('Enough'));
  await expect(request).rejects.toThrow('Enough');
  await vi.waitFor(() => expect(notifications).toEqual(['waiting', 'aborted']), 10_000);
});

it('carries what JSON cannot, and rejects what cannot be cloned', async () => {
  const { thread } = startThread();
  expect(await thread.request('echo', { ids: new Set(['a']) })).toEqual({ ids: new Set(['a']) });
  await expect(thread.request('echo', { run() {} })).rejects.toThrow(/could not be cloned/);
  await expect(thread.request('uncloneable', {})).rejects.toThrow(/could not be cloned/);
});

it('names the cause of a crash, to the request under way and to later ones', async () => {
  const { thread, crashes } = startThread();
  const stopped = { name: 'WorkerStoppedError', message: 'Out of order' };
  await expect(thread.request('crash', {})).rejects.toMatchObject(stopped);
  await expect(thread.request('echo', {})).rejects.toMatchObject(stopped);
  expect(crashes).toEqual(['Out of order']);
});

it('ends a thread that is busy, and calls that no crash', async () => {
  const { thread, crashes } = startThread();
  await thread.request('echo', {});
  const exited = new Promise((resolve) => thread.worker.once('exit', resolve));
  const request = thread.request('spin', {});
  thread.dispose();
  await expect(request).rejects.toMatchObject({ name: 'WorkerStoppedError' });
  await exited;
  expect(crashes).toEqual([]);
});
