/** The classes and functions that a change adds and no element points at. */
import { groupBy } from '../../base/collections';
import { skipReasonOfText } from '../../code/fileKinds';
import type { Definition, DefinitionKind } from '../../code/parsedFile';
import { addedDefinitions, type CodeChange } from './codeChange';
import { isNewFile, type FileVersion } from './fileVersions';
import { rangesOf } from './symbolChange';
import type { CodeReference, NewCodeTodo } from './todo';

const NOTABLE_KINDS: readonly DefinitionKind[] = ['class', 'struct', 'function'];
const STORY_FILE = /\.stor(y|ies)\.\w+$/;

/** Largest first. `destinations` are where lost references are to point, and so count as covered. */
export function findNewCode(change: CodeChange, destinations: readonly CodeReference[]): NewCodeTodo[] {
  const references = groupBy([...modelledReferences(change), ...destinations], ({ file }) => file);
  const todos: NewCodeTodo[] = [];
  for (const versions of change.versions.values()) {
    const { after } = versions;
    if (!after?.parsed || after.parsed.isTest || STORY_FILE.test(versions.file.path)) continue;
    const file = change.sourcePathOf(versions.file.path);
    const symbols = (references.get(file) ?? []).map(({ symbol }) => symbol);
    if (symbols.includes(undefined) || skipReasonOfText(versions.file.path, after.source.text)) continue;
    const covered = symbols.flatMap((symbol) => rangesOf(after, symbol ?? '') ?? []);
    const definitions = addedDefinitions(versions)
      .filter((definition) => isNotable(definition, after))
      .filter(({ line, endLine }) => !covered.some((range) => range.line <= endLine && line <= range.endLine))
      .map(({ name, kind, line, endLine }) => ({ name, kind, line, endLine }));
    if (definitions.length > 0)
      todos.push({ kind: 'new-code', file, isNewFile: isNewFile(versions.file), definitions });
  }
  return todos.sort((a, b) => lineCount(b) - lineCount(a));
}

/** A folder covers the whole of each changed file in it. */
function modelledReferences({ changedSources, sourcePathOf }: CodeChange): CodeReference[] {
  return changedSources.flatMap(({ kind, files, references }) => {
    const symbols =
      kind === 'file' ? [...new Set(references.map(({ source }) => source.symbol))] : [undefined];
    return files.flatMap((file) => symbols.map((symbol) => ({ file: sourcePathOf(file.path), symbol })));
  });
}

/** A top-level class or function that other files can use. */
function isNotable({ name, kind, line, startLine }: Definition, { parsed, source }: FileVersion): boolean {
  if (!NOTABLE_KINDS.includes(kind) || name.includes('.')) return false;
  const declaration = source
    .lines()
    .slice((startLine ?? line) - 1, line)
    .join(' ');
  switch (parsed?.language) {
    case 'python':
      return !name.startsWith('_');
    case 'go':
      return /^\p{Lu}/u.test(name);
    case 'rust':
      return /\bpub\b/.test(declaration);
    case 'typescript':
    case 'javascript': {
      const exportLists =
        source.text.match(/\bexport (?:default .*|\{[^}]*\})|\bexports\b[^=\n]*=\s*(?:\{[^}]*\}|.*)/g) ?? [];
      return (
        /\bexport\b/.test(declaration) || exportLists.some((list) => list.split(/[^\w$]+/).includes(name))
      );
    }
    default:
      return true;
  }
}

function lineCount({ definitions }: NewCodeTodo): number {
  return definitions.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
}
