/** Joins the dependencies that manifests declare to the imports that use them. */
import { append, groupBy } from '../../base/collections';
import type { ResolvedImport } from '../../code/codeIndex';
import type { LanguageName } from '../../code/parsedFile';
import type { Dependency, PackageManifest, Runtime } from './manifests';
import type { Project, ProjectFile } from './project';

export interface Library {
  readonly name: string;
  readonly manifest: PackageManifest;
  readonly dependency: Dependency;
  /** Never empty. */
  readonly imports: readonly ResolvedImport[];
}

export const RUNTIMES: Record<LanguageName, Runtime> = {
  typescript: 'Node.js',
  javascript: 'Node.js',
  python: 'Python',
  go: 'Go',
  java: 'Java',
  csharp: '.NET',
  rust: 'Rust',
};

/** Widely used Python packages that are imported by another name. */
const PYTHON_MODULES: Record<string, string> = {
  beautifulsoup4: 'bs4',
  djangorestframework: 'rest_framework',
  pillow: 'pil',
  pyjwt: 'jwt',
  pyyaml: 'yaml',
  scikit_learn: 'sklearn',
};

/** The libraries that some files import, the most imported first. */
export function importedLibraries(
  { index }: Project,
  files: readonly ProjectFile[],
  manifests: readonly PackageManifest[],
): Library[] {
  const declared = new Map<string, Omit<Library, 'imports'>>();
  for (const manifest of manifests) {
    for (const dependency of manifest.dependencies) {
      const name = importName(manifest.runtime, dependency.name);
      const key = `${manifest.runtime} ${name}`;
      const shownName = manifest.runtime === 'Java' ? name : dependency.name;
      if (!declared.has(key)) declared.set(key, { name: shownName, manifest, dependency });
    }
  }
  const importsOf = new Map<Omit<Library, 'imports'>, ResolvedImport[]>();
  for (const file of files.flatMap(({ path }) => index.file(path) ?? [])) {
    const runtime = RUNTIMES[file.language];
    for (const imported of index.importsOf(file.path)) {
      const names = prefixesOf(imported.package?.toLowerCase() ?? '');
      const library = names.map((name) => declared.get(`${runtime} ${name}`)).find(Boolean);
      if (library) append(importsOf, library, imported);
    }
  }
  const libraries = [...importsOf].map(([library, imports]) => ({ ...library, imports }));
  return libraries.sort((a, b) => importerCount(b) - importerCount(a));
}

export function importerCount({ imports }: Pick<Library, 'imports'>): number {
  return groupBy(imports, ({ file }) => file).size;
}

/** What imports of a dependency begin with, in lower case. */
function importName(runtime: Runtime, dependency: string): string {
  const name = dependency.toLowerCase();
  if (runtime === 'Rust') return name.replaceAll('-', '_');
  if (runtime === 'Python') {
    const module = name.replace(/^python-|-(python|binary)$/, '').replace(/[.-]/g, '_');
    return PYTHON_MODULES[module] ?? module;
  }
  // A group's packages begin with its owner's domain, and with a third part where the owner has many projects.
  if (runtime === 'Java')
    return /^\w+\.((apache|google|github|eclipse|fasterxml)\.)?\w+/.exec(name)?.[0] ?? name;
  return name;
}

/** `a.b/c` gives itself, `a.b` and `a`. */
function prefixesOf(name: string): string[] {
  return [name, ...[...name.matchAll(/[./]|::/g)].map(({ index }) => name.slice(0, index)).reverse()];
}
