// Builds dist/. Name targets to build only those: `node esbuild.mjs cli worker`.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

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

const targets = {
  extension: node('src/extension.ts', 'extension', { external: ['vscode'] }),
  worker: node('src/queries/worker.ts', 'worker'),
  cli: [
    node('src/cli/main.ts', 'cli', {
      banner: { js: '#!/usr/bin/env node' },
      plugins: [lazyBundles],
      supported: { 'dynamic-import': false },
    }),
    ...Object.entries(LAZY_CLI).map(([module, name]) => node(`./src/cli/${module}.ts`, name)),
  ],
  webview: {
    ...common,
    entryPoints: { chat: 'webview/chat/main.tsx', diagram: 'webview/diagram/main.tsx' },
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
await Promise.all(names.flatMap((name) => targets[name]).map((options) => build(options)));
