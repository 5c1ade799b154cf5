import path from 'node:path';
import { expect, it } from 'vitest';
import { addSubmodule, cloneOf } from '../../support/gitClones';
import { MODEL, commitAll, folderWith, git, serviceFor, writeFiles } from '../../support/modelFolder';
import { matchesOf, modelOf } from '../../support/reviewModels';

const code = (result: number) => `export function a() {\n  return ${result};\n}\nexport function b() {}\n`;
const modelFor = (file: string) => modelOf({ a: `${file}#a`, b: `${file}#b` });
const review = (root: string, input = {}) => serviceFor(root).query('changes', input);
const EDIT_OF_A = { a: 'symbol', b: 'nearby' };
const NEW_ELEMENT = { [`${MODEL}/07_api/new.yaml`]: 'c: { id: c, name: c }' };

it('sees an edit in a submodule of code, before and after each commit', async () => {
  const root = commitAll(folderWith(modelFor('lib/code.ts')));
  const submodule = addSubmodule(root, 'lib', { 'code.ts': code(1) });
  writeFiles(submodule, { 'code.ts': code(2) });
  expect(matchesOf((await review(root)).data), 'edited').toEqual(EDIT_OF_A);
  commitAll(submodule);
  expect(matchesOf((await review(root)).data), 'committed inside').toEqual(EDIT_OF_A);
  commitAll(root);
  expect(matchesOf((await review(root, { ref: 'HEAD~1..HEAD' })).data), 'committed outside').toEqual(
    EDIT_OF_A,
  );

  const { data, text } = await review(cloneOf(root), { ref: 'HEAD~1' });
  expect(matchesOf(data), 'not checked out').toEqual({ a: 'file', b: 'file' });
  expect(text).toContain('git submodule update --init lib');
});

it('sees code and model when the model is a submodule', async () => {
  const root = commitAll(folderWith({ 'src/code.ts': code(1) }));
  const submodule = addSubmodule(root, 'architecture', { ...modelFor('src/code.ts'), 'README.md': '' });
  writeFiles(root, { 'src/code.ts': code(2) });
  writeFiles(submodule, NEW_ELEMENT);
  expect(matchesOf((await review(submodule)).data)).toEqual({ ...EDIT_OF_A, c: 'model' });
  expect((await serviceFor(submodule).query('check', {})).data.total).toBe(0);
});

it("sees the model's edits when only its folder is a submodule", async () => {
  const root = commitAll(folderWith({ 'code.ts': code(1) }));
  const files = Object.entries(modelFor('code.ts')).map(([file, text]) => [
    file.replace(/^[^/]+\//, ''),
    text,
  ]);
  addSubmodule(root, 'documentation-robotics', Object.fromEntries(files));
  writeFiles(root, NEW_ELEMENT);
  expect(matchesOf((await review(root)).data)).toEqual({ c: 'model' });
});

it('keeps to a submodule that has both the model and its code', async () => {
  const root = commitAll(folderWith({ 'other.ts': '' }));
  const submodule = addSubmodule(root, 'lib', { ...modelFor('code.ts'), 'code.ts': code(1) });
  writeFiles(root, { 'other.ts': 'edit', 'lib/code.ts': code(2) });
  const { data } = await review(submodule);
  expect(matchesOf(data)).toEqual(EDIT_OF_A);
  expect(data.uncovered).toEqual([]);
});

it('reviews the code and the model when each has a repository of its own', async () => {
  const parent = folderWith({ 'code/code.ts': code(1) });
  const root = path.join(parent, 'model');
  writeFiles(root, {
    ...modelFor('code.ts'),
    [`${MODEL}/manifest.yaml`]: 'project: { name: A }\ncodebase_path: ../code\n',
  });
  writeFiles(commitAll(root), NEW_ELEMENT);
  writeFiles(commitAll(path.join(parent, 'code')), { 'code.ts': code(2) });
  expect(matchesOf((await review(root)).data)).toEqual({ ...EDIT_OF_A, c: 'model' });
  expect((await review(root, { ref: 'main' })).text).toContain(
    'edits to the model are not part of this review',
  );
});

function withTopicBranch(): string {
  const root = commitAll(folderWith({ ...modelFor('code.ts'), 'code.ts': code(1) }));
  git(root, 'switch', '-qc', 'topic');
  writeFiles(root, { 'code.ts': code(2) });
  return commitAll(root);
}

it.each([
  [['--depth=1'], { branch: true }],
  [['--depth=1', '--no-single-branch'], { branch: true, ref: 'origin/main' }],
  [['--depth=1'], { ref: 'HEAD~1' }],
])('names a shallow clone (%j) as the cause of failing on %j', async (options, input) => {
  const origin = withTopicBranch();
  git(origin, 'switch', '-q', 'main');
  await expect(review(cloneOf(origin, '--branch=topic', ...options), input)).rejects.toThrow(
    /shallow clone.*git fetch --unshallow/,
  );
});

it('reviews by file in a partial clone, and says why', async () => {
  const { data, text } = await review(cloneOf(withTopicBranch(), '--filter=blob:none'), {
    ref: 'origin/main',
  });
  expect(matchesOf(data)).toEqual({ a: 'file', b: 'file' });
  expect(text).toMatch(/partial clone.*git fetch/);
  const treeless = cloneOf(withTopicBranch(), '--filter=tree:0');
  await expect(review(treeless, { ref: 'origin/main' })).rejects.toThrow(/partial clone.*git fetch/);
});

it('does not take the files outside a sparse checkout for deleted', async () => {
  const root = commitAll(folderWith({ ...modelFor('out/code.ts'), 'out/code.ts': code(1) }));
  git(root, 'sparse-checkout', 'set', 'documentation-robotics');
  expect((await review(root)).data).toMatchObject({ changedFiles: 0, todo: [] });
});

it('passes on that the reflog is too short', async () => {
  const root = withTopicBranch();
  expect((await review(cloneOf(root), { ref: 'HEAD@{2001-06-01}' })).text).toMatch(
    /reflog is too short.*only goes back to/,
  );
  await expect(review(root, { ref: 'HEAD@{99}' })).rejects.toThrow('reflog is too short');
});
