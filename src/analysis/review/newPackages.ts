/** The outside packages that a change both declares and imports, and that no element is named after. */
import { escapePattern } from '../symbols/sourceText';
import type { CodeChange } from './codeChange';
import type { NewPackageTodo } from './todo';

const PACKAGE_MANIFEST = /(^|\/)(package\.json|pyproject\.toml|requirements[\w-]*\.txt|go\.mod|Cargo\.toml)$/;

export function isPackageManifest(file: string): boolean {
  return PACKAGE_MANIFEST.test(file);
}

export function findNewPackages({ model, versions, sourcePathOf }: CodeChange): NewPackageTodo[] {
  const manifests = [...versions.values()].filter(
    ({ file, isUnreadable }) => isPackageManifest(file.path) && !isUnreadable,
  );
  if (manifests.length === 0) return [];
  const firstImports = new Map<string, NewPackageTodo>();
  for (const { file, after } of versions.values()) {
    for (const { specifier, line } of after?.parsed && !after.parsed.isTest ? after.parsed.imports : []) {
      const name = packageOf(specifier, after?.parsed?.language);
      if (name === undefined || firstImports.has(name)) continue;
      firstImports.set(name, { kind: 'new-package', package: name, file: sourcePathOf(file.path), line });
    }
  }
  const elementNames = model.elements
    .filter(({ layer }) => layer === 'technology')
    .map(({ name }) => bareName(name));
  return [...firstImports.values()].filter(({ package: name }) => {
    // The name of a dependency opens a line, a key or a requirement.
    const declaration = new RegExp(
      `(^|["']|require )[ \\t]*${escapePattern(name).replaceAll('_', '[_-]')}(?![\\w.-])(?!["'],?$)`,
      'im',
    );
    const isDeclared = (text: string | undefined) => text !== undefined && declaration.test(text);
    const isAdded = manifests.some(
      ({ before, after }) => isDeclared(after?.source.text) && !isDeclared(before?.source.text),
    );
    const ownName = bareName(name.split('/').at(-1) ?? name);
    return isAdded && !elementNames.some((elementName) => elementName.includes(ownName));
  });
}

/** Returns undefined for an import by a relative path. */
function packageOf(specifier: string, language: string | undefined): string | undefined {
  if (language === 'go') return /^[^/.]+\.[^/]+(\/[^/]+){0,2}/.exec(specifier)?.[0];
  if (language === 'typescript' || language === 'javascript')
    return /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier)?.[0];
  return /^\w+/.exec(specifier)?.[0];
}

function bareName(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}
