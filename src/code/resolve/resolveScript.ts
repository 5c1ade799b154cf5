/** Resolves the imports of TypeScript and JavaScript to files, without `node_modules`. */
import { isBuiltin } from 'node:module';
import { groupBy, isRecord } from '../../base/collections';
import type { CodeFile, ResolvedImport } from '../codeIndex';
import { isTestPath } from '../fileKinds';
import { entryCandidates, privateImportCandidates, readNpmPackages, type NpmPackage } from './npmPackages';
import { baseName, folderOf, foldersAbove, joinPath, nearestFirst } from './repository';
import type { ImportResolver, CodeTree } from './repository';
import { tsconfigMatcher } from './tsconfigPaths';

type Destination = Pick<ResolvedImport, 'target' | 'package'>;

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.cts', '.mjs', '.cjs', '.d.ts', '.json'];
/** TypeScript is imported by the name that it has once compiled. */
const SOURCE_EXTENSIONS: Record<string, string[]> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.d.cts'],
};
const PACKAGE_NAME = /^(@[\w.-]+\/)?\w[^/]*/;
const WORKSPACE_FILE = /^(pnpm-workspace\.yaml|lerna\.json|rush\.json|nx\.json)$/;

export function scriptResolver(repository: CodeTree): ImportResolver {
  const resolver = new ScriptResolver(repository);
  return (file) =>
    file.imports.map((imported) => ({
      ...imported,
      file: file.path,
      ...resolver.resolve(file, imported.specifier),
    }));
}

class ScriptResolver {
  private readonly packages: ReadonlyMap<string, NpmPackage>;
  private readonly packagesByName: ReadonlyMap<unknown, NpmPackage[]>;
  private readonly hasWorkspaces: boolean;
  private readonly aliasesOf: ReturnType<typeof tsconfigMatcher>;
  /** By folder and specifier, which together decide a destination. */
  private readonly destinations = new Map<string, Destination>();

  constructor(private readonly repository: CodeTree) {
    this.packages = readNpmPackages(repository);
    const own = [...this.packages.values()].filter(({ folder }) => !isTestPath(`${folderOf(folder)}/`));
    this.packagesByName = groupBy(own, ({ manifest }) => manifest.name);
    this.hasWorkspaces =
      own.some(({ manifest }) => 'workspaces' in manifest) ||
      [...repository.paths].some((path) => WORKSPACE_FILE.test(baseName(path)));
    this.aliasesOf = tsconfigMatcher(repository);
  }

  resolve({ path }: CodeFile, written: string): Destination {
    const key = `${folderOf(path)}\0${written}`;
    const destination = this.destinations.get(key) ?? this.find(path, written.replace(/\?.*$/, ''));
    this.destinations.set(key, destination);
    return destination;
  }

  private find(file: string, specifier: string): Destination {
    const isRelative = /^\.\.?(\/|$)/.test(specifier);
    if (!isRelative && specifier.startsWith('node:')) return { package: specifier.replace(/\/.*/, '') };
    const name = isRelative ? undefined : PACKAGE_NAME.exec(specifier)?.[0];
    const candidates = isRelative ? this.relative(file, specifier) : this.bare(file, specifier, name);
    for (const candidate of candidates) {
      const target = this.probe(candidate);
      if (target !== undefined) return { target };
    }
    if (name === undefined) return {};
    if (/^https?:/.test(specifier)) return { package: specifier };
    return { package: isBuiltin(specifier) ? `node:${name}` : name };
  }

  private relative(file: string, specifier: string): string[] {
    const base = joinPath(folderOf(file), specifier);
    const namesFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const folderPackage = this.packages.get(base);
    return [
      namesFolder ? joinPath(base, 'index') : base,
      ...(folderPackage ? entryCandidates(folderPackage, '.') : []),
    ];
  }

  private bare(file: string, specifier: string, name: string | undefined): string[] {
    const owner = foldersAbove(file).flatMap((folder) => this.packages.get(folder) ?? [])[0];
    const candidates = this.aliasesOf(file, specifier);
    if (owner && specifier.startsWith('#')) candidates.push(...privateImportCandidates(owner, specifier));
    // Bundlers and frameworks define these aliases in code, which is never run here.
    const conventional = /^(?:[@~]\/|\$(?=lib\b))(.*)/.exec(specifier)?.[1];
    if (conventional !== undefined) {
      candidates.push(...['src', '.'].map((top) => joinPath(owner?.folder ?? '', `${top}/${conventional}`)));
    }
    const sibling = name === undefined ? undefined : this.workspacePackage(name, owner, file);
    if (sibling) candidates.push(...entryCandidates(sibling, `.${specifier.slice(name?.length)}`));
    return candidates;
  }

  /** A folder that merely has the name of a published package does not stand in for it. */
  private workspacePackage(
    name: string,
    owner: NpmPackage | undefined,
    file: string,
  ): NpmPackage | undefined {
    const folders = (this.packagesByName.get(name) ?? []).map(({ folder }) => folder);
    const [nearest] = nearestFirst(folders, file);
    if (nearest === undefined) return undefined;
    const isLinked = [owner?.manifest.dependencies, owner?.manifest.devDependencies].some(
      (table) => isRecord(table) && /^(file|link|workspace):/.test(String(table[name])),
    );
    const isAround = foldersAbove(file).includes(nearest);
    return this.hasWorkspaces || isLinked || isAround ? this.packages.get(nearest) : undefined;
  }

  private probe(base: string): string | undefined {
    const dot = base.lastIndexOf('.');
    const sources = (dot === -1 ? undefined : SOURCE_EXTENSIONS[base.slice(dot)]) ?? [];
    const index = joinPath(base, 'index');
    return [
      ...sources.map((extension) => base.slice(0, dot) + extension),
      base,
      ...EXTENSIONS.map((extension) => base + extension),
      ...EXTENSIONS.map((extension) => index + extension),
    ].find((path) => this.repository.paths.has(path));
  }
}
