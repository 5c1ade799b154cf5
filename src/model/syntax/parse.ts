/** Parses one file of a model. It never throws, and keeps the sound entries of a damaged YAML file. */
import { isRecord } from '../../base/collections';
import type { Problem, ProblemKind } from '../types';
import { decode, lineAt } from './decode';
import { SyntaxFault } from './limits';
import type { Node } from './node';
import { parsePlainYaml } from './plainYaml';
import { parseTree, type Tree } from './tree';

export interface Parsed {
  readonly file: string;
  readonly roots: readonly Node[];
  readonly problems: Problem[];
  /** Adds to `problems`. */
  report(kind: ProblemKind, line: number, message: string): void;
}

/** A file's bytes, or why they could not be had. */
export type Content = Uint8Array | { failure: string };

const CONFLICT = /^(<{7}|>{7})( .*)?$/m;
const LIST_ITEM = /^-(\s|$)/;
const ALIAS = /(?:[:-] +|[[,] *)\*\w/;
/** A file with more faults than this is refused whole, and not read entry by entry. */
const MAX_BROKEN_ENTRIES = 100;

/** The file's ending chooses the syntax. */
export function parseFile(file: string, content: Content): Parsed {
  const problems: Problem[] = [];
  const report: Parsed['report'] = (kind, line, message) => void problems.push({ kind, file, line, message });
  if ('failure' in content) {
    report('unreadable', 1, content.failure);
    return { file, roots: [], problems, report };
  }
  const { text, fault } = decode(content);
  if (fault) report('unreadable', fault.line, fault.message);
  const tree = parseText(text, /\.json$/i.test(file) ? 'json' : 'yaml', report);
  for (const { node, topLevel } of tree.repeats) {
    const outcome = topLevel ? 'dr rejects such a file' : 'the last value is used';
    report(
      'duplicate-key',
      node.line,
      `The key "${node.key}" is repeated; ${outcome}. Rename or remove one.`,
    );
  }
  return { file, roots: tree.roots, problems, report };
}

function parseText(text: string, syntax: 'yaml' | 'json', report: Parsed['report']): Tree {
  const plain = syntax === 'yaml' ? parsePlainYaml(text) : undefined;
  if (plain) return { roots: [plain], repeats: [] };
  const conflict = text.includes('<<<<<<<') || text.includes('>>>>>>>') ? CONFLICT.exec(text) : null;
  const whole = conflict
    ? new SyntaxFault('The file has merge-conflict markers.', lineAt(text, conflict.index))
    : tryParse(text, syntax, 1);
  if (!(whole instanceof SyntaxFault)) return whole;
  const tree = whole.isLimit || syntax === 'json' ? undefined : parseSoundEntries(text);
  const outcome = tree?.roots.length
    ? 'Damaged entries are left out until this is fixed.'
    : 'The file is left out until this is fixed.';
  report(
    'unreadable',
    whole.line,
    [
      whole.message,
      ...(conflict || whole.isLimit ? [] : likelyCause(text, whole.line, syntax)),
      outcome,
    ].join(' '),
  );
  return tree ?? { roots: [], repeats: [] };
}

/** Advice for common slips, which the parser reports only by their effect, and sometimes a line late. */
function likelyCause(text: string, line: number, syntax: 'yaml' | 'json'): string[] {
  const near = text.split('\n', line).slice(-2).join('\n');
  if (/^(```|~~~)/m.test(near) || text.startsWith('```')) return ['Remove the Markdown code fence.'];
  if (/^[ -]*[^\S \t\n]|:[^\S \t\n]/m.test(near))
    return ['Replace the no-break or wide spaces with plain ones.'];
  if (syntax === 'json') return [];
  if (/^ *\t/m.test(near)) return ['Indent with spaces, not tabs.'];
  return near.split('\n').flatMap(quotingAdvice).slice(-1);
}

/** Advice for a line whose value YAML takes for syntax. */
function quotingAdvice(line: string): string[] {
  const [, key, value] = /^[ -]*([^\s:#"'][^:]*): +(\S.*)$/.exec(line.slice(0, 1000)) ?? [];
  if (key === undefined || value === undefined) return [];
  const advice = (cause: string) => [`The value of "${key}" ${cause}, so quote the whole value.`];
  if (/^(".*"|'.*'|\[.*\]|\{.*\}|[|>][+\d-]*|[&*]\w[\w-]*)\s*(#.*)?$/.test(value)) return [];
  if (/^[@`%*!|>,"'[{]/.test(value)) return advice(`starts with ${value.charAt(0)}`);
  return /:(\s|$)/.test(value.replace(/ #.*/, '')) ? advice('has a colon in it') : [];
}

function tryParse(text: string, syntax: 'yaml' | 'json', firstLine: number): Tree | SyntaxFault {
  try {
    return parseTree(syntax === 'json' ? withoutComments(text) : text, syntax, firstLine);
  } catch (error) {
    return error instanceof SyntaxFault
      ? error
      : new SyntaxFault(`The file cannot be parsed: ${String(error)}.`, firstLine, true);
  }
}

/** Parses each top-level entry alone, so that one slip does not hide a whole layer or every link. */
function parseSoundEntries(text: string): Tree | undefined {
  const tree: Tree = { roots: [], repeats: [] };
  let brokenCount = 0;
  for (const entry of splitEntries(text)) {
    // Each entry would get the whole alias allowance, so none with an alias is tried.
    if (entry.isConflicted || ALIAS.test(entry.text)) continue;
    const parsed = tryParse(entry.text, 'yaml', entry.line);
    if (parsed instanceof SyntaxFault) {
      brokenCount++;
      if (parsed.isLimit || brokenCount > MAX_BROKEN_ENTRIES) return undefined;
      continue;
    }
    tree.roots.push(...parsed.roots.filter((root) => root.children.length > 0));
  }
  return { ...tree, roots: joinMappings(tree.roots) };
}

/** The entries of one mapping are read together, since what a key means can depend on its neighbours. */
function joinMappings(roots: Node[]): Node[] {
  const [first] = roots;
  if (!first || !roots.every(({ value }) => isRecord(value))) return roots;
  const children = roots.flatMap((root) => root.children);
  const value = Object.fromEntries(children.map((child) => [child.key, child.value]));
  return [{ key: '', value, line: first.line, endLine: roots.at(-1)?.endLine ?? first.endLine, children }];
}

/** The top-level entries of a mapping or list, with conflict markers blanked. */
function* splitEntries(text: string): Generator<{ text: string; line: number; isConflicted: boolean }> {
  const lines = text.split('\n');
  const firstContent = lines.find((line) => /^(?!---)[^\s#%]/.test(line)) ?? '';
  const entryStart = LIST_ITEM.test(firstContent) ? LIST_ITEM : /^[^\s#-].*:(\s|$)/;
  let start = 0;
  let isInConflict = false;
  let isConflicted = false;
  for (let index = 0; index <= lines.length; index++) {
    const line = lines[index];
    if (line === undefined || (entryStart.test(line) && !CONFLICT.test(line))) {
      yield { text: lines.slice(start, index).join('\n'), line: start + 1, isConflicted };
      start = index;
      isConflicted = isInConflict;
    } else if (/^([<>=|])\1{6}( |$)/.test(line)) {
      isInConflict = !line.startsWith('>');
      // A conflict over whole entries leaves the entry before it sound.
      lines[index] = '';
    } else if (isInConflict && line.trim() !== '') {
      isConflicted = true;
    }
  }
}

/** Editors allow comments in JSON. Blanking them keeps every position. */
function withoutComments(text: string): string {
  if (!/(^|[\s,{[])\/[/*]/.test(text)) return text;
  return text.replace(/"(?:[^"\\\n]|\\.)*"?|\/\/.*|\/\*[^]*?(?:\*\/|$)/g, (token) =>
    token.startsWith('"') ? token : token.replace(/./g, ' '),
  );
}
