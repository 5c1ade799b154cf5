/** The part of the code index that lies in the folder to be mapped. Paths stay those of the index. */
import path from 'node:path';
import type { CodeIndex } from '../../code/codeIndex';
import { isTestPath, sidePlaceOf, skipReasonOfPath } from '../../code/fileKinds';
import type { LanguageName } from '../../code/parsedFile';
import { relativePath } from '../../workspace/location';

export interface ProjectFile {
  readonly path: string;
  /** As people write it. */
  readonly language: string;
  /** Its lines, or a typical number where it was not parsed. */
  readonly weight: number;
}

export interface Project {
  readonly index: CodeIndex;
  readonly name: string;
  readonly folder: string;
  /** Every file that is the project's own, code or not, less examples and the like. */
  readonly paths: readonly string[];
  readonly productFiles: readonly ProjectFile[];
  readonly testFiles: readonly ProjectFile[];
  /** Examples, documentation and configuration. */
  readonly sideFiles: readonly ProjectFile[];
  /** Returns a path as a source reference gives it. */
  sourcePath(path: string): string;
}

const LANGUAGE_TITLES: Record<LanguageName, string> = {
  typescript: 'TypeScript',
  javascript: 'JavaScript',
  python: 'Python',
  go: 'Go',
  java: 'Java',
  csharp: 'C#',
  rust: 'Rust',
};

/** Files in these still make components, though without links. */
const UNPARSED_LANGUAGES: Record<string, string> = {
  '.c': 'C',
  '.cc': 'C++',
  '.cpp': 'C++',
  '.dart': 'Dart',
  '.ex': 'Elixir',
  '.kt': 'Kotlin',
  '.php': 'PHP',
  '.rb': 'Ruby',
  '.scala': 'Scala',
  '.svelte': 'Svelte',
  '.swift': 'Swift',
  '.vue': 'Vue',
};
const TYPICAL_LINES = 100;

export function projectIn(index: CodeIndex, root: string): Project {
  const folder = relativePath(index.root, root);
  const sourcePath = (file: string) => (folder === '' ? file : file.slice(folder.length + 1)) || '.';
  const isSide = (file: string) => sidePlaceOf(sourcePath(file)) !== undefined;
  const isTest = ({ path: file }: ProjectFile) => isTestPath(sourcePath(file));
  const own = index.paths.filter(
    (file) => (folder === '' || file.startsWith(`${folder}/`)) && !skipReasonOfPath(file),
  );
  const files = own.flatMap((file) => projectFile(index, file) ?? []);
  // A repository of nothing but examples is mapped by them.
  const hasProduct = files.some((file) => !isTest(file) && !isSide(file.path));
  const isKept = (file: string) => !hasProduct || !isSide(file);
  return {
    index,
    name: path.basename(root),
    folder,
    paths: own.filter((file) => isKept(file) && !isTestPath(sourcePath(file))),
    productFiles: files.filter((file) => isKept(file.path) && !isTest(file)),
    testFiles: files.filter((file) => isKept(file.path) && isTest(file)),
    sideFiles: files.filter((file) => !isKept(file.path)),
    sourcePath,
  };
}

function projectFile(index: CodeIndex, file: string): ProjectFile | undefined {
  const parsed = index.file(file);
  if (parsed) return { path: file, language: LANGUAGE_TITLES[parsed.language], weight: parsed.lines };
  const language = UNPARSED_LANGUAGES[path.posix.extname(file)];
  return language === undefined ? undefined : { path: file, language, weight: TYPICAL_LINES };
}

export function weightOf(files: readonly ProjectFile[]): number {
  return files.reduce((sum, { weight }) => sum + weight, 0);
}

/** The deepest folder that holds all of some files. */
export function commonFolder(files: readonly ProjectFile[]): string {
  const parts = files[0]?.path.split('/').slice(0, -1) ?? [];
  while (parts.length > 0 && !files.every((file) => file.path.startsWith(`${parts.join('/')}/`))) parts.pop();
  return parts.join('/');
}
