// The real VS Code workbench, served by code-server on loopback and shown in Chromium.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { format, promisify } from 'node:util';
import type { Browser } from '@playwright/test';
import { launchChromium } from './workbenchChromium';
import { until, type EditorWindow, type Host, type Viewport } from './workbenchHost';
import type { Profile } from './workbenchProfile';

const SERVER_FLAGS = [
  ...['--bind-addr', '127.0.0.1:0', '--auth', 'none', '--ignore-last-opened'],
  ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
];
const CHATTER =
  /^(Resolv\w+ connection|Creating a socket|Ignoring fetching|Updating additional|\[reconnection|\[Service Worker|\[LanguageModelToolsService)/;
const SUITE_TIMEOUT = 300_000;
const LEAN_EXTENSIONS = [
  'theme-defaults',
  'theme-seti',
  'ini',
  'json',
  'markdown-basics',
  'media-preview',
  'typescript-basics',
  'yaml',
];

export function codeServer(prefix: string): Host {
  // Not bin/code-server: that wrapper takes `node` from PATH and splits arguments at spaces.
  const node = path.join(prefix, 'bin', 'node');
  const entry = path.join(prefix, 'share/code-server/out/node/entry.js');

  /** Returns the flags that point the editor at a folder of only the `LEAN_EXTENSIONS`. */
  function linkLeanExtensions(profile: Profile): string[] {
    const all = path.join(prefix, 'share/code-server/lib/vscode/extensions');
    const folder = path.join(profile.root, 'built-in');
    mkdirSync(folder);
    for (const name of LEAN_EXTENSIONS) symlinkSync(path.join(all, name), path.join(folder, name));
    return ['--builtin-extensions-dir', folder];
  }

  async function start(profile: Profile, viewport?: Viewport): Promise<EditorWindow & { origin: string }> {
    const leanFlags = profile.isLean ? linkLeanExtensions(profile) : [];
    const flags = [...profile.folderFlags, ...profile.trustFlags, ...leanFlags, ...SERVER_FLAGS];
    const server = spawn(node, [entry, ...flags], {
      env: profile.env,
      detached: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let log = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk) => (log += chunk));
    const running = () => server.exitCode === null && server.signalCode === null;
    // The whole group: code-server keeps an extension host for hours after its page has gone.
    const kill = () => void (server.pid && running() && process.kill(-server.pid, 'SIGKILL'));
    process.once('exit', kill);

    let browser: Browser | undefined;
    const close = async () => {
      await browser?.close();
      process.off('exit', kill);
      if (running()) await Promise.all([once(server, 'exit'), kill()]);
    };
    try {
      browser = await launchChromium();
      const origin = await until('code-server to listen', () => {
        if (!running()) throw new Error(`code-server exited:\n${log}`);
        return /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(log)?.[1];
      });
      const permissions = ['clipboard-read', 'clipboard-write'];
      // Otherwise code-server compresses the workbench's 16 MB of script at each load.
      const extraHTTPHeaders = { 'Accept-Encoding': 'identity' };
      const context = await browser.newContext({ viewport, permissions, extraHTTPHeaders });
      return { page: await context.newPage(), origin, close };
    } catch (error) {
      await close();
      throw error;
    }
  }

  return {
    async install({ folderFlags, vsix, env }) {
      await promisify(execFile)(node, [entry, ...folderFlags, '--install-extension', vsix], { env });
    },

    async open(profile, workspace, viewport) {
      const window = await start(profile, viewport);
      try {
        await window.page.goto(address(window.origin, workspace));
        return window;
      } catch (error) {
        await window.close();
        throw error;
      }
    },

    async runSuite(profile, workspace, extension, suite) {
      const { page, origin, close } = await start(profile);
      try {
        // Both hooks are VS Code internals, which is why the code-server version is pinned.
        let exit: { code: number } | undefined;
        await page.exposeFunction('codeAutomationExit', (code: number) => void (exit = { code }));
        await page.exposeFunction('codeAutomationLog', (_level: string, args: unknown) => {
          const line = format(...[args].flat());
          if (!CHATTER.test(line)) console.log(line);
        });
        const remote = (file: string) => `vscode-remote://${new URL(origin).host}${encodeURI(file)}`;
        const payload = JSON.stringify([
          ['extensionDevelopmentPath', remote(extension)],
          ['extensionTestsPath', remote(suite)],
        ]);
        await page.goto(address(origin, workspace, { payload }));
        return (await until('the suite to finish', () => exit, SUITE_TIMEOUT)).code;
      } finally {
        await close();
      }
    },
  };
}

function address(origin: string, workspace: string, more: Record<string, string> = {}): string {
  const kind = workspace.endsWith('.code-workspace') ? 'workspace' : 'folder';
  return `${origin}/?${new URLSearchParams({ [kind]: workspace, ...more })}`;
}
