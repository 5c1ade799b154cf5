/** Reads the runtime and the direct dependencies that each kind of manifest declares. */
import { parse as parseToml } from 'smol-toml';
import { isRecord } from '../../base/collections';
import { baseName, folderOf } from '../../code/resolve/repository';
import type { Project } from './project';

export interface Dependency {
  readonly name: string;
  /** Its key path, in a manifest that is JSON. */
  readonly symbol?: string;
}

export type Runtime = 'Node.js' | 'Python' | 'Go' | 'Java' | 'Rust' | '.NET';

interface Declared {
  /** Without its scope or domain. */
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  /** The version of the runtime that it asks for. */
  readonly version?: string | undefined;
  readonly dependencies: readonly Dependency[];
}

export interface PackageManifest extends Declared {
  readonly path: string;
  readonly folder: string;
  readonly runtime: Runtime;
}

const READERS: [file: RegExp, runtime: Runtime, read: (text: string) => Declared][] = [
  [/^package\.json$/, 'Node.js', readPackageJson],
  [/^pyproject\.toml$/, 'Python', readPyproject],
  [/^requirements[\w-]*\.txt$/, 'Python', (text) => ({ dependencies: matches(text, /^([a-z][\w.-]*)/gim) })],
  [/^setup\.py$/, 'Python', readSetupPy],
  [/^go\.mod$/, 'Go', readGoMod],
  [/^pom\.xml$/, 'Java', readPom],
  [
    /^build\.gradle(\.kts)?$/,
    'Java',
    (text) => ({ dependencies: matches(text, /["']([\w.-]+):[\w.-]+[:"']/g) }),
  ],
  [/^Cargo\.toml$/, 'Rust', readCargo],
  [
    /\.csproj$/,
    '.NET',
    (text) => ({ dependencies: matches(text, /<PackageReference\s+Include="([\w.]+)"/g) }),
  ],
];

/** The outermost come first. */
export function readManifests(project: Project): { manifests: PackageManifest[]; unreadable: string[] } {
  const manifests: PackageManifest[] = [];
  const unreadable: string[] = [];
  for (const path of project.paths) {
    const reader = READERS.find(([file]) => file.test(baseName(path)));
    if (!reader) continue;
    const [, runtime, read] = reader;
    try {
      manifests.push({ path, folder: folderOf(path), runtime, ...read(readProjectFile(project, path)) });
    } catch {
      unreadable.push(path);
    }
  }
  return { manifests: manifests.sort((a, b) => a.folder.length - b.folder.length), unreadable };
}

/** Throws if the file cannot be read. */
export function readProjectFile({ index }: Project, path: string): string {
  const text = index.readText(path);
  if (text === undefined) throw new Error(`${path} cannot be read.`);
  return text;
}

function readPackageJson(text: string): Declared {
  const manifest = tableAt(JSON.parse(text));
  return {
    name: stringOf(manifest.name)?.replace(/^@[^/]*\//, ''),
    description: stringOf(manifest.description),
    version: stringOf(tableAt(manifest, 'engines').node),
    // A project that bundles its code lists everything under devDependencies.
    dependencies: ['dependencies', 'peerDependencies', 'optionalDependencies', 'devDependencies'].flatMap(
      (key) => Object.keys(tableAt(manifest, key)).map((name) => ({ name, symbol: `${key}.${name}` })),
    ),
  };
}

function readPyproject(text: string): Declared {
  const manifest = parseToml(text);
  const project = tableAt(manifest, 'project');
  const poetry = tableAt(manifest, 'tool', 'poetry');
  const requirements = [
    ...[project.dependencies, ...Object.values(tableAt(project, 'optional-dependencies'))].flat(),
    ...Object.keys(tableAt(poetry, 'dependencies')),
  ];
  return {
    name: stringOf(project.name ?? poetry.name),
    description: stringOf(project.description ?? poetry.description),
    version: stringOf(project['requires-python'] ?? tableAt(poetry, 'dependencies').python),
    dependencies: requirements.flatMap((requirement) => matches(stringOf(requirement) ?? '', /^([\w.-]+)/g)),
  };
}

function readSetupPy(text: string): Declared {
  const requirements = /install_requires\s*=\s*\[([^]*?["',\s])\]/.exec(text)?.[1] ?? '';
  return { dependencies: matches(requirements, /["']([a-z][\w.-]*)/gi) };
}

function readGoMod(text: string): Declared {
  const [domain, ...folders] =
    /^module\s+"?([^\s"]+)/m
      .exec(text)?.[1]
      ?.replace(/\/v\d+$/, '')
      .split('/') ?? [];
  return {
    name: folders.at(-1) ?? domain?.split('.')[0],
    version: /^go\s+([\d.]+)/m.exec(text)?.[1],
    dependencies: matches(text, /^(?:require)?[ \t]+(\S+)[ \t]+v\d(?!.*\/\/ indirect)/gm),
  };
}

function readPom(text: string): Declared {
  const dependencies = text
    .replace(/<!--[^]*?-->/g, '')
    .split('<dependency>')
    .slice(1);
  return {
    version: /<(?:java\.version|maven\.compiler\.(?:release|source))>([\d.]+)/.exec(text)?.[1],
    dependencies: dependencies.flatMap((dependency) =>
      matches(dependency, /<groupId>([\w.-]+)/g).slice(0, 1),
    ),
  };
}

function readCargo(text: string): Declared {
  const manifest = parseToml(text);
  const declared = {
    ...tableAt(manifest, 'workspace', 'dependencies'),
    ...tableAt(manifest, 'dependencies'),
  };
  const published = Object.keys(declared).filter((name) => {
    const { path, workspace } = tableAt(declared, name);
    return path === undefined && workspace === undefined;
  });
  return {
    name: stringOf(tableAt(manifest, 'package').name),
    description: stringOf(tableAt(manifest, 'package').description),
    version: stringOf(tableAt(manifest, 'package')['rust-version']),
    dependencies: published.map((name) => ({ name })),
  };
}

/** Returns an empty table where a key is missing, or holds something else. */
export function tableAt(value: unknown, ...keys: string[]): Record<string, unknown> {
  const [key, ...deeper] = keys;
  if (!isRecord(value)) return {};
  return key === undefined ? value : tableAt(value[key], ...deeper);
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() !== '' ? value : undefined;
}

function matches(text: string, pattern: RegExp): Dependency[] {
  return [...text.matchAll(pattern)].map(([, name = '']) => ({ name }));
}
