/** Finds the repositories that hold another as a submodule. It starts no process. */
import path from 'node:path';
import { decodeText } from '../../base/decodeText';
import { readContent } from '../disk';
import { realPath, relativePath, repositoryRoot } from '../location';

/** Nearest first. A repository that merely lies inside another has none. */
export function superprojectsOf(repository: string): string[] {
  const parent = path.dirname(repository);
  const outer = parent === repository ? undefined : repositoryRoot(parent);
  if (outer === undefined) return [];
  const folder = relativePath(realPath(outer), realPath(repository));
  return declaredSubmodules(outer).includes(folder) ? [outer, ...superprojectsOf(outer)] : [];
}

export function isSubmoduleOf(inner: string, outer: string): boolean {
  return superprojectsOf(inner).map(realPath).includes(realPath(outer));
}

function declaredSubmodules(repository: string): string[] {
  const content = readContent(path.join(repository, '.gitmodules'));
  const text = 'failure' in content ? '' : (decodeText(content) ?? '');
  return [...text.matchAll(/^[ \t]*path[ \t]*=(.*)$/gm)].map(([, value = '']) =>
    value.trim().replace(/^"(.*)"$/, '$1'),
  );
}
