/** Loads tree-sitter and its grammars, each on first use. */
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type * as TreeSitter from '@vscode/tree-sitter-wasm';
import { lazy } from '../../base/collections';

const loadModule = createRequire(__filename);

/** The build copies the files beside the bundles. Unbundled source takes them from the package. */
const runtimeFolder = lazy(() => {
  const shipped = path.join(__dirname, 'tree-sitter');
  return existsSync(shipped) ? shipped : path.dirname(loadModule.resolve('@vscode/tree-sitter-wasm'));
});

const runtime = lazy(async () => {
  const treeSitter = loadModule(path.join(runtimeFolder(), 'tree-sitter.js')) as typeof TreeSitter;
  await treeSitter.Parser.init();
  return treeSitter;
});

const parsers = new Map<string, Promise<TreeSitter.Parser>>();
let lastLoad: Promise<unknown> = Promise.resolve();

/** `grammar` is the middle of a file name such as `tree-sitter-c-sharp.wasm`. */
export function parserFor(grammar: string): Promise<TreeSitter.Parser> {
  let parser = parsers.get(grammar);
  if (!parser) {
    // Grammars are linked into one shared module, and two that load at once corrupt its table.
    parser = lastLoad.then(() => createParser(grammar));
    lastLoad = parser.catch(() => undefined);
    parsers.set(grammar, parser);
  }
  return parser;
}

async function createParser(grammar: string): Promise<TreeSitter.Parser> {
  const { Language, Parser } = await runtime();
  const language = await Language.load(path.join(runtimeFolder(), `tree-sitter-${grammar}.wasm`));
  return new Parser().setLanguage(language);
}
