// Desktop VS Code, as downloaded by @vscode/test-electron.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { _electron } from '@playwright/test';
import { resolveCliPathFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import type { Host } from './workbenchHost';

const FLAGS = [
  '--no-sandbox',
  '--disable-gpu',
  '--disable-updates',
  '--skip-welcome',
  '--skip-release-notes',
];

export function desktop(executable: string): Host {
  return {
    async install({ folderFlags, vsix, env }) {
      // On Windows the command line is a .cmd file, which only a shell can start.
      const shell = process.platform === 'win32';
      const [command = '', ...args] = [
        resolveCliPathFromVSCodeExecutablePath(executable),
        ...['--no-sandbox', ...folderFlags, '--install-extension', vsix],
      ].map((word) => (shell ? `"${word}"` : word));
      await promisify(execFile)(command, args, { env, shell });
    },

    async open({ folderFlags, trustFlags, env }, workspace, viewport) {
      const args = [...FLAGS, ...folderFlags, ...trustFlags, workspace];
      const app = await _electron.launch({ executablePath: executable, args, env });
      const page = await app.firstWindow();
      await page.setViewportSize(viewport);
      return { page, close: () => app.close() };
    },

    runSuite: ({ folderFlags, env }, workspace, extension, suite) =>
      runTests({
        vscodeExecutablePath: executable,
        extensionDevelopmentPath: extension,
        extensionTestsPath: suite,
        extensionTestsEnv: env,
        launchArgs: [workspace, '--disable-gpu', ...folderFlags],
      }).catch(() => 1),
  };
}
