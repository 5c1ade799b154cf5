/** Runs inside the extension host. The model arrives after the editor has settled, so other extensions' start is left out. */
import { appendFileSync, existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';

const SETTLE_MS = 5000;
const MAX_INDEXING_MS = 90_000;

export async function run(): Promise<void> {
  const scratch = process.env.DRBOT_SCRATCH!;
  const model = path.join(scratch, 'workspace/documentation-robotics');
  await sleep(SETTLE_MS);
  renameSync(path.join(scratch, 'model/documentation-robotics'), model);
  const load = await longestStall(async () => {
    await vscode.extensions.getExtension('drbot.drbot')!.activate();
    await loaded();
  });
  for (const file of readdirSync(model, { recursive: true, encoding: 'utf8' })) {
    if (file.endsWith('.yaml')) appendFileSync(path.join(model, file), '# Edited.\n');
  }
  const reload = await longestStall(loaded);
  const indexing = await longestStall(async () => {
    renameSync(path.join(scratch, 'lib'), path.join(scratch, 'workspace/lib'));
    await indexed(path.join(scratch, 'cache/drbot/code'));
  });
  writeFileSync(
    path.join(scratch, 'stalls.json'),
    JSON.stringify({ 'activation and load': load, 'a reload': reload, 'indexing code': indexing }),
  );
}

/** Waits for an answer from the model, and then for the views and problems that follow it. */
async function loaded(): Promise<void> {
  const symbols = await vscode.commands.executeCommand<unknown[]>(
    'vscode.executeWorkspaceSymbolProvider',
    'order',
  );
  if (symbols.length === 0) throw new Error('The model did not load.');
  await sleep(SETTLE_MS);
}

/** The cache is written as a build ends. The views that follow the index are waited for too. */
async function indexed(cacheFolder: string): Promise<void> {
  const deadline = Date.now() + MAX_INDEXING_MS;
  while (!existsSync(cacheFolder)) {
    if (Date.now() > deadline) throw new Error('The code was not indexed.');
    await sleep(100);
  }
  await sleep(SETTLE_MS);
}

/** In milliseconds. */
async function longestStall(work: () => Promise<void>): Promise<number> {
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  // The monitor measures between its own ticks, so it needs one before the work.
  await sleep(10);
  await work();
  delay.disable();
  return delay.max / 1e6;
}
