/** Starts git in such a way that a repository's configuration cannot make anything else run. */
import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import path from 'node:path';
import { statOf } from '../disk';
import { isInside, realPath } from '../location';

export class GitError extends Error {
  /** `badInput` is true when the caller's ref is at fault. */
  constructor(
    message: string,
    readonly badInput = false,
  ) {
    super(message);
  }
}

export interface RunOptions {
  input?: string;
  /** Output past this many bytes is dropped and `cut` is set. Without it, too much output is an error. */
  limit?: number;
  /** Exit code 1 is how several commands say "none". */
  allowOne?: boolean;
  timeoutMs?: number;
}

export type RunGit = (
  args: readonly string[],
  options?: RunOptions,
) => Promise<{ output: Buffer; cut: boolean }>;

const MAX_OUTPUT = 256 * 1024 * 1024;
const TIMEOUT_MS = 30_000;
const SETTINGS: [string, string][] = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', devNull],
  ['core.quotePath', 'false'],
  // Refreshing the index would write to the repository, and call a hook.
  ['diff.autoRefreshIndex', 'false'],
  ['log.showSignature', 'false'],
  ['protocol.allow', 'never'],
  ['safe.bareRepository', 'explicit'],
];
/** Settings in the environment, the only form that takes any driver name, need this version. */
const OLDEST = [2, 31] as const;

/** `untrusted` are the folders from which git itself must not be taken. */
export async function openGit(root: string, untrusted: readonly string[]): Promise<RunGit> {
  const executable = findGit([root, ...untrusted].map(realPath));
  const plain = runner(executable, root, SETTINGS);
  const [version, filters] = await Promise.all([
    plain(['version']),
    plain(['config', '-z', '--name-only', '--get-regexp', '^filter\\.'], { allowOne: true }),
  ]);
  const [major = 0, minor = 0] = (/\d+\.\d+/.exec(version.output.toString())?.[0] ?? '')
    .split('.')
    .map(Number);
  if (major < OLDEST[0] || (major === OLDEST[0] && minor < OLDEST[1])) {
    throw new GitError(
      `DrBot needs git ${OLDEST.join('.')} or later, and ${executable} is older. Upgrade it.`,
    );
  }
  const names = filters.output.toString();
  if (names.includes('\uFFFD'))
    throw new GitError(
      'A filter in the git configuration has a name that is not UTF-8, so it cannot be turned off. Rename it.',
    );
  // Comparing a working file runs its clean filter, and git has no flag against that.
  const drivers = new Set(
    names
      .split('\0')
      .filter(Boolean)
      .map((key) => key.slice(0, key.lastIndexOf('.'))),
  );
  const disarmed = [...drivers].flatMap((driver) =>
    ['clean', 'smudge', 'process', 'required'].map((key): [string, string] => [`${driver}.${key}`, '']),
  );
  return runner(executable, root, [...SETTINGS, ...disarmed]);
}

function findGit(untrusted: readonly string[]): string {
  const found = (process.env.PATH ?? '')
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, process.platform === 'win32' ? 'git.exe' : 'git'))
    .filter((file) => statOf(file)?.isFile())
    .find(
      (file) =>
        !untrusted.some(
          (folder) => isInside(folder, realPath(file)) || isInside(folder, realPath(path.dirname(file))),
        ),
    );
  if (found === undefined)
    throw new GitError('git was not found on PATH outside the workspace. Install git, or add it to PATH.');
  return found;
}

function runner(executable: string, root: string, settings: readonly [string, string][]): RunGit {
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(
        ([name]) => !/^GIT_(?!EXEC_PATH$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/i.test(name),
      ),
    ),
    GIT_WORK_TREE: root,
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // A partial clone would fetch missing objects, through a transport that the repository chooses.
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: '',
    GIT_CONFIG_COUNT: String(settings.length),
    LC_ALL: 'C',
  };
  settings.forEach(([key, value], index) => {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return (args, { input, limit, allowOne, timeoutMs = TIMEOUT_MS } = {}) =>
    new Promise((resolve, reject) => {
      const options = {
        cwd: root,
        env,
        encoding: 'buffer',
        maxBuffer: limit ?? MAX_OUTPUT,
        timeout: timeoutMs,
        windowsHide: true,
      } as const;
      const child = execFile(executable, ['--no-pager', ...args], options, (error, output, stderr) => {
        const cut = limit !== undefined && error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
        if (!error || cut || (allowOne && error.code === 1)) resolve({ output, cut });
        else {
          const cause = error.killed
            ? `it took more than ${timeoutMs / 1000} seconds`
            : stderr.toString().trim().slice(0, 500) || error.message;
          reject(new GitError(`git ${args[0] ?? ''} failed in ${root}: ${cause}`));
        }
      });
      child.stdin?.on('error', () => undefined).end(input);
    });
}
