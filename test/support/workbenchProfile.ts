// A throw-away editor profile: settings, home and environment.
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export const REPOSITORY = path.resolve(__dirname, '../..');

export interface ProfileOptions {
  /** User settings, over quiet defaults. `drbot.claudePath` names a missing file unless it is set here. */
  settings?: Record<string, unknown>;
  /** Reaches the extension and its child processes. Nothing else of the caller's environment does. */
  env?: Record<string, string | undefined>;
  /** Turns Workspace Trust on, so that the folder opens in Restricted Mode. */
  trust?: boolean;
  /** In code-server, leaves out the editor's own extensions, except themes, a few grammars and the image viewer. */
  lean?: boolean;
}

export interface Profile {
  /** Also the editor's home folder. */
  root: string;
  /** Shared by all the profiles of one process. */
  extensions: string;
  vsix: string;
  env: Record<string, string>;
  /** The flags that point an editor at this profile. */
  folderFlags: string[];
  trustFlags: string[];
  isLean: boolean;
  remove(): void;
}

const QUIET_SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Dark Modern',
  'workbench.reduceMotion': 'on',
  'workbench.enableExperiments': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  'chat.disableAIFeatures': true,
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'json.schemaDownload.enable': false,
  'typescript.disableAutomaticTypeAcquisition': true,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'update.mode': 'none',
  'git.enabled': false,
  'files.autoSave': 'off',
  'editor.minimap.enabled': false,
  // A tooltip under the resting pointer would catch later clicks.
  'workbench.hover.delay': 600_000,
  // Playwright cannot see native menus and dialogs.
  'window.menuStyle': 'custom',
  'window.dialogStyle': 'custom',
  'files.simpleDialog.enable': true,
};

/** What a desktop editor needs to start at all. */
const PLATFORM_VARIABLES = /^(DISPLAY|XAUTHORITY|SystemRoot|PATHEXT|ComSpec|TEMP|TMP)$/i;

let sharedExtensions: string | undefined;

function extensionsFolder(): string {
  if (sharedExtensions) return sharedExtensions;
  const folder = realpathSync(mkdtempSync(path.join(tmpdir(), 'wb-extensions-')));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  sharedExtensions = folder;
  return folder;
}

export function createProfile({ settings, env, trust, lean }: ProfileOptions): Profile {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'wb-')));
  const data = path.join(root, 'data');
  const extensions = extensionsFolder();
  // A chat warms its agent on opening, and must never find one that is installed on this computer.
  const all = { ...QUIET_SETTINGS, 'drbot.claudePath': path.join(root, 'no-claude'), ...settings };
  // A remote window, which code-server is, takes machine-scoped settings from Machine/ only.
  for (const scope of ['User', 'Machine']) {
    mkdirSync(path.join(data, scope), { recursive: true });
    writeFileSync(path.join(data, scope, 'settings.json'), JSON.stringify(all, null, 2));
  }
  const variables = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => PLATFORM_VARIABLES.test(name))),
    PATH: process.platform === 'win32' ? process.env.PATH : '/usr/bin:/bin',
    HOME: root,
    USERPROFILE: root,
    LANG: 'C.UTF-8',
    EXTENSIONS_GALLERY: '{}',
    // Keeps the search for agents out of this computer's install folders.
    DRBOT_SYSTEM_PATH: '',
    ...env,
  };
  return {
    root,
    extensions,
    vsix: path.resolve(process.env.DRBOT_VSIX ?? path.join(REPOSITORY, 'drbot.vsix')),
    env: Object.fromEntries(
      Object.entries(variables).filter((entry): entry is [string, string] => entry[1] !== undefined),
    ),
    folderFlags: ['--user-data-dir', data, '--extensions-dir', extensions],
    trustFlags: trust ? [] : ['--disable-workspace-trust'],
    isLean: lean ?? false,
    remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
}
