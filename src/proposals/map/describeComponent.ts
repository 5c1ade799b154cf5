/** Describes a component with what its code says of itself, and what can be counted. */
import { clip, count, some } from '../../base/text';
import { baseName, joinPath } from '../../code/resolve/repository';
import type { PackageManifest } from './manifests';
import { increment, mostCounted } from './mappedElement';
import type { Part } from './partition';
import type { Project, ProjectFile } from './project';

const MAX_NAMES = 5;

/** A comment that opens a file and speaks for the module: a docstring, a Go package's, Rust's, a JSDoc block. */
const MODULE_COMMENTS: Record<string, RegExp> = {
  Python: /^(?:#.*\n|\s*\n)*"""([^]*?)"""/,
  Go: /^(\/\/ Package .*\n(?:\/\/.*\n)*)package /m,
  Rust: /^((?:\/\/!.*\n)+)/,
  TypeScript: /^\/\*\*([^]*?)\*\/\n(?:\n|import )/,
  JavaScript: /^\/\*\*([^]*?)\*\/\n(?:\n|import )/,
};

const TITLE_LINE = /^\w+( \w+){0,3}\n\s*(?=[A-Z])/;
const SENTENCE_BREAK = /(?<=\.)\s+(?=[A-Z])|\n\s*(?=\w+:|- )/;

/** `mostUsed` are the part's definitions that other parts use, the most used first. */
export function describeComponent(
  part: Part,
  mostUsed: readonly string[],
  project: Project,
  manifests: readonly PackageManifest[],
): string {
  const own = part.kind === 'file' ? undefined : manifests.find((manifest) => isManifestOf(manifest, part));
  const purpose = own?.description ?? moduleComment(part, project);
  const names =
    mostUsed.length > 0
      ? `Other components mostly use ${mostUsed.slice(0, MAX_NAMES).join(', ')}.`
      : definedNames(part, project);
  return [purpose && clip(purpose, 200).replace(/(?<![.!?…])$/, '.'), extent(part, project), names]
    .filter(Boolean)
    .join(' ');
}

function isManifestOf({ folder }: PackageManifest, part: Part): boolean {
  return part.kind === 'folder' && [folder, joinPath(folder, 'src')].includes(part.folder);
}

/** Such as "3 TypeScript files". */
export function countFiles(files: readonly ProjectFile[], noun = 'file'): string {
  const languages = new Map<string, number>();
  for (const { language } of files) increment(languages, language);
  return count(files.length, `${mostCounted(languages).slice(0, 2).join(' and ')} ${noun}`);
}

function extent({ kind, files, folder, paths }: Part, project: Project): string {
  const [first] = files;
  if (first && files.length === 1) return `The ${first.language} file ${project.sourcePath(first.path)}.`;
  const place = folder === project.folder ? 'at the top of the project' : `in ${project.sourcePath(folder)}`;
  const listed = kind === 'rest' ? `: ${some(paths.map(baseName), MAX_NAMES)}` : '';
  return `${countFiles(files)} ${place}${listed}.`;
}

function moduleComment({ files, folder }: Part, { index }: Project): string | undefined {
  const entryNames = ['__init__.py', 'doc.go', `${baseName(folder)}.go`, 'lib.rs', 'mod.rs'];
  const entries = entryNames.map((name) => joinPath(folder, name));
  const speakers = files.length === 1 ? files : files.filter((file) => entries.includes(file.path));
  for (const { path, language } of speakers) {
    const text = index.readText(path)?.replaceAll('\r\n', '\n') ?? '';
    const comment = MODULE_COMMENTS[language]?.exec(text)?.[1] ?? '';
    const [paragraph = ''] = comment
      .replace(/^[ \t]*(\/\/!?|\*)/gm, '')
      .trim()
      .split(/\n\s*\n/);
    const [sentence = ''] = paragraph.replace(TITLE_LINE, '').split(SENTENCE_BREAK);
    const isProse = sentence.split(/\s+/).length > 3 && !/copyright|licen[cs]e|@|[~=-]{3}/i.test(sentence);
    if (isProse) return sentence;
  }
  return undefined;
}

/** For a component that no other uses: its longest definitions. */
function definedNames({ files }: Part, { index }: Project): string {
  const lengths = new Map<string, number>();
  for (const { name, line, endLine } of files.flatMap(({ path }) => index.file(path)?.definitions ?? [])) {
    if (!/\.|^default$|^_/.test(name)) increment(lengths, name, endLine - line + 1);
  }
  return lengths.size > 0 ? `It defines ${some(mostCounted(lengths), MAX_NAMES)}.` : '';
}
