/** Scratch repositories of the kinds that lack part of their history or files. */
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { commitAll, folderWith, git, type Files } from './modelFolder';

/** `options` are those of `git clone`, such as `--depth=1` or `--filter=blob:none`. */
export function cloneOf(origin: string, ...options: string[]): string {
  git(origin, 'config', 'uploadpack.allowFilter', 'true');
  const clone = folderWith();
  git(clone, 'clone', '-q', ...options, pathToFileURL(origin).href, '.');
  return clone;
}

/** Commits a new submodule with these files, and returns its working tree. */
export function addSubmodule(root: string, folder: string, files: Files): string {
  const origin = commitAll(folderWith(files));
  git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', origin, folder);
  git(root, 'commit', '-qm', 'Add a submodule');
  return path.join(root, folder);
}
