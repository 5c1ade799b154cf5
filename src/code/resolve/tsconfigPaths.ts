/** Applies the `paths` and `baseUrl` of the `tsconfig` and `jsconfig` files around a source file. */
import path from 'node:path';
import { createPathsMatcher, parseTsconfig, type TsConfigJsonResolved } from 'get-tsconfig';
import { parse as parseJsonWithComments } from 'jsonc-parser';
import { groupBy, isRecord, memoize } from '../../base/collections';
import { baseName, folderOf, foldersAbove, type CodeTree } from './repository';

type PathsMatcher = (specifier: string) => string[];

/** Returns a function that lists the paths that a bare specifier may mean in a file. */
export function tsconfigMatcher(repository: CodeTree): (file: string, specifier: string) => string[] {
  const configs = [...repository.paths].filter((file) => /^[jt]sconfig.*\.json$/.test(baseName(file)));
  // A folder's tsconfig.json often only refers to others, such as tsconfig.app.json, that hold the paths.
  configs.sort((a, b) => a.length - b.length);
  const configsByFolder = groupBy(configs, folderOf);
  const matchersIn = memoize((folder: string) =>
    (configsByFolder.get(folder) ?? []).flatMap((config) => loadMatcher(repository, config) ?? []),
  );
  return (file, specifier) =>
    foldersAbove(file)
      .flatMap(matchersIn)
      .flatMap((match) => match(specifier))
      .map((absolute) => path.relative(repository.root, absolute).split(path.sep).join('/'));
}

/** Returns null if the file sets no paths, or sets ones that TypeScript would refuse too. */
function loadMatcher(repository: CodeTree, config: string): PathsMatcher | null {
  try {
    return createPathsMatcher({ path: path.join(repository.root, config), config: load(repository, config) });
  } catch {
    return null;
  }
}

function load(repository: CodeTree, config: string): TsConfigJsonResolved {
  try {
    return parseTsconfig(path.join(repository.root, config));
  } catch {
    // It extends a package that is not installed, as in any fresh clone. Its own paths still hold.
    const own: unknown = parseJsonWithComments(repository.readText(config) ?? '');
    const options = isRecord(own) && isRecord(own.compilerOptions) ? own.compilerOptions : {};
    return { compilerOptions: 'paths' in options ? { baseUrl: '.', ...options } : options };
  }
}
