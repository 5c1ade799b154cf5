import { devNull } from 'node:os';
import path from 'node:path';
import type { Program } from '../../base/programs/findProgram';

/** These describe the host, and would mislead the agent and the commands that it runs. */
const NOT_INHERITED = /^(PATH|PWD|ELECTRON_RUN_AS_NODE|CLAUDECODE)$/i;

/** The environment for an agent: the user's, with nothing left by which a repository could choose what runs. */
export function agentEnvironment(env: NodeJS.ProcessEnv, { searchPath }: Program): NodeJS.ProcessEnv {
  const gitSettings = Math.max(0, Number.parseInt(env.GIT_CONFIG_COUNT ?? '') || 0);
  return {
    ...Object.fromEntries(Object.entries(env).filter(([name]) => !NOT_INHERITED.test(name))),
    // An empty PATH means the working directory.
    PATH: searchPath.join(path.delimiter) || devNull,
    NoDefaultCurrentDirectoryInExePath: '1',
    // Agents run `git status` as they start, and git runs the program that a repository names as its monitor.
    GIT_CONFIG_COUNT: String(gitSettings + 1),
    [`GIT_CONFIG_KEY_${gitSettings}`]: 'core.fsmonitor',
    [`GIT_CONFIG_VALUE_${gitSettings}`]: 'false',
  };
}
