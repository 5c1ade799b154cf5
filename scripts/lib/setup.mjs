// Installs what `npm start` and `npm test` need. It imports nothing that `npm ci` has yet to install.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

export const ROOT = path.resolve(import.meta.dirname, '../..');

const CODE_SERVER_VERSION = '4.114.0';
/** The release that the pinned code-server is built on. */
const VSCODE_VERSION = '1.114.0';

/** Runs a command in the repository with its output shown, and tells whether it succeeded. */
export function run(command, args, options = {}) {
  // On Windows npm and code are .cmd files, which only a shell can start.
  const shell = process.platform === 'win32' && !command.endsWith('.exe');
  const [file, ...words] = [command, ...args].map((word) =>
    shell && word.includes(' ') ? `"${word}"` : word,
  );
  const { status, error } = spawnSync(file, words, { cwd: ROOT, stdio: 'inherit', shell, ...options });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  return status === 0;
}

export function runOrThrow(command, args, options) {
  if (!run(command, args, options)) throw new Error(`"${[command, ...args].join(' ')}" failed; see above.`);
}

export function findOnPath(name) {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => endings.map((ending) => path.join(folder, name + ending)))
    .find(existsSync);
}

/** Runs `npm ci` in `folder` unless every dependency is there in its locked version. */
export function installPackages(folder, ...flags) {
  const cwd = path.join(ROOT, folder);
  const read = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
  const { packages } = read(path.join(cwd, 'package-lock.json'));
  const current = Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies })
    .map((name) => `node_modules/${name}`)
    .every((place) => read(path.join(cwd, place, 'package.json')).version === packages[place].version);
  if (!current) runOrThrow('npm', ['ci', '--no-audit', '--no-fund', ...flags], { cwd });
}

/** The folder of the pinned code-server, which is installed if micromamba is there to do it. */
export function installCodeServer() {
  if (process.platform !== 'linux') return undefined;
  const prefix =
    process.env.CODE_SERVER_PREFIX ??
    path.join(homedir(), '.cache/drbot', `code-server-${CODE_SERVER_VERSION}`);
  if (existsSync(codeServerCommand(prefix)[1])) return prefix;
  if (!findOnPath('micromamba')) return undefined;
  const wanted = `code-server=${CODE_SERVER_VERSION}`;
  runOrThrow('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', wanted]);
  return prefix;
}

/** Not bin/code-server: that wrapper takes `node` from PATH and splits arguments at spaces. */
export function codeServerCommand(prefix) {
  return [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')];
}

/** The executable of a desktop VS Code kept in `.vscode-test/`. */
export async function downloadDesktop() {
  const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
  try {
    return await downloadAndUnzipVSCode({
      version: VSCODE_VERSION,
      cachePath: path.join(ROOT, '.vscode-test'),
    });
  } catch (cause) {
    throw new Error(
      `VS Code could not be downloaded (${cause.message}). On Linux, install micromamba to use code-server instead.`,
      { cause },
    );
  }
}

/** The variable that tells the workbench driver which editor to use. */
export async function chooseEditor() {
  const prefix = process.env.DRBOT_VSCODE ? undefined : installCodeServer();
  if (prefix) {
    console.log(`Editor: code-server in ${prefix}`);
    return { CODE_SERVER_PREFIX: prefix };
  }
  const executable = process.env.DRBOT_VSCODE ?? (await downloadDesktop());
  console.log(`Editor: desktop VS Code at ${executable}`);
  return { DRBOT_VSCODE: executable };
}
