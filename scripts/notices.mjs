// Writes dist/THIRD-PARTY-NOTICES.txt for the packages that contribute code to the bundles.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { ROOT } from './lib/setup.mjs';

const PROGRAMS = [
  {
    platform: 'node',
    entryPoints: [
      'src/extension.ts',
      'src/service/worker.ts',
      'src/cli/main.ts',
      'src/queries/sql/thread/main.ts',
    ],
    mainFields: ['module', 'main'],
  },
  {
    platform: 'browser',
    entryPoints: ['webview/chat/main.tsx', 'webview/diagram/main.tsx', 'webview/diagram/map/main.tsx'],
  },
];

const MIT_TERMS = /^Permission[^]*\S/m.exec(readFileSync(path.join(ROOT, 'LICENSE'), 'utf8'))[0];

/** These are shipped as files of their own, so no bundle names them. */
const COPIED_PACKAGES = ['node_modules/@vscode/tree-sitter-wasm'];

/** The package holds only the licence of its own build scripts. */
const TREE_SITTER_NOTICE = [
  'tree-sitter, and its grammars for C#, Go, Java, JavaScript, Python, Rust and TypeScript (MIT)',
  'Copyright Max Brunsfeld and the other authors of each, at https://github.com/tree-sitter. Built by @vscode/tree-sitter-wasm.',
  MIT_TERMS,
].join('\n\n');

/** The folders of the packages that are left after tree shaking. */
async function bundledPackages(program) {
  const { metafile } = await build({
    ...program,
    absWorkingDir: ROOT,
    bundle: true,
    format: 'esm',
    external: ['vscode'],
    loader: { '.ttf': 'file' },
    outdir: 'out/notices',
    write: false,
    metafile: true,
  });
  return Object.values(metafile.outputs)
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([file]) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
}

function notice(folder) {
  const read = (name) => readFileSync(path.resolve(ROOT, folder, name), 'utf8').trim();
  const { name, version, license, author } = JSON.parse(read('package.json'));
  const texts = readdirSync(path.resolve(ROOT, folder))
    .filter((file) => /^(licen[cs]e|notice|copying|third.?party)/i.test(file))
    .map(read);
  if (texts.length === 0) {
    if (!license)
      throw new Error(`${name} is bundled but names no licence. Find its terms, or stop using it.`);
    const by = author ? ` by ${author.name ?? author}` : '';
    texts.push(`Published${by} under the ${license} licence. The package holds no copy of its text.`);
    if (license === 'MIT') texts.push(MIT_TERMS);
  }
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...texts].join('\n\n');
}

const folders = new Set([...(await Promise.all(PROGRAMS.map(bundledPackages))).flat(), ...COPIED_PACKAGES]);
const notices = [...new Set([...folders].map(notice)), TREE_SITTER_NOTICE].sort();
const text = ['DrBot includes the following third-party software.', ...notices].join(
  `\n\n${'-'.repeat(78)}\n`,
);
writeFileSync(path.join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), `${text}\n`);
