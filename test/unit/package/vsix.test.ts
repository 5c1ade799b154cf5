import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { REPOSITORY } from '../../support/workbenchProfile';

const VSIX = process.env.DRBOT_VSIX ?? path.join(REPOSITORY, 'drbot.vsix');
const files = unzip(readFileSync(VSIX));
const text = (name: string) => files.get(name)?.toString() ?? '';

/** What the package holds under extension/, read through the archive's central directory. */
function unzip(zip: Buffer): Map<string, Buffer> {
  const entries = new Map<string, Buffer>();
  const end = zip.lastIndexOf('PK\x05\x06');
  for (let at = zip.readUInt32LE(end + 16); at < end;) {
    const [nameLength = 0, extraLength = 0, commentLength = 0] = [28, 30, 32].map((field) =>
      zip.readUInt16LE(at + field),
    );
    const name = zip.toString('utf8', at + 46, at + 46 + nameLength);
    const header = zip.readUInt32LE(at + 42);
    const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
    const stored = zip.subarray(start, start + zip.readUInt32LE(at + 20));
    if (name.startsWith('extension/'))
      entries.set(name.slice(10), zip.readUInt16LE(at + 10) ? inflateRawSync(stored) : stored);
    at += 46 + nameLength + extraLength + commentLength;
  }
  return entries;
}

it('holds only what runs, in under 5 MB', () => {
  const allowed =
    /^(package\.json|LICENSE\.txt|readme\.md|dist\/THIRD-PARTY-NOTICES\.txt|dist\/.*\.(js|css|ttf|wasm)|media\/.*|sample\/.*)$/;
  expect([...files.keys()].filter((name) => !allowed.test(name))).toEqual([]);
  expect(statSync(VSIX).size).toBeLessThan(5_000_000);
});

it('holds every file that the manifest or the extension names, and no media besides', () => {
  const named = [...text('package.json').matchAll(/"(?:\.\/)?((?:media|dist)\/[^"]+)"/g)].map(
    ([, name = '']) => name,
  );
  const pages = ['chat', 'diagram', 'figure', 'map'].flatMap((page) => [
    `dist/webview/${page}.js`,
    `dist/webview/${page}.css`,
  ]);
  expect(
    [
      ...named,
      ...pages,
      'dist/worker.js',
      'dist/watchdog.js',
      'dist/acp-sdk.js',
      'dist/parser-worker.js',
      'dist/tree-sitter/tree-sitter.js',
      'dist/tree-sitter/tree-sitter-python.wasm',
    ].filter((name) => !files.has(name)),
  ).toEqual([]);
  expect([...files.keys()].filter((name) => name.startsWith('media/') && !named.includes(name))).toEqual([]);
});

it('holds the whole sample, hidden files included', () => {
  const sample = readdirSync(path.join(REPOSITORY, 'sample'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(REPOSITORY, path.join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
  expect([...files.keys()].filter((name) => name.startsWith('sample/')).sort()).toEqual(sample.sort());
});

it('credits what is bundled, and not the tools that built it', () => {
  const notices = text('dist/THIRD-PARTY-NOTICES.txt');
  for (const name of [
    'js-yaml',
    'preact',
    '@vscode/codicons',
    '@microsoft/fast-element',
    'commander',
    '@vscode/tree-sitter-wasm',
    'get-tsconfig',
  ]) {
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  }
  expect(notices).not.toMatch(/^(vitest|esbuild|typescript|mocha) \d/m);
  expect(text('LICENSE.txt')).toMatch(/^MIT License\s+Copyright .* DrBot contributors/);
});

it('has a page with no link that the editor cannot follow', () => {
  const targets = [...text('readme.md').matchAll(/\]\(([^)]+)\)/g)].map(([, target]) => target!);
  expect(text('readme.md')).toContain('Open Sample Model');
  expect(targets.filter((target) => !target.startsWith('https://'))).toEqual([]);
});
