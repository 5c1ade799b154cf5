import { renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, it } from 'vitest';
import { diffModels } from '../../../src/model/diff';
import type { Model } from '../../../src/model/model';
import { diskFiles } from '../../../src/workspace/loading/fileSource';
import { loadModelAt } from '../../../src/workspace/loading/loadModelAt';
import { loadModel } from '../../../src/workspace/loading/modelLoader';
import { overlayFiles } from '../../../src/workspace/loading/overlayFiles';
import {
  MANIFEST,
  MODEL,
  commitAll,
  copyOfSample,
  folderWith,
  git,
  locationOf,
  writeFiles,
} from '../../support/modelFolder';

const FILE = `${MODEL}/05_application/service.yaml`;
const entry = (name: string) => `${name}:\n  id: application.service.${name}\n  name: ${name}\n`;
const namesOf = (model: Model | undefined) => model?.elements.map(({ name }) => name);

describe('an overlay', () => {
  it('replaces, adds and deletes files, and parses only those again', () => {
    const kept = `${MODEL}/05_application/kept.yaml`;
    const gone = `${MODEL}/05_application/gone.yaml`;
    const root = folderWith({
      ...MANIFEST,
      [FILE]: entry('old'),
      [kept]: entry('kept'),
      [gone]: entry('gone'),
    });
    const onDisk = loadModel(locationOf(root));
    const edits = new Map([
      [path.join(root, FILE), Buffer.from(entry('new'))],
      [path.join(root, MODEL, '07_api/operation.yaml'), Buffer.from(entry('added'))],
      [path.join(root, gone), undefined],
    ]);
    const edited = loadModel(locationOf(root), overlayFiles(diskFiles, edits), onDisk);
    expect(namesOf(edited)).toEqual(['kept', 'new', 'added']);
    expect(edited.named('kept')[0]).toBe(onDisk.named('kept')[0]);
    expect(namesOf(loadModel(locationOf(root), diskFiles, edited))).toEqual(['gone', 'kept', 'old']);
  });

  it('makes a model in an empty folder', () => {
    const root = folderWith();
    const files = Object.entries({ ...MANIFEST, [FILE]: entry('first') });
    const edits = new Map(files.map(([file, text]) => [path.join(root, file), Buffer.from(text)]));
    expect(loadModel(locationOf(root), overlayFiles(diskFiles, edits))).toMatchObject({
      problems: [],
      elements: [{ name: 'first' }],
    });
  });
});

describe('a git revision', () => {
  it('gives the same model as the disk did', async () => {
    const location = locationOf(commitAll(copyOfSample()));
    const onDisk = loadModel(location);
    rmSync(path.join(location.root, 'documentation-robotics'), { recursive: true });
    const committed = await loadModelAt(location, 'HEAD');
    expect(committed?.elements).toEqual(onDisk.elements);
    expect(diffModels(committed, onDisk)).toEqual({ elements: [], links: [], damagedFiles: [] });
  });

  it.each<[string, Record<string, string>]>([
    [
      'the JSON layout',
      {
        '.dr/manifest.json': '{"name":"Old"}',
        '.dr/layers/api.json': '{"elements":[{"id":"a","name":"old"}]}',
      },
    ],
    [
      'a configured folder',
      {
        'dr.config.yaml': 'paths: { model: arch }',
        'arch/manifest.yaml': 'name: Old',
        'arch/04_application/a.yaml': entry('old'),
      },
    ],
    [
      'a bare model folder',
      { 'model/manifest.yaml': 'name: Old', 'model/04_application/a.yaml': entry('old') },
    ],
    [
      'another root',
      {
        [`docs/${MODEL}/manifest.yaml`]: MANIFEST[`${MODEL}/manifest.yaml`]!,
        [`docs/${FILE}`]: entry('old'),
      },
    ],
  ])('finds the model in %s', async (_, files) => {
    const root = commitAll(folderWith(files));
    git(root, 'rm', '-rq', '.');
    writeFiles(root, { ...MANIFEST, [FILE]: entry('new') });
    commitAll(root);
    expect(namesOf(await loadModelAt(locationOf(root), 'HEAD~1'))).toEqual(['old']);
  });

  it('has no model before there was one, and refuses a name that is no commit', async () => {
    const root = commitAll(folderWith({ 'README.md': 'Hello' }));
    writeFiles(root, MANIFEST);
    expect(await loadModelAt(locationOf(root), 'HEAD')).toBeUndefined();
    await expect(loadModelAt(locationOf(root), 'nowhere')).rejects.toThrow('not a commit');
  });

  it('follows a committed symlink', async () => {
    const root = folderWith({ ...MANIFEST, [FILE]: entry('linked') });
    renameSync(path.join(root, MODEL), path.join(root, 'elsewhere'));
    symlinkSync('../elsewhere', path.join(root, MODEL), 'dir');
    expect(namesOf(await loadModelAt(locationOf(commitAll(root)), 'HEAD'))).toEqual(['linked']);
  });

  it('sees into a submodule', async () => {
    const root = folderWith({ ...MANIFEST, [FILE]: entry('old') });
    const submodule = commitAll(path.join(root, 'documentation-robotics'));
    commitAll(root);
    writeFiles(root, { [FILE]: entry('new') });
    commitAll(submodule);
    expect(namesOf(await loadModelAt(locationOf(root), 'HEAD'))).toEqual(['old']);
  });

  it('reports a file that a partial clone lacks, and keeps the rest', async () => {
    const origin = commitAll(
      folderWith({ ...MANIFEST, [FILE]: entry('old'), [`${MODEL}/07_api/a.yaml`]: entry('kept') }),
    );
    writeFiles(origin, { [FILE]: entry('new') });
    git(commitAll(origin), 'config', 'uploadpack.allowFilter', 'true');
    const root = folderWith();
    git(root, 'clone', '-q', '--filter=blob:none', pathToFileURL(origin).href, '.');
    expect(await loadModelAt(locationOf(root), 'HEAD~1')).toMatchObject({
      elements: [{ name: 'kept' }],
      damagedFiles: [FILE],
      problems: [{ message: expect.stringContaining('clone is partial') }],
    });
  });
});
