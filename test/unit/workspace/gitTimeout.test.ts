import { expect, it, vi } from 'vitest';
import { GitError } from '../../../src/workspace/git/gitError';
import { findRemovals } from '../../../src/workspace/git/pathHistory';
import { Repository } from '../../../src/workspace/git/repository';
import { commitAll, folderWith, git } from '../../support/modelFolder';

it.each([
  ['the log', (args: readonly string[]) => args[0] === 'log'],
  [
    "a commit's renames",
    (args: readonly string[]) => args[0] === 'diff' && args.some((arg) => arg.endsWith('^')),
  ],
])('does not read %s again after a time-out', async (_, isSlow) => {
  const root = commitAll(folderWith({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' }));
  for (const file of ['a.txt', 'b.txt']) {
    git(root, 'rm', '-q', file);
    commitAll(root);
  }
  let timeouts = 0;
  for (let check = 0; check < 2; check++) {
    const repository = new Repository(root, []);
    const attempt = repository.attempt.bind(repository);
    vi.spyOn(repository, 'attempt').mockImplementation(async (args, options) => {
      if (!isSlow(args)) return attempt(args, options);
      timeouts++;
      const failure = new GitError('git took too long.', 'timeout');
      return { stdout: Buffer.alloc(0), stderr: '', isCut: false, failure };
    });
    expect((await findRemovals(repository, ['a.txt', 'b.txt'])).note).toContain('git took too long.');
  }
  expect(timeouts).toBe(1);
});
