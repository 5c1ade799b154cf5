/** Starts git in such a way that a repository's configuration cannot make anything else run. */
import { execFile, type ExecFileException } from 'node:child_process';
import { devNull } from 'node:os';
import { lazy } from '../../base/collections';
import { findProgram, type Program } from '../../base/programs/findProgram';
import { describeMachine } from '../../base/programs/machine';
import { statOf } from '../disk';
import { GitError, missingObjectError } from './gitError';
import { ProcessQueue } from './processQueue';

export interface RunOptions {
  input?: string;
  /** Output past this many bytes is dropped and `isCut` is set. Without it, too much output is an error. */
  maxBytes?: number;
  timeoutMs?: number;
  /** The command lists names and reads no working file, so it can run no filter and need not wait to turn them off. */
  listsNamesOnly?: boolean;
}

export interface GitOutput {
  /** On failure, what git had written by then. */
  stdout: Buffer;
  stderr: string;
  isCut: boolean;
  failure?: GitError;
}

/** Rejects only if the filters cannot be turned off. Exit code 1, which is how several commands say "none", is no failure. */
export type RunGit = (args: readonly string[], options?: RunOptions) => Promise<GitOutput>;

type Setting = readonly [key: string, value: string];

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;
const MAX_PROCESSES = 4;
const TIMEOUT_MS = 30_000;
const SAFE_SETTINGS: Setting[] = [
  ['core.fsmonitor', ''],
  ['core.hooksPath', devNull],
  ['core.quotePath', 'false'],
  // Refreshing the index would write to the repository, and call a hook.
  ['diff.autoRefreshIndex', 'false'],
  ['log.showSignature', 'false'],
  ['log.follow', 'false'],
  ['i18n.logOutputEncoding', 'UTF-8'],
  ['protocol.allow', 'never'],
  ['safe.bareRepository', 'explicit'],
];
/** Settings in the environment, the only form that takes any driver name, need this version. */
const MIN_VERSION = { major: 2, minor: 31 };
const MISSING_OBJECT =
  /promisor remote|lazy fetching disabled|transport '.*' not allowed|unable to read (tree )?\(?[0-9a-f]{40}/;

/** Every git process of this thread goes through this queue. */
const processes = new ProcessQueue<GitOutput>(MAX_PROCESSES);
const searches = new ProcessQueue<Program>(1);
const foundPrograms = new Map<string, Program>();
const supportedPrograms = new Set<string>();

/** git itself is never taken from `root` or from `untrustedFolders`. */
export async function openGit(root: string, untrustedFolders: readonly string[]): Promise<RunGit> {
  const folders = [root, ...untrustedFolders];
  const key = JSON.stringify([process.env.PATH, ...folders]);
  const known = foundPrograms.get(key);
  const program = known && statOf(known.command) ? known : await searches.run(key, () => findGit(folders));
  foundPrograms.set(key, program);
  const run = createRunner(program, root, SAFE_SETTINGS);
  await requireVersion(program, run);
  const withoutFilters = lazy(async () => {
    const filterSettings = await settingsThatDisableFilters(run);
    return createRunner(program, root, [...SAFE_SETTINGS, ...filterSettings]);
  });
  return async (args, options) => {
    const runner = options?.listsNamesOnly ? run : await withoutFilters();
    return runner(args, options);
  };
}

async function findGit(untrustedFolders: string[]): Promise<Program> {
  const search = await findProgram('git', untrustedFolders, describeMachine(process.env));
  if ('program' in search) return search.program;
  throw new GitError(`git was not found: ${search.problem}. Install git, or add it to PATH.`);
}

async function requireVersion({ command }: Program, run: RunGit): Promise<void> {
  if (supportedPrograms.has(command)) return;
  const { stdout, failure } = await run(['version']);
  if (failure) throw failure;
  const version = /\d+\.\d+/.exec(stdout.toString())?.[0] ?? '';
  const [major = 0, minor = 0] = version.split('.').map(Number);
  if (major < MIN_VERSION.major || (major === MIN_VERSION.major && minor < MIN_VERSION.minor)) {
    throw new GitError(
      `DrBot needs git ${MIN_VERSION.major}.${MIN_VERSION.minor} or later, and ${command} is older. Upgrade it.`,
    );
  }
  supportedPrograms.add(command);
}

/** Comparing a working file runs its clean filter, and git has no flag against that. */
async function settingsThatDisableFilters(run: RunGit): Promise<Setting[]> {
  const { stdout, failure } = await run(['config', '-z', '--name-only', '--get-regexp', '^filter\\.']);
  if (failure) throw failure;
  const keys = stdout.toString().split('\0').filter(Boolean);
  if (keys.some((key) => key.includes('\uFFFD'))) {
    throw new GitError(
      'A filter in the git configuration has a name that is not UTF-8, so it cannot be turned off. Rename it.',
    );
  }
  const drivers = new Set(keys.map((key) => key.slice(0, key.lastIndexOf('.'))));
  return [...drivers].flatMap((driver) =>
    ['clean', 'smudge', 'process', 'required'].map((key): Setting => [`${driver}.${key}`, '']),
  );
}

function createRunner(program: Program, root: string, settings: readonly Setting[]): RunGit {
  const env = gitEnvironment(root, settings);
  const execute = (args: readonly string[], { input, maxBytes, timeoutMs = TIMEOUT_MS }: RunOptions) =>
    new Promise<GitOutput>((resolve) => {
      const options = {
        cwd: root,
        env,
        encoding: 'buffer',
        maxBuffer: maxBytes ?? MAX_OUTPUT_BYTES,
        timeout: timeoutMs,
        windowsHide: true,
      } as const;
      const words = [...program.args, '--no-pager', ...args];
      const child = execFile(program.command, words, options, (error, stdout, stderrBytes) => {
        const stderr = stderrBytes.toString().trim();
        const isCut = maxBytes !== undefined && error?.code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER';
        if (!error || isCut || error.code === 1) resolve({ stdout, stderr, isCut });
        else
          resolve({ stdout, stderr, isCut, failure: toGitError(error, stderr, { root, args, timeoutMs }) });
      });
      child.stdin?.on('error', () => undefined).end(input);
    });
  return (args, options = {}) => {
    const key = JSON.stringify([program.command, root, settings, args, options]);
    return processes.run(key, () => execute(args, options));
  };
}

function toGitError(
  error: ExecFileException,
  stderr: string,
  { root, args, timeoutMs }: { root: string; args: readonly string[]; timeoutMs: number },
): GitError {
  const command = `git ${args[0] ?? ''}`;
  if (error.killed)
    return new GitError(`${command} took more than ${timeoutMs / 1000} seconds in ${root}.`, 'timeout');
  if (MISSING_OBJECT.test(stderr)) return missingObjectError(root, `objects that ${command} needs`);
  return new GitError(`${command} failed in ${root}: ${stderr.slice(0, 500) || error.message}`);
}

function gitEnvironment(root: string, settings: readonly Setting[]): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^GIT_(?!EXEC_PATH$|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$)/i.test(name),
  );
  const env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(inherited),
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
  return env;
}
