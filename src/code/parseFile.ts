/** Parses one source file. It reads nothing but the grammar, and needs no index. */
import type { Parser, Tree } from '@vscode/tree-sitter-wasm';
import { isTestPath } from './fileKinds';
import { rulesFor } from './languages';
import type { ParsedFile } from './parsedFile';
import { readDefinitions } from './syntax/definitions';
import type { LanguageRules } from './syntax/languageRules';
import { descendantsOf } from './syntax/nodes';
import { parserFor } from './syntax/treeSitter';
import { withUses } from './syntax/uses';

/** Recovery from errors can take minutes on text that is not in the language at all. */
const MAX_PARSE_MS = 20_000;

/**
 * Returns undefined if no grammar knows the file's extension. Give `path` relative to the repository,
 * since the folders in it decide `isTest`.
 */
export async function parseFile(path: string, source: string): Promise<ParsedFile | undefined> {
  const language = rulesFor(path);
  if (!language) return undefined;
  const text = source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const facts = { language: language.name, lines: countLines(text), isTest: isTestPath(path) };
  const tree = parseInTime(await parserFor(language.grammar), text);
  const unparsed = { ...facts, hasSyntaxErrors: true, definitions: [], imports: [] };
  if (!tree) return unparsed;
  try {
    return { ...facts, ...readTree(tree, text, language) };
  } catch (error) {
    // Nesting deep enough to overflow the stack spoils this file alone.
    if (error instanceof RangeError) return unparsed;
    throw error;
  } finally {
    tree.delete();
  }
}

function parseInTime(parser: Parser, text: string): Tree | null {
  const deadline = Date.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) parser.reset();
  return tree;
}

function readTree({ rootNode: root }: Tree, text: string, language: LanguageRules) {
  const nodes = descendantsOf(root, [...Object.keys(language.definitions), ...language.statementTypes]);
  const statements = nodes.filter((node) => language.statementTypes.includes(node.type));
  const syntax = { root, text, statements };
  const { imports, ...moduleFacts } = language.readModule(syntax);
  return {
    hasSyntaxErrors: root.hasError,
    definitions: readDefinitions(nodes, language),
    imports: withUses(imports, syntax, language),
    ...moduleFacts,
  };
}

function countLines(text: string): number {
  let breaks = 0;
  for (let index = text.indexOf('\n'); index !== -1; index = text.indexOf('\n', index + 1)) breaks++;
  return text === '' || text.endsWith('\n') ? breaks : breaks + 1;
}
