import { chmodSync, existsSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Git } from '../../../src/workspace/git/git';
import { removalLog } from '../../../src/workspace/git/removalLog';
import { Repository } from '../../../src/workspace/git/repository';
import { commitAll, folderWith, git, writeFiles } from '../../support/modelFolder';

it("runs nothing that a repository's configuration names, and no git of its own", async () => {
  const root = commitAll(
    folderWith({
      'a.txt': 'one\n',
      'touched.txt': 'same\n',
      '.gitattributes': '*.txt filter=a=b diff=x\n',
      '.gitignore': 'bin\n',
    }),
  );
  const ran = path.join(root, '.git/ran');
  for (const script of ['bin/git', '.git/hooks/post-index-change']) {
    writeFiles(root, { [script]: `#!/bin/sh\ntouch '${ran}'\n` });
    chmodSync(path.join(root, script), 0o755);
  }
  for (const key of [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.x.textconv',
    'diff.x.command',
    'filter.a=b.clean',
  ])
    git(root, 'config', key, 'bin/git');
  git(root, 'config', 'filter.a=b.required', 'true');
  writeFiles(root, { 'a.txt': 'two\n' });
  utimesSync(path.join(root, 'touched.txt'), 1, 1);
  vi.stubEnv('PATH', [path.join(root, 'bin'), 'bin', process.env.PATH].join(path.delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());

  const repository = new Git(root);
  expect(await repository.changedFiles()).toEqual([{ path: 'a.txt', status: 'modified' }]);
  expect((await repository.diff()).text).toContain('+two');
  expect((await repository.removals(['gone.txt'])).removals.size).toBe(0);
  await expect(repository.diff('--output=.git/ran')).rejects.toThrow(/not a commit/);
  expect(existsSync(ran), 'a program of the repository ran').toBe(false);
});

it('lists a binary file only if its bytes differ, and not when it was only copied or touched', async () => {
  const bytes = Uint8Array.of(0, 1, 2);
  const root = commitAll(folderWith({ 'changed.bin': bytes, 'touched é.bin': bytes }));
  writeFiles(root, { 'changed.bin': Uint8Array.of(0, 1, 3) });
  utimesSync(path.join(root, 'touched é.bin'), 1, 1);
  expect(await new Git(root).changedFiles()).toEqual([{ path: 'changed.bin', status: 'modified' }]);
});

it('diffs untracked files before the first commit, and bounds the text', async () => {
  const root = folderWith({ 'a.txt': 'line\n'.repeat(30), 'b.txt': 'line\n'.repeat(30) });
  git(root, 'init', '-q');
  expect(await new Git(root).diff()).toMatchObject({
    text: expect.stringContaining('+++ b/b.txt\n@@ -0,0 +1,30 @@\n+line'),
    truncated: false,
  });
  for (const stage of [['status'], ['add', '.']]) {
    git(root, ...stage);
    const { text, truncated } = await new Git(root).diff('HEAD', 200);
    expect(truncated, 'truncated').toBe(true);
    expect(text.length).toBeLessThanOrEqual(200);
    expect(text).toMatch(/\+line\n$/);
  }
  expect(await new Git(root).mergeBase()).toBeUndefined();
});

it('lists a file that left the index but not the disk once, and not as deleted', async () => {
  const root = commitAll(folderWith({ 'a.txt': 'one\n' }));
  git(root, 'rm', '-q', '--cached', 'a.txt');
  expect(await new Git(root).changedFiles()).toEqual([{ path: 'a.txt', status: 'untracked' }]);
});

it('reads the renames of history once for each commit', async () => {
  const root = commitAll(folderWith({ 'a.txt': 'one\n' }));
  const readLog = () => removalLog(new Repository(root, []), git(root, 'rev-parse', 'HEAD'));
  const first = await readLog();
  expect(await readLog()).toBe(first);
  git(root, 'mv', 'a.txt', 'b.txt');
  const { removals } = await new Git(commitAll(root)).removals(['a.txt']);
  expect([...removals]).toMatchObject([['a.txt', { renamedTo: 'b.txt' }]]);
});

it('passes over a git on PATH that is not executable', async () => {
  const root = commitAll(folderWith({ 'a.txt': 'one\n' }));
  writeFiles(root, { 'b.txt': '' });
  vi.stubEnv('PATH', [folderWith({ git: 'Not a program' }), process.env.PATH].join(path.delimiter));
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await new Git(root).changedFiles()).toEqual([{ path: 'b.txt', status: 'untracked' }]);
});

it('diffs chosen files, and two commits', async () => {
  const root = commitAll(folderWith({ 'a.txt': 'one\n', '[ab].txt': 'one\n' }));
  commitAll(writeBoth(root, 'two\n'));
  writeBoth(root, 'three\n');
  const { text } = await new Git(root).diff('HEAD~1', 1000, { to: 'HEAD', paths: ['[ab].txt'] });
  expect(text.match(/^[+-].*/gm)).toEqual(['--- a/[ab].txt', '+++ b/[ab].txt', '-one', '+two']);
});

function writeBoth(root: string, content: string): string {
  writeFiles(root, { 'a.txt': content, '[ab].txt': content });
  return root;
}
