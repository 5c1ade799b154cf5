// Builds dist/. Name targets to build only those: `node esbuild.mjs cli worker`.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { readCatalogueFacts } from './scripts/lib/catalogueFacts.mjs';

const common = { bundle: true, minify: true, legalComments: 'none', logLevel: 'warning' };
const node = (source, name, options) => ({
  ...common,
  entryPoints: [source],
  outfile: `dist/${name}.js`,
  platform: 'node',
  target: 'node20',
  mainFields: ['module', 'main'],
  ...options,
});

/** The modules that the CLI imports lazily, by the bundle that each becomes. Queries then start without them. */
const LAZY_CLI = { './mcp': 'cli-mcp', './conversation/index': 'cli-conversation' };
const lazyBundles = {
  name: 'lazy-bundles',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^\.\// }, ({ path, kind, importer }) =>
      kind === 'dynamic-import' && /cli[\\/]main\.ts$/.test(importer) && path in LAZY_CLI
        ? { path: `./${LAZY_CLI[path]}.js`, external: true }
        : undefined,
    ),
};

/**
 * The libraries that only proposals and the code index use, by the bundle that each becomes. Those parts are
 * imported lazily, so other queries, and the extension, start without compiling them.
 */
const CLI_LIBRARIES = {
  yaml: 'cli-yaml',
  '@cfworker/json-schema': 'cli-json-schema',
  'get-tsconfig': 'cli-tsconfig',
  'smol-toml': 'cli-toml',
  'vscode-jsonrpc': 'cli-jsonrpc',
};
const separateLibraries = {
  name: 'separate-libraries',
  setup: (bundler) =>
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      const name = CLI_LIBRARIES[path.replace(/\/node$/, '')];
      return name && { path: `./${name}.js`, external: true };
    }),
};
const cliLibraries = Object.entries(CLI_LIBRARIES).map(([library, name]) => {
  // JSON-RPC's entry for Node installs the timers that its common entry needs.
  const setup = library === 'vscode-jsonrpc' ? "import 'vscode-jsonrpc/node';" : '';
  const stdin = { contents: `${setup} export * from '${library}';`, resolveDir: '.' };
  return node(library, name, { entryPoints: undefined, stdin });
});

/** Left to itself, esbuild copies the editor's whole API once for each module that imports it. */
const oneEditorApi = {
  name: 'one-editor-api',
  setup(bundler) {
    bundler.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'editor' ? { path, external: true } : { path, namespace: 'editor' },
    );
    bundler.onLoad({ filter: /./, namespace: 'editor' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

/** The host only describes the queries, so it gets their facts as data, and none of their code. */
const catalogueAsData = {
  name: 'catalogue-as-data',
  setup: (bundler) =>
    bundler.onLoad({ filter: /[\\/]catalogueFacts\.ts$/ }, async () => ({
      contents: `export const catalogueFacts = new Map(${JSON.stringify([...(await readCatalogueFacts())])});`,
    })),
};

/** The ACP SDK is a bundle of its own, so that activation does not compile it. */
const ACP_SDK = '@agentclientprotocol/sdk';
const lazyAcpSdk = {
  name: 'lazy-acp-sdk',
  setup: (bundler) =>
    bundler.onResolve({ filter: new RegExp(`^${ACP_SDK}$`) }, () => ({
      path: './acp-sdk.js',
      external: true,
    })),
};

/** Both the extension and the command start it beside each agent. */
const watchdog = node('src/agents/process/watchdogMain.ts', 'watchdog');

/** SQLite looks for its WebAssembly beside the module's URL, which a CommonJS bundle must make for itself. */
const sql = [
  node('src/queries/sql/thread/main.ts', 'sql-worker', {
    define: { 'import.meta.url': 'bundleUrl' },
    banner: { js: "const bundleUrl = require('node:url').pathToFileURL(__filename).href;" },
  }),
  {
    entryPoints: { sqlite3: '@sqlite.org/sqlite-wasm/sqlite3.wasm' },
    outdir: 'dist',
    loader: { '.wasm': 'copy' },
  },
];

/** Tree-sitter is copied whole and loaded on first use, so that no bundle has to compile it. */
const GRAMMARS = ['typescript', 'tsx', 'javascript', 'python', 'go', 'java', 'c-sharp', 'rust'];
const TREE_SITTER_FILES = [
  'tree-sitter.js',
  'tree-sitter.wasm',
  ...GRAMMARS.map((name) => `tree-sitter-${name}.wasm`),
];
const codeIndex = [
  node('src/service/code/parserWorker.ts', 'parser-worker'),
  {
    entryPoints: TREE_SITTER_FILES.map((file) => `@vscode/tree-sitter-wasm/wasm/${file}`),
    outdir: 'dist/tree-sitter',
    loader: { '.js': 'copy', '.wasm': 'copy' },
  },
];

const targets = {
  sql,
  extension: [
    node('src/extension.ts', 'extension', {
      plugins: [oneEditorApi, catalogueAsData, lazyAcpSdk, separateLibraries],
    }),
    watchdog,
  ],
  acp: node(ACP_SDK, 'acp-sdk'),
  worker: [node('src/service/worker.ts', 'worker'), ...codeIndex],
  cli: [
    ...sql,
    ...codeIndex,
    ...cliLibraries,
    watchdog,
    node('src/cli/main.ts', 'cli', {
      banner: { js: '#!/usr/bin/env node' },
      plugins: [lazyBundles, separateLibraries],
      supported: { 'dynamic-import': false },
    }),
    ...Object.entries(LAZY_CLI).map(([module, name]) =>
      node(`./src/cli/${module}.ts`, name, { plugins: [lazyAcpSdk] }),
    ),
  ],
  webview: {
    ...common,
    entryPoints: {
      chat: 'webview/chat/main.tsx',
      diagram: 'webview/diagram/main.tsx',
      figure: 'webview/chat/figure/main.tsx',
      map: 'webview/diagram/map/main.tsx',
    },
    outdir: 'dist/webview',
    format: 'esm',
    splitting: true,
    target: 'chrome120',
    loader: { '.ttf': 'file' },
  },
};

const chosen = process.argv.slice(2);
if (chosen.length === 0) rmSync('dist', { recursive: true, force: true });
const names = chosen.length > 0 ? chosen : Object.keys(targets);
const builds = new Set(names.flatMap((name) => targets[name]));
await Promise.all([...builds].map((options) => build(options)));
