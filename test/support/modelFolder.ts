/** Scratch projects for the tests of reading and querying. Each is removed when its test ends. */
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { LocalModelService, type LocalServiceOptions } from '../../src/service/localService';
import type { ModelLocation } from '../../src/workspace/location';
import { git, write } from './scratchFiles';

export { git };

export const SAMPLE = path.resolve('sample');
export const MODEL = 'documentation-robotics/model';
export const MANIFEST = { [`${MODEL}/manifest.yaml`]: 'project:\n  name: Scratch\nspec_version: 0.9.0\n' };

export type Files = Record<string, string | Uint8Array>;

export function writeFiles(root: string, files: Files): void {
  for (const [file, content] of Object.entries(files)) write(root, file, content);
}

export function folderWith(files: Files = {}): string {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'drbot ü ')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  writeFiles(root, files);
  return root;
}

export function copyOfSample(): string {
  const root = folderWith();
  cpSync(SAMPLE, root, { recursive: true });
  return root;
}

export function locationOf(root: string): ModelLocation {
  return { root, manifest: path.join(root, MODEL, 'manifest.yaml'), folder: root, escapes: false };
}

export function serviceFor(root: string, options: Partial<LocalServiceOptions> = {}): LocalModelService {
  const service = new LocalModelService(locationOf(root), { mayStartProcesses: true, ...options });
  onTestFinished(() => service.dispose());
  return service;
}

/** Makes the folder a repository if it is not one, and commits everything in it. */
export function commitAll(root: string): string {
  git(root, 'init', '-q', '-b', 'main');
  git(root, 'add', '.');
  git(root, 'commit', '-qm', 'Commit');
  return root;
}
