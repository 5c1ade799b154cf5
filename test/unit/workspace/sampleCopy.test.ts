import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { latestCopy, nextCopy } from '../../../src/workspace/sample/copyFolders';
import { copySample, isSampleCopy } from '../../../src/workspace/sample/sampleCopy';
import { ask } from '../../support/askQuery';
import { commitAll, copyOfSample, folderWith, git, SAMPLE, writeFiles } from '../../support/modelFolder';
import { snapshotOf } from '../../support/proposalRig';

const VALVE = 'src/watering/valveController.ts';

async function newCopy(source = SAMPLE, parent = folderWith()): Promise<string> {
  const folder = path.join(parent, 'copy');
  await copySample(source, folder);
  return folder;
}

function drbot(cwd: string, args: string[], env = process.env) {
  return spawnSync(process.execPath, [path.resolve('dist/cli.js'), ...args], { cwd, env, encoding: 'utf8' });
}

it('is a sound repository of its own inside another, with one uncommitted edit', async () => {
  const outer = folderWith({ 'outer.txt': 'outer' });
  commitAll(outer);
  const copy = await newCopy(SAMPLE, outer);
  expect(git(copy, 'fsck', '--strict', '--dangling').trim()).toBe('');
  expect(git(copy, 'diff-files', '--name-only').trim()).toBe(VALVE);
  expect(git(copy, 'status', '--porcelain').trim()).toBe(`M ${VALVE}`);
  expect(git(copy, 'rev-list', '--count', 'main').trim()).toBe('7');
  const { text } = await ask(copy, 'changes');
  expect(text).toContain('1 file changed against HEAD, touching 1 element');
  expect(text).toContain('Valves Fail Shut');
});

it('has a sound model at its tag', async () => {
  const copy = await newCopy();
  git(copy, 'checkout', '-qf', 'v1.0');
  expect((await ask(copy, 'check')).text).toContain('No findings.');
});

it.each([
  [
    'drift',
    ['moved to src/weather/weatherClient.ts', 'nearest is verifyReadingSignature', 'waterTank.ts: 9 lines'],
  ],
  ['sync', ['Update Forecast Client', 'Link: Watering Scheduler uses Moisture Service']],
  ['diff v1.0', ['5 elements added, 3 elements changed, 8 links added']],
])('gives %s something to show', async (line, findings) => {
  const { stdout } = drbot(await newCopy(), line.split(' '));
  for (const finding of findings) expect(stdout).toContain(finding);
});

it('has only the planted drift, and the advice under sync mends all but the new file', async () => {
  const copy = await newCopy();
  expect(drbot(copy, ['drift']).stdout).toContain(
    'Drift: missing-source 1, missing-symbol 1, uncovered 2, unmodelled-link 1.',
  );
  expect(drbot(path.dirname(copy), ['sync', '-C', 'copy']).stdout).toContain(
    'To apply it: drbot sync -C copy --json | drbot apply - -C copy',
  );
  expect(drbot(copy, ['apply', drbot(copy, ['sync', '--json']).stdout]).status).toBe(0);
  expect(drbot(copy, ['drift']).stdout).toContain('Drift: uncovered 1.');
  expect(drbot(copy, ['check']).status).toBe(0);
  expect(drbot(copy, ['sync']).stdout).not.toContain('To apply it');
});

it('puts a new copy beside the earlier ones, and finds the latest', async () => {
  const storage = folderWith({ 'allotment-irrigation/notes.txt': 'mine' });
  expect(latestCopy(storage)).toBeUndefined();
  for (const name of ['allotment-irrigation-2', 'allotment-irrigation-3']) {
    await copySample(SAMPLE, nextCopy(storage));
    expect(latestCopy(storage)).toBe(path.join(storage, name));
  }
});

it('has the same commits when the sample was checked out with CRLF', async () => {
  const source = copyOfSample();
  const text = readFileSync(path.join(source, 'src/watering/scheduler.ts'), 'utf8');
  writeFiles(source, { 'src/watering/scheduler.ts': text.replaceAll('\n', '\r\n') });
  expect(git(await newCopy(source), 'rev-parse', 'HEAD')).toBe(git(await newCopy(), 'rev-parse', 'HEAD'));
});

it('is made once when two windows ask together', async () => {
  const parent = folderWith();
  const [copy] = await Promise.all([newCopy(SAMPLE, parent), newCopy(SAMPLE, parent)]);
  expect(readdirSync(parent)).toEqual(['copy']);
  expect(isSampleCopy(copy)).toBe(true);
});

it('leaves nothing behind when the installed sample is damaged', async () => {
  const source = copyOfSample();
  rmSync(path.join(source, VALVE));
  const parent = folderWith();
  await expect(newCopy(source, parent)).rejects.toThrow(
    `damaged (${VALVE} is missing). Install DrBot again.`,
  );
  expect(readdirSync(parent)).toEqual([]);
});

it('is untouched by hooks, signing, autocrlf and the lack of an identity', () => {
  const home = folderWith({
    gitconfig:
      '[user]\nuseConfigOnly=true\n[commit]\ngpgSign=true\n[core]\nautocrlf=true\nhooksPath=/missing\n',
  });
  const env = { ...process.env, GIT_CONFIG_GLOBAL: path.join(home, 'gitconfig') };
  expect(drbot(home, ['sample', 'copy'], env)).toMatchObject({ status: 0, stderr: '' });
  expect(drbot(path.join(home, 'copy'), ['changes'], env).stdout).toContain('1 file changed against HEAD');
});

it('says what is lost without git, and is complete once git is there', () => {
  const folder = folderWith();
  const made = drbot(folder, ['sample', '.'], { ...process.env, PATH: '', DRBOT_SYSTEM_PATH: '' });
  expect(made).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/git was not found.*review.*compare/),
  });
  expect(git(folder, 'tag').trim()).toBe('v1.0');
});

it("keeps the user's edits and deletions, and refuses any other folder that is in use", async () => {
  const copy = await newCopy();
  writeFiles(copy, { [VALVE]: 'mine' });
  rmSync(path.join(copy, 'README.md'));
  const before = snapshotOf(copy);
  expect(drbot(copy, ['sample', '.'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('already'),
  });
  for (const name of ['src', VALVE]) {
    expect(drbot(copy, ['sample', name])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('in use'),
    });
  }
  expect(snapshotOf(copy)).toEqual(before);
});
