// Writes drbot.vsix from what is built. vsce lists every file, and takes the pages' lazily loaded chunks for an
// extension that was not bundled, so on success only its other warnings and its last line are shown.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';

const vsce = createRequire(import.meta.url).resolve('@vscode/vsce/vsce');
// On an extension's page the editor drops relative, data: and command: addresses, and the README's are all relative.
const page = ['--readme-path', 'docs/extension-page.md'];
const flags = ['--no-dependencies', '--allow-missing-repository', ...page];
const { status, stdout, stderr } = spawnSync(
  process.execPath,
  [vsce, 'package', ...flags, '--out', 'drbot.vsix'],
  {
    encoding: 'utf8',
  },
);
const isNews = (line) => /WARNING|DONE|::warning/i.test(line) && !line.includes('bundle your extension');
const lines = `${stderr}${stdout}`.split('\n');
console.log((status === 0 ? lines.filter(isNews) : lines).join('\n').trim());
process.exitCode = status ?? 1;
