/** The real agents of test/pinned, and an environment in which they can reach only a scripted API. */
import { existsSync, mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const DUMMY_KEY = 'dummy-key-for-tests';

/** Found from the working directory, as this file is also run bundled and as CommonJS. */
export function repositoryFile(...parts: string[]): string {
  for (let folder = process.cwd(); ; folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, 'test/pinned/package.json'))) return path.join(folder, ...parts);
    if (folder === path.dirname(folder)) throw new Error('Run the tests from inside the repository.');
  }
}

const pinned = (file: string) => repositoryFile('test/pinned/node_modules', file);

/** Claude Code 2.1.358. */
export const CLAUDE = pinned('@anthropic-ai/claude-code/bin/claude.exe');
/** Claude Code 2.1.119, the oldest that DrBot supports. */
export const OLDEST_CLAUDE = pinned('claude-code-oldest/bin/claude.exe');
/** A script for `node22()`. */
export const CLAUDE_ACP = pinned('@agentclientprotocol/claude-agent-acp/dist/index.js');

/** Built by `node esbuild.mjs cli`. */
export const WATCHDOG = repositoryFile('dist/watchdog.js');

/** A program that prints `output`, as the text of an executable file. */
export const programPrinting = (output: string) =>
  `#!/usr/bin/env node\nconsole.log(${JSON.stringify(output)});\n`;

/** The ACP adapter needs Node 22 or later. */
export function node22(): string {
  if (Number.parseInt(process.versions.node) >= 22) return process.execPath;
  const prefix = process.env.CODE_SERVER_PREFIX;
  if (!prefix) throw new Error('Run the tests on Node 22 or later, or set CODE_SERVER_PREFIX.');
  return path.join(prefix, 'bin', 'node');
}

export interface AgentHome {
  home: string;
  /** First on `PATH`. It holds only `node`, until a test adds to it. */
  bin: string;
  env: Record<string, string>;
  remove(): void;
}

/** A temporary home, and an environment that holds nothing of the machine's but its system commands. */
export function createAgentHome(apiUrl: string): AgentHome {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), 'drbot-agent-')));
  const [bin, temp] = [path.join(home, 'bin'), path.join(home, 'tmp')];
  mkdirSync(bin);
  mkdirSync(temp);
  symlinkSync(process.execPath, path.join(bin, path.basename(process.execPath)));
  const { SystemRoot } = process.env;
  const system = SystemRoot ? [path.join(SystemRoot, 'System32')] : systemCommands(home);
  return {
    home,
    bin,
    env: {
      ...(SystemRoot && { SystemRoot, USERPROFILE: home, TEMP: temp }),
      PATH: [bin, ...system].join(path.delimiter),
      DRBOT_SYSTEM_PATH: '',
      HOME: home,
      TMPDIR: temp,
      CLAUDE_CONFIG_DIR: path.join(home, '.claude'),
      ANTHROPIC_API_KEY: DUMMY_KEY,
      ANTHROPIC_BASE_URL: apiUrl,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    remove: () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/** Installs the real adapter, on Node 22, where the `claude-acp` preset finds it. */
export function installClaudeAcp({ bin }: AgentHome): void {
  const node = path.join(bin, path.basename(process.execPath));
  rmSync(node);
  symlinkSync(node22(), node);
  symlinkSync(CLAUDE_ACP, path.join(bin, 'claude-agent-acp'));
}

/** The system's folders or, where those hold a program that DrBot searches for, a copy of them without it. */
function systemCommands(home: string): string[] {
  const folders = ['/usr/bin', '/bin'];
  const isSought = (name: string) =>
    ['claude', 'claude-agent-acp', 'codex-acp', 'gemini', 'dr'].includes(name);
  return folders.map((folder) => {
    const names = readdirSync(folder);
    if (!names.some(isSought)) return folder;
    const copy = mkdtempSync(path.join(home, '.system-'));
    for (const name of names.filter((one) => !isSought(one)))
      symlinkSync(path.join(folder, name), path.join(copy, name));
    return copy;
  });
}
