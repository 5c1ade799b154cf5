/** The `package.json` files of a repository, and the files that they export. */
import { isRecord } from '../../base/collections';
import { baseName, folderOf, joinPath, type CodeTree } from './repository';

export interface NpmPackage {
  readonly folder: string;
  readonly manifest: Readonly<Record<string, unknown>>;
}

/** By folder. A manifest that is not valid JSON counts as empty. */
export function readNpmPackages(repository: CodeTree): Map<string, NpmPackage> {
  const packages = new Map<string, NpmPackage>();
  for (const path of repository.paths) {
    if (baseName(path) !== 'package.json') continue;
    const folder = folderOf(path);
    packages.set(folder, { folder, manifest: parseManifest(repository.readText(path)) });
  }
  return packages;
}

function parseManifest(text: string | undefined): Record<string, unknown> {
  try {
    const manifest: unknown = JSON.parse(text ?? '');
    return isRecord(manifest) ? manifest : {};
  } catch {
    return {};
  }
}

/** The paths that a subpath such as `.` or `./util` may mean, best first, without their extensions probed. */
export function entryCandidates({ folder, manifest }: NpmPackage, subpath: string): string[] {
  const { exports } = manifest;
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith('.'));
  const declared = subpathTargets(hasSubpaths ? exports : { '.': exports }, subpath);
  if (subpath === '.') {
    declared.push(...stringsIn([manifest.source, manifest.module, manifest.main, manifest.types]));
  }
  const usual = subpath === '.' ? ['src/index', 'index'] : [subpath, `src/${subpath}`];
  return [...declared.flatMap(withSourceOfBuild), ...usual].map((target) => joinPath(folder, target));
}

/** The paths that a specifier such as `#config` may mean. */
export function privateImportCandidates({ folder, manifest }: NpmPackage, specifier: string): string[] {
  const targets = isRecord(manifest.imports) ? subpathTargets(manifest.imports, specifier) : [];
  return targets.flatMap(withSourceOfBuild).map((target) => joinPath(folder, target));
}

function subpathTargets(table: Record<string, unknown>, subpath: string): string[] {
  if (Object.hasOwn(table, subpath)) return stringsIn(table[subpath]);
  const patterns = Object.keys(table).sort((a, b) => b.indexOf('*') - a.indexOf('*'));
  return patterns.flatMap((pattern) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined || !subpath.startsWith(prefix) || !subpath.endsWith(suffix)) return [];
    const matched = subpath.slice(prefix.length, subpath.length - suffix.length);
    return stringsIn(table[pattern]).map((target) => target.replaceAll('*', () => matched));
  });
}

/** Every target, under whatever condition. */
function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** A manifest names built files, which git does not track, so the source that they come from is tried too. */
function withSourceOfBuild(target: string): string[] {
  const built =
    /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm?|cjs|types|src)\/)?(.*?)(?:\.d\.[cm]?ts|\.[cm]?js)?$/;
  const stem = built.exec(target)?.[1];
  return stem === undefined ? [target] : [`src/${stem}`, target, stem];
}
