/** The text and syntax of changed files, on both sides of a review. */
import path from 'node:path';
import { decodeText } from '../../base/decodeText';
import { MAX_SOURCE_BYTES } from '../../code/fileKinds';
import { parseFile } from '../../code/parseFile';
import type { ParsedFile } from '../../code/parsedFile';
import { GitError, type ChangedFile, type Git } from '../../workspace/git/git';
import { readSource } from '../symbolCache';
import { locatorOf, sourceTextOf, type LineRange, type SymbolLocator } from '../symbols/locateSymbol';
import type { SourceText } from '../symbols/sourceText';
import type { Comparison } from './comparison';

export interface FileVersion {
  source: SourceText;
  /** Undefined for a file in no language that DrBot parses. */
  parsed: ParsedFile | undefined;
  locate: SymbolLocator;
}

/** A side is undefined where the file does not exist, or cannot be read. */
export interface FileVersions {
  file: ChangedFile;
  before: FileVersion | undefined;
  after: FileVersion | undefined;
  /** A side exists, but is binary, too large, or missing from a partial clone. */
  isUnreadable: boolean;
}

/** The map is by each file's `path`. */
export async function readVersions(
  { git, commit, to }: Comparison,
  files: readonly ChangedFile[],
  signal: AbortSignal | undefined,
): Promise<Map<string, FileVersions>> {
  const oldPaths = files.filter((file) => !isNewFile(file)).map(oldPathOf);
  const newPaths = files.filter(({ status }) => status !== 'deleted').map((file) => file.path);
  const [oldTexts, newTexts] = await Promise.all([
    committedTexts(git, commit, oldPaths),
    to ? committedTexts(git, to.commit, newPaths) : workingTexts(git, newPaths),
  ]);
  const versions = new Map<string, FileVersions>();
  for (const file of files) {
    signal?.throwIfAborted();
    const before = isNewFile(file)
      ? undefined
      : await versionOf(oldPathOf(file), oldTexts.get(oldPathOf(file)));
    const after = await versionOf(file.path, newTexts.get(file.path));
    const isUnreadable = (!before && !isNewFile(file)) || (!after && file.status !== 'deleted');
    versions.set(file.path, { file, before, after, isUnreadable });
  }
  return versions;
}

/** A file that is not text, or cannot be read, is left out. */
export async function committedTexts(
  git: Git,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (const [file, content] of await git.contents(commit, paths, MAX_SOURCE_BYTES)) {
    const text = content instanceof GitError ? undefined : decodeText(content);
    if (text !== undefined) texts.set(file, text);
  }
  return texts;
}

/** Whether only the comments differ in which a generator records when and where it ran. */
export function isOnlyRegenerated({ before, after }: FileVersions): boolean {
  if (!before || !after) return false;
  const withoutStamps = ({ source }: FileVersion) =>
    source
      .lines()
      .filter((line, index) => !/\bgenerated\b/i.test(line) || source.codeLines()[index]?.trim() !== '');
  const differs = before.source.text !== after.source.text;
  return differs && withoutStamps(before).join('\n') === withoutStamps(after).join('\n');
}

export function isNewFile({ status }: ChangedFile): boolean {
  return status === 'added' || status === 'untracked';
}

export function oldPathOf(file: ChangedFile): string {
  return file.from ?? file.path;
}

export function linesIn({ source }: FileVersion, ranges: readonly LineRange[]): string[] {
  return ranges.flatMap(({ line, endLine }) => source.lines().slice(line - 1, endLine));
}

function workingTexts({ root }: Git, paths: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  for (const file of paths) {
    const text = readSource(path.join(root, file), [root]);
    if (typeof text === 'string') texts.set(file, text);
  }
  return texts;
}

export async function versionOf(file: string, text: string | undefined): Promise<FileVersion | undefined> {
  if (text === undefined) return undefined;
  const source = sourceTextOf(file, text);
  const parsed = await parseFile(file, source.text);
  return { source, parsed, locate: locatorOf(source, parsed) };
}
