import { chmodSync, existsSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Git } from '../../../src/workspace/git/git';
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
  expect((await repository.renames()).size).toBe(0);
  await expect(repository.diff('--output=.git/ran')).rejects.toThrow(/not a commit/);
  expect(existsSync(ran)).toBe(false);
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
    expect([truncated, text.length <= 200, text.endsWith('+line\n')]).toEqual([true, true, true]);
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
  const first = await new Git(root).renames();
  expect(await new Git(root).renames()).toBe(first);
  git(root, 'mv', 'a.txt', 'b.txt');
  expect([...(await new Git(commitAll(root)).renames())]).toEqual([['a.txt', 'b.txt']]);
});
