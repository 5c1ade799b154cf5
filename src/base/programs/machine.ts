/** All that the search for a program asks of the system, so that any platform's rules can be tested on any other. */
import { access, constants, readdir, readFile, realpath, stat } from 'node:fs/promises';
import path from 'node:path';

/** No method rejects. */
export interface Disk {
  kind(file: string): Promise<'executable' | 'file' | 'folder' | undefined>;
  /** The path itself, when it leads nowhere. */
  realPath(file: string): Promise<string>;
  list(folder: string): Promise<string[]>;
  read(file: string): Promise<string>;
}

export interface Machine extends Disk {
  windows: boolean;
  path: path.PlatformPath;
  home: string | undefined;
  variable(name: string): string | undefined;
  /** Whether the path means the same from every working directory. */
  isAbsolute(file: string): boolean;
}

export function describeMachine(
  env: NodeJS.ProcessEnv,
  platform = process.platform,
  disk = realDisk,
): Machine {
  const windows = platform === 'win32';
  const variable = (name: string) =>
    windows
      ? Object.entries(env).findLast(([key]) => key.toLowerCase() === name.toLowerCase())?.[1]
      : env[name];
  return {
    ...disk,
    windows,
    path: windows ? path.win32 : path.posix,
    home: variable(windows ? 'USERPROFILE' : 'HOME'),
    variable,
    isAbsolute: (file) => (windows ? /^([a-z]:[\\/]|\\\\)/i.test(file) : file.startsWith('/')),
  };
}

const realDisk: Disk = {
  async kind(file) {
    const found = await stat(file).catch(() => undefined);
    if (!found?.isFile()) return found?.isDirectory() ? 'folder' : undefined;
    return access(file, constants.X_OK).then(
      () => 'executable' as const,
      () => 'file' as const,
    );
  },
  realPath: (file) => realpath(file).catch(() => file),
  list: (folder) => readdir(folder).catch(() => []),
  read: (file) => readFile(file, 'utf8').catch(() => ''),
};
