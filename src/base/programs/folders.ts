/** The folders in which programs are looked for. The same list becomes the agent's `PATH`. */
import type { Machine } from './machine';

const SYSTEM_FOLDERS = [
  '/opt/homebrew/bin',
  '/usr/local/bin',
  '/home/linuxbrew/.linuxbrew/bin',
  '/usr/bin',
  '/bin',
];

/** The folders directly under home that installers use. */
const TOOL_FOLDER = /^(\..+|bin|AppData|Library|scoop)$/;

/** The user's `PATH`, then the install folders that a launch from the desktop leaves off it. */
export async function searchFolders(machine: Machine, isInWorkspace: WorkspacePathTest): Promise<string[]> {
  const listed = [...userPath(machine), ...(await installFolders(machine))];
  const absolute = listed.filter((folder) => machine.isAbsolute(folder));
  const usable = await Promise.all(
    [...new Set(absolute)].map(async (folder) =>
      (await machine.kind(folder)) === 'folder' && !(await isInWorkspace(folder)) ? [folder] : [],
    ),
  );
  return usable.flat();
}

export function userPath(machine: Machine): string[] {
  const entries = (machine.variable('PATH') ?? '').split(machine.path.delimiter);
  return machine.windows ? entries.map((entry) => entry.replaceAll('"', '')) : entries;
}

/** Whether a workspace decides what is at this path, directly or through a link. */
export type WorkspacePathTest = (file: string) => Promise<boolean>;

export async function createWorkspacePathTest(
  machine: Machine,
  workspaceFolders: string[],
): Promise<WorkspacePathTest> {
  const { path } = machine;
  const spellings = async (file: string) => [file, await machine.realPath(file)];
  const roots = (await Promise.all(workspaceFolders.map(spellings))).flat();
  const homes = machine.home ? await spellings(machine.home) : [];
  const segmentsBelow = (root: string, file: string) => {
    const relative = path.relative(root, file);
    const segments = relative.split(path.sep);
    return segments[0] === '..' || path.isAbsolute(relative) ? undefined : segments;
  };
  // A workspace that holds the home folder also holds the user's tools, and the root folder holds the system's.
  const isInstalledTool = (root: string, file: string) => {
    // The root of another drive holds no home, and may well be a repository.
    if (root !== '/' && !homes.some((home) => segmentsBelow(root, home))) return false;
    const inHome = homes.map((home) => segmentsBelow(home, file)?.[0]).find((step) => step !== undefined);
    return inHome === undefined ? root === path.dirname(root) : TOOL_FOLDER.test(inHome);
  };
  const isInside = (root: string, file: string) =>
    segmentsBelow(root, file) !== undefined && !isInstalledTool(root, file);
  return async (file) => (await spellings(file)).some((one) => roots.some((root) => isInside(root, one)));
}

async function installFolders(machine: Machine): Promise<string[]> {
  const under = (base: string | undefined, ...parts: string[]) =>
    base ? [machine.path.join(base, ...parts)] : [];
  const inHome = (...folders: string[]) => folders.flatMap((folder) => under(machine.home, folder));
  const inVariable = (name: string, ...parts: string[]) => under(machine.variable(name), ...parts);
  const system = machine.variable('DRBOT_SYSTEM_PATH')?.split(machine.path.delimiter);

  if (machine.windows) {
    return [
      ...inHome('.local/bin', 'scoop/shims', '.bun/bin'),
      ...inVariable('APPDATA', 'npm'),
      ...inVariable('LOCALAPPDATA', 'Volta/bin'),
      ...inVariable('LOCALAPPDATA', 'Microsoft/WinGet/Links'),
      ...inVariable('NVM_SYMLINK'),
      ...(system ?? inVariable('ProgramFiles', 'nodejs')),
    ];
  }
  const eachVersion = async (parents: string[], bin: string) => {
    const lists = parents.map(async (parent) =>
      (await machine.list(parent)).sort(newestFirst).flatMap((version) => under(parent, version, bin)),
    );
    return (await Promise.all(lists)).flat();
  };
  return [
    ...inHome('.local/bin', '.claude/local', '.npm-global/bin'),
    ...inVariable('VOLTA_HOME', 'bin'),
    ...inHome('.volta/bin', '.bun/bin', '.local/share/pnpm', 'Library/pnpm'),
    ...(await eachVersion(
      [
        ...inVariable('NVM_DIR', 'versions/node'),
        ...inHome('.nvm/versions/node', '.config/nvm/versions/node'),
      ],
      'bin',
    )),
    ...(await eachVersion(
      inHome('.local/share/fnm/node-versions', 'Library/Application Support/fnm/node-versions'),
      'installation/bin',
    )),
    ...inHome('.asdf/shims', '.local/share/mise/shims'),
    ...(system ?? SYSTEM_FOLDERS),
  ];
}

function newestFirst(a: string, b: string): number {
  const rank = (name: string) => name.replace(/\d+/g, (digits) => digits.padStart(6, '0'));
  return rank(a) < rank(b) ? 1 : -1;
}
