// Builds dist/. Name targets to build only those: `node esbuild.mjs cli worker`.
import { existsSync, rmSync } from 'node:fs';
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

const targets = {
  extension: node('src/extension.ts', 'extension', { external: ['vscode'] }),
  worker: node('src/queries/worker.ts', 'worker'),
  cli: node('src/cli/main.ts', 'cli', { banner: { js: '#!/usr/bin/env node' } }),
  webview: {
    ...common,
    entryPoints: Object.fromEntries(
      ['chat', 'diagram']
        .map((page) => [page, `webview/${page}/main.tsx`])
        .filter(([, source]) => existsSync(source)),
    ),
    outdir: 'dist/webview',
    format: 'esm',
    splitting: true,
    target: 'chrome120',
    loader: { '.ttf': 'file' },
  },
};

const chosen = process.argv.slice(2);
if (chosen.length === 0) rmSync('dist', { recursive: true, force: true });
await Promise.all((chosen.length > 0 ? chosen : Object.keys(targets)).map((name) => build(targets[name])));
