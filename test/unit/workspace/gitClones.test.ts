import { rmSync, symlinkSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { Git } from '../../../src/workspace/git/git';
import { ProcessQueue } from '../../../src/workspace/git/processQueue';
import { addSubmodule, cloneOf } from '../../support/gitClones';
import { commitAll, folderWith, git, writeFiles } from '../../support/modelFolder';

const linesOf = (word: string) => Array.from({ length: 30 }, (_, line) => `${word} ${line}\n`).join('');

/** The last commit renames `exact` as it is, renames and edits `edited`, and deletes `large`. */
function withRenames(): string {
  const files = {
    exact: linesOf('a'),
    edited: linesOf('b'),
    large: linesOf('c').repeat(100),
    kept: 'kept\n',
  };
  const root = commitAll(folderWith(files));
  git(root, 'mv', 'exact', 'exact2');
  git(root, 'rm', '-q', 'edited', 'large');
  writeFiles(root, { edited2: `${linesOf('b')}more\n` });
  git(root, 'add', '.');
  git(root, 'commit', '-qm', 'Tidy up');
  return root;
}

describe('removed paths', () => {
  it('have their commit, and are followed through renames of files and folders', async () => {
    const root = withRenames();
    const sha = git(root, 'rev-parse', 'HEAD');
    writeFiles(root, { 'old/x/a': 'a\n', 'old/b': 'b\n' });
    git(commitAll(root), 'mv', 'old', 'new');
    git(commitAll(root), 'mv', 'edited2', 'edited3');
    const { removals, note } = await new Git(root).removals(['edited', 'large', 'old', 'never', '../out']);
    const commit = { sha, date: git(root, 'log', '-1', '--format=%cI', sha), subject: 'Tidy up' };
    expect(Object.fromEntries(removals)).toEqual({
      edited: { commit, renamedTo: 'edited3' },
      large: { commit },
      old: { commit: expect.anything(), renamedTo: 'new' },
    });
    expect(note).toBeUndefined();
  });

  it.each([
    ['blob:limit=2k', 'edited2'],
    ['blob:none', undefined],
  ])('keep what a clone with the filter %s can show', async (filter, editedTo) => {
    const clone = cloneOf(withRenames(), `--filter=${filter}`);
    const { removals, note } = await new Git(clone).removals(['exact', 'edited', 'large']);
    expect(removals.get('exact')?.renamedTo).toBe('exact2');
    expect(removals.get('edited')?.renamedTo).toBe(editedTo);
    expect(removals.get('large')?.commit?.subject).toBe('Tidy up');
    expect(note).toMatch(/partial clone.*git fetch/);
  });

  it.each([
    ['--depth=1', /shallow clone.*--unshallow/],
    ['--filter=tree:0', /partial clone.*git fetch/],
  ])('are said to be unknown in a clone made with %s', async (option, cause) => {
    const { note } = await new Git(cloneOf(withRenames(), option)).removals(['exact']);
    expect(note).toMatch(cause);
  });

  it('are found once a shallow clone is deepened', async () => {
    const clone = cloneOf(withRenames(), '--depth=1');
    await new Git(clone).removals(['exact']);
    git(clone, 'fetch', '-q', '--unshallow');
    expect((await new Git(clone).removals(['exact'])).removals.get('exact')?.renamedTo).toBe('exact2');
  });
});

it('lists the changes of a partial clone, and says what it lacks', async () => {
  const clone = cloneOf(withRenames(), '--filter=blob:limit=2k');
  utimesSync(path.join(clone, 'kept'), 1, 1);
  const repository = new Git(clone);
  expect(await repository.changedFiles('HEAD~1')).toEqual([
    { path: 'edited2', from: 'edited', status: 'renamed' },
    { path: 'exact2', from: 'exact', status: 'renamed' },
    { path: 'large', status: 'deleted' },
  ]);
  expect(repository.warnings).toEqual([expect.stringMatching(/partial clone.*1 changed file/)]);
  expect(Object.fromEntries(await repository.contents('HEAD~1', ['large', 'kept', 'never'], 1e6))).toEqual({
    large: expect.objectContaining({ kind: 'missing-object' }),
    kept: Buffer.from('kept\n'),
  });
});

it('counts the commits since paths last changed, as a lower bound in a shallow clone', async () => {
  const root = withRenames();
  expect(await new Git(root).lastChange(['kept'])).toMatchObject({ commitsSince: 1, isLowerBound: false });
  expect(await new Git(root).lastChange(['never'])).toBeUndefined();
  const shallow = new Git(cloneOf(root, '--depth=1'));
  expect(await shallow.lastChange(['kept'])).toMatchObject({ commitsSince: 0, isLowerBound: true });
});

it('tells the paths that are ignored or outside a sparse checkout from those that are gone', async () => {
  const root = commitAll(
    folderWith({
      '.gitignore': 'dist/\r\n\r\n*.gen.ts\r\n!keep.gen.ts\r\n',
      'in/a.ts': '',
      'out/deep/b.ts': '',
    }),
  );
  writeFiles(root, { 'in/forced.gen.ts': '' });
  git(root, 'add', '-f', 'in/forced.gen.ts');
  git(commitAll(root), 'sparse-checkout', 'set', 'in');
  rmSync(path.join(root, 'in/forced.gen.ts'));
  symlinkSync('in', path.join(root, 'link'), 'junction');
  const gone = [
    'in/gone.ts',
    'out/gone.ts',
    'keep.gen.ts',
    'in/forced.gen.ts',
    'link/x',
    ':(odd',
    '../up',
    '',
  ];
  const absences = await new Git(root).absentByDesign([
    ...gone,
    'dist',
    'dist/a.js',
    'x.gen.ts',
    'out',
    'out/deep/b.ts',
  ]);
  expect(Object.fromEntries(absences)).toEqual({
    dist: 'ignored',
    'dist/a.js': 'ignored',
    'x.gen.ts': 'ignored',
    out: 'sparse',
    'out/deep/b.ts': 'sparse',
  });
});

it('sees into a submodule, and says when it is not checked out', async () => {
  const root = commitAll(folderWith({ 'top.txt': '' }));
  const submodule = addSubmodule(root, 'lib', { 'a.txt': 'one\n', 'b.txt': linesOf('b') });
  writeFiles(submodule, { 'a.txt': 'two\n' });
  git(submodule, 'mv', 'b.txt', 'c.txt');
  const changes = [
    { path: 'lib/a.txt', status: 'modified' },
    { path: 'lib/c.txt', from: 'lib/b.txt', status: 'renamed' },
  ];
  expect(await new Git(root).changedFiles(), 'edited').toEqual(changes);
  git(submodule, 'commit', '-qam', 'Edit');
  expect(await new Git(root).changedFiles(), 'committed inside').toEqual(changes);
  expect((await new Git(root).diff()).text).toContain('+++ b/lib/a.txt');

  const repository = new Git(commitAll(root));
  expect(await repository.changedFiles('HEAD~1', 'HEAD'), 'committed outside').toEqual(changes);
  expect(await repository.files()).toContain('lib/c.txt');
  expect((await repository.removals(['lib/b.txt'])).removals.get('lib/b.txt')?.renamedTo).toBe('lib/c.txt');
  expect((await repository.contents('HEAD~1', ['lib/a.txt'], 100)).get('lib/a.txt')).toEqual(
    Buffer.from('one\n'),
  );

  const clone = new Git(cloneOf(root));
  expect([...(await clone.absentByDesign(['lib/a.txt']))]).toEqual([['lib/a.txt', 'submodule']]);
  expect(await clone.changedFiles('HEAD~1')).toEqual([
    { path: 'lib', status: 'modified', isSubmodule: true },
  ]);
  expect(clone.warnings).toEqual([expect.stringContaining('git submodule update --init lib')]);
});

it('resolves a date to the last commit by then', async () => {
  const root = withRenames();
  expect(await new Git(root).resolve('2099-01-01')).toBe(git(root, 'rev-parse', 'HEAD'));
  await expect(new Git(root).resolve('2001-01-01')).rejects.toThrow('no commit as old as 2001-01-01');
  await expect(new Git(root).resolve('2099-02-30')).rejects.toThrow('is not a date');
});

it('limits processes, and shares one only with requests made before it starts', async () => {
  const queue = new ProcessQueue<number>(2);
  let [started, running, peak] = [0, 0, 0];
  let lateRequest: Promise<number> | undefined;
  const work = async () => {
    const number = ++started;
    running++;
    peak = Math.max(peak, running);
    lateRequest ??= queue.run('0', work);
    await new Promise((resolve) => setTimeout(resolve, 1));
    running--;
    return number;
  };
  const results = await Promise.all(
    Array.from({ length: 200 }, (_, index) => queue.run(String(index % 5), work)),
  );
  expect(new Set(results)).toEqual(new Set([1, 2, 3, 4, 5]));
  expect(await lateRequest).toBe(6);
  expect(peak).toBe(2);
});
