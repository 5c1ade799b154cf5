/**
 * Finds the lines on which imported names are used. It searches the text and asks the tree only about
 * the matches, which costs far less than a visit to every identifier.
 */
import { append, groupBy } from '../../base/collections';
import { WHOLE_MODULE, type Import, type ImportedName } from '../parsedFile';
import type { Binding, FileSyntax, ImportStatement, LanguageRules } from './languageRules';
import { lineOf, type SyntaxNode } from './nodes';

interface Occurrence {
  readonly index: number;
  readonly line: number;
  /** The word after a following dot. */
  readonly member: string | undefined;
}

const WORD_CHARACTER = String.raw`[\w$\u00c0-\uffff]`;

export function withUses(
  statements: readonly ImportStatement[],
  syntax: FileSyntax,
  language: LanguageRules,
): Import[] {
  const locals = statements
    .filter((statement) => !statement.isReExport)
    .flatMap((statement) => statement.bindings.map((binding) => binding.local))
    .filter((local) => local !== '' && local !== WHOLE_MODULE);
  const occurrences = findOccurrences(new Set(locals), syntax, language);
  const importLines = linesOfBindings(statements);

  return statements.map(({ bindings, node, scope, ...rest }) => {
    const isVisible = scope ? within(scope) : () => true;
    const isInStatement = within(node);
    const names = bindings.flatMap((binding): ImportedName[] => {
      if (rest.isReExport) return [{ ...binding, uses: [] }];
      if (binding.local === '') return [{ ...binding, uses: [rest.line] }];
      const found = (occurrences.get(binding.local) ?? [])
        .filter((occurrence) => isVisible(occurrence) && !isInStatement(occurrence))
        .filter(({ line }) => line === rest.line || !importLines.has(`${line} ${binding.local}`));
      return describeUses(binding, found, language);
    });
    return { ...rest, names };
  });
}

/** Groups identifiers by their text. */
export function namesWithUses(identifiers: readonly SyntaxNode[]): ImportedName[] {
  return [...groupBy(identifiers, (identifier) => identifier.text)].map(([name, nodes]) => ({
    name,
    local: name,
    uses: [...new Set(nodes.map(lineOf))],
  }));
}

function findOccurrences(
  locals: ReadonlySet<string>,
  { root, text }: FileSyntax,
  language: LanguageRules,
): Map<string, Occurrence[]> {
  const occurrences = new Map<string, Occurrence[]>();
  if (locals.size === 0) return occurrences;
  const alternatives = [...locals]
    .sort((a, b) => b.length - a.length)
    .map((local) => local.replace(/[^\w]/g, '\\$&'))
    .join('|');
  const member = String.raw`(?=(?:\s*\??\.\s*(${WORD_CHARACTER}+))?)`;
  const pattern = new RegExp(`(?<!${WORD_CHARACTER})(${alternatives})(?!${WORD_CHARACTER})${member}`, 'g');
  for (const match of text.matchAll(pattern)) {
    const { index, 1: local = '' } = match;
    const isMemberOfAnother = text[index - 1] === '.' && text[index - 2] !== '.';
    if (isMemberOfAnother) continue;
    const node = root.namedDescendantForIndex(index, index + 1);
    if (node && language.referenceTypes.has(node.type)) {
      append(occurrences, local, { index, line: lineOf(node), member: match[2] });
    }
  }
  return occurrences;
}

/** A second import of a name, as in a fallback after `except ImportError`, is no use of the first. */
function linesOfBindings(statements: readonly ImportStatement[]): Set<string> {
  return new Set(statements.flatMap(({ line, bindings }) => bindings.map(({ local }) => `${line} ${local}`)));
}

function within({ startIndex, endIndex }: SyntaxNode): (occurrence: Occurrence) => boolean {
  return ({ index }) => index >= startIndex && index < endIndex;
}

function describeUses(binding: Binding, found: Occurrence[], language: LanguageRules): ImportedName[] {
  if (binding.name === WHOLE_MODULE) {
    const bare = found.filter((occurrence) => occurrence.member === undefined);
    return [{ ...binding, uses: linesOf(bare) }, ...membersOf(binding, found)];
  }
  const members = language.importsModulesByName ? membersOf(binding, found) : [];
  return [{ ...binding, uses: linesOf(found), ...(members.length > 0 && { members }) }];
}

function membersOf({ local }: Binding, found: Occurrence[]): ImportedName[] {
  return [...groupBy(found, (occurrence) => occurrence.member)].flatMap(([name, group]) =>
    name === undefined ? [] : [{ name, local: `${local}.${name}`, uses: linesOf(group) }],
  );
}

function linesOf(occurrences: Occurrence[]): number[] {
  return [...new Set(occurrences.map((occurrence) => occurrence.line))];
}
