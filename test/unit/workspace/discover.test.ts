import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { discoverModels, type DiscoverOptions } from '../../../src/workspace/discover';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { relativePath } from '../../../src/workspace/location';
import { MODEL, folderWith, type Files } from '../../support/modelFolder';

const modelIn = (folder: string) => ({ [`${folder}/${MODEL}/manifest.yaml`]: 'project: { name: M }' });

const BARE = { 'repo/old/model/manifest.yaml': 'schema: documentation-robotics-v1' };

interface Case extends DiscoverOptions {
  files?: Files;
  /** From each link to its target. */
  links?: Record<string, string>;
  open?: string;
}

it.each<[string, Case, string[]]>([
  [
    'a monorepo',
    { files: { ...modelIn('repo/a'), ...modelIn('repo/b/c'), ...modelIn('repo/node_modules/x') } },
    ['repo/a', 'repo/b/c'],
  ],
  ['above the opened folder', { files: modelIn('repo'), open: 'repo/a/b/c/d/e/f' }, ['repo']],
  [
    'a bare model inside another',
    { files: { ...modelIn('repo'), ...BARE }, open: 'repo/old', nearestOnly: true },
    ['repo/old'],
  ],
  ['a bare model below', { files: { ...modelIn('repo'), ...BARE } }, ['repo', 'repo/old']],
  ['from inside a bare model', { files: BARE, open: 'repo/old/model/04_application' }, ['repo/old']],
  ['from inside a model', { files: modelIn('repo'), open: `repo/${MODEL}/04_application` }, ['repo']],
  [
    'a manifest beside its layers',
    { files: { 'repo/arch/manifest.yaml': '', 'repo/arch/07_api/a.yaml': '' } },
    ['repo/arch'],
  ],
  [
    "another tool's manifest",
    {
      files: {
        'repo/model/manifest.yaml': 'project: { name: Weights }',
        'repo/manifest.yml': 'applications: []',
      },
    },
    [],
  ],
  ['a record of the spec', { files: { 'repo/.dr/manifest.json': '{"specVersion":"0.9.0"}' } }, []],
  [
    'dr.config.yaml',
    { files: { 'repo/dr.config.yaml': 'paths:\n  model: ./model', 'repo/model/manifest.yml': '' } },
    ['repo'],
  ],
  [
    'dr.config.yaml leading out',
    { files: { 'repo/dr.config.yaml': `paths: { model: ../other/${MODEL} }` } },
    ['other escapes'],
  ],
  [
    'a symlink leading out, and a loop',
    { links: { 'repo/link': 'other', 'repo/loop': 'repo' } },
    ['repo/link escapes'],
  ],
  [
    'dr.config.yaml leading up',
    { files: { ...modelIn('.'), 'repo/dr.config.yaml': `paths: { model: ../${MODEL} }` } },
    [' escapes'],
  ],
  ['a symlink to a model inside', { files: modelIn('repo/z'), links: { 'repo/a': 'repo/z' } }, ['repo/z']],
  ['a workspace setting leading out', { modelPath: '../other' }, ['other escapes']],
  ["the user's setting", { modelPath: `../other/${MODEL}`, modelPathFromUser: true }, ['other']],
  [
    "the user's setting through the repository's symlink",
    { modelPath: 'link', modelPathFromUser: true, links: { 'repo/link': 'other' } },
    ['repo/link escapes'],
  ],
  [
    'DR_MODEL_PATH',
    { files: modelIn('repo'), env: { DR_MODEL_PATH: `../other/${MODEL}/manifest.yaml` } },
    ['other'],
  ],
])('%s', async (_, { files, links = {}, open = 'repo', ...options }, expected) => {
  const top = folderWith({ 'repo/.git/HEAD': '', [`${open}/file`]: '', ...modelIn('other'), ...files });
  for (const [link, target] of Object.entries(links))
    symlinkSync(path.join(top, target), path.join(top, link), 'junction');
  const { locations, searched } = await discoverModels([path.join(top, open)], options);
  expect(locations.map(({ root, escapes }) => relativePath(top, root) + (escapes ? ' escapes' : ''))).toEqual(
    expected,
  );
  expect(searched.join()).toContain(top);
});

it.each([
  ['../other', ['repo']],
  ['nowhere', ['repo']],
  ['.', []],
])('lists the own models that the setting %s hides', async (modelPath, expected) => {
  const top = folderWith({ ...modelIn('repo'), ...modelIn('other') });
  const { hidden } = await discoverModels([path.join(top, 'repo')], { modelPath });
  expect(hidden?.map(({ root }) => relativePath(top, root))).toEqual(expected);
});

it('finds and reads the JSON layout', async () => {
  const element = { id: 'api-a', name: 'A', references: [{ source: 'api-a', target: 'gone', type: 'uses' }] };
  const root = folderWith({
    '.dr/manifest.json': '{ /* Early */ "name": "Early", "specVersion": "0.6.0" }',
    '.dr/layers/api.json': JSON.stringify({ elements: [element] }, null, '\t'),
    '.dr/layers/ux.json': '{\n  "elements": [oops]\n}',
  });
  const model = loadModel((await discoverModels([root])).locations[0]!);
  expect(model).toMatchObject({ name: 'Early', specVersion: '0.6.0', elements: [{ id: 'api-a', line: 4 }] });
  expect(model.links).toMatchObject([{ predicate: 'uses', via: 'declared', dangling: 'target' }]);
  expect(model.problems).toMatchObject([{ file: '.dr/layers/ux.json', line: 2 }]);
  expect(model.layers).toHaveLength(12);
});

it('reads the JSON layout whatever the case of its endings', async () => {
  const root = folderWith({
    '.dr/manifest.JSON': '{ "name": "Early" }',
    '.dr/layers/api.JSON': '{ "elements": [{ "id": "api-a", "name": "A" }] }',
  });
  const model = loadModel((await discoverModels([root])).locations[0]!);
  expect(model).toMatchObject({ name: 'Early', elements: [{ id: 'api-a', layer: 'api' }], problems: [] });
});
