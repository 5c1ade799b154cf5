// Installs, builds, and opens an editor with DrBot on a copy of the sample or on the folder given.
// Usage: npm start [-- FOLDER]
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import {
  codeServerCommand,
  findOnPath,
  installCodeServer,
  installPackages,
  ROOT,
  runOrThrow,
} from './lib/setup.mjs';

const MACOS_CODE = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';

const SAMPLE_COPY = path.join(ROOT, '.vscode-test/allotment-irrigation');

const FIRST_SETTINGS = {
  'telemetry.telemetryLevel': 'off',
  // A marketplace extension with the same id must not replace this build.
  'extensions.autoUpdate': false,
  'extensions.autoCheckUpdates': false,
  // The editor's own welcome page and chat would otherwise be the first things on screen.
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
};

function findDesktop() {
  // In a remote window's terminal `code` only forwards to that window, and ignores --extensionDevelopmentPath.
  if (process.env.VSCODE_IPC_HOOK_CLI) return undefined;
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  return findOnPath('code') ?? findOnPath('codium') ?? [MACOS_CODE].find(existsSync);
}

/** Serves the editor on loopback, behind a new password, until interrupted. */
function serve(prefix, folder) {
  const profile = path.join(ROOT, '.vscode-test/start');
  const config = path.join(profile, 'config.yaml');
  const password = randomBytes(12).toString('hex');
  const settings = path.join(profile, 'data/User/settings.json');
  mkdirSync(path.dirname(settings), { recursive: true });
  if (!existsSync(settings)) writeFileSync(settings, JSON.stringify(FIRST_SETTINGS, null, 2));
  // In a file, because the environment and the arguments can be read by other programs.
  writeFileSync(config, `bind-addr: 127.0.0.1:0\nauth: password\npassword: "${password}"\n`, { mode: 0o600 });

  const [node, entry] = codeServerCommand(prefix);
  const base = [entry, '--config', config, '--user-data-dir', path.join(profile, 'data')];
  base.push('--extensions-dir', path.join(profile, 'extensions'));
  const env = {
    ...process.env,
    PASSWORD: undefined,
    HASHED_PASSWORD: undefined,
    CODE_SERVER_HOST: undefined,
  };
  runOrThrow(node, [...base, '--install-extension', 'drbot.vsix', '--force'], { env });

  const flags = ['--disable-telemetry', '--disable-update-check', '--disable-proxy', '--ignore-last-opened'];
  const server = spawn(node, [...base, ...flags, folder], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  createInterface(server.stdout).on('line', (line) => {
    const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (origin) console.log(`\nOpen      ${origin}/\nPassword  ${password}\n\nCtrl+C stops the editor.`);
    else if (/\] error/.test(line)) console.error(line);
  });
  // The whole group: code-server keeps an extension host for hours after its page has gone.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(signal, () => process.kill(-server.pid, 'SIGTERM'));
  }
  server.on('exit', (code) => (process.exitCode = code ?? 0));
}

try {
  const [given] = process.argv.slice(2);
  const folder = given ? path.resolve(process.env.INIT_CWD ?? '', given) : SAMPLE_COPY;
  if (given && !existsSync(folder))
    throw new Error(`There is no folder ${folder}. Leave it out to open the sample.`);
  installPackages('.', '--ignore-scripts');
  runOrThrow('npm', ['run', '--silent', 'package']);
  if (!given)
    runOrThrow(process.execPath, ['dist/cli.js', 'sample', SAMPLE_COPY], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
  else
    console.log(
      'If the folder has no model yet, press F1 in the editor and run "DrBot: Map This Repository".',
    );
  // The editor passes this on to the extension, which then opens its view.
  process.env.DRBOT_GREET = '1';
  const code = findDesktop();
  const prefix = code ? undefined : installCodeServer();
  if (code) runOrThrow(code, ['--new-window', `--extensionDevelopmentPath=${ROOT}`, folder]);
  else if (prefix) serve(prefix, folder);
  else {
    throw new Error(
      'No editor that can load this build was found. Use a local terminal with VS Code\'s "code" command on PATH ' +
        'or, on Linux, install micromamba so that code-server can be fetched. drbot.vsix is built, and installs in ' +
        'any VS Code, a remote window included: code --install-extension drbot.vsix',
    );
  }
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
