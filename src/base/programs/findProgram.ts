/** Finds a program without starting one, and never takes it from the workspace. */
import { createWorkspacePathTest, searchFolders, userPath } from './folders';
import { describeMachine, type Machine } from './machine';
import { shimTarget } from './windowsShim';

export interface SearchEnvironment {
  env: NodeJS.ProcessEnv;
  workspaceFolders: string[];
}

/** What to start, with no shell. */
export interface Program {
  command: string;
  /** What must precede the caller's arguments: the script, when `command` is Node. */
  args: string[];
  /** The folders of its `PATH`: all absolute, none in the workspace. */
  searchPath: string[];
}

/** `problem` is a clause that names the cause. */
export type ProgramSearchResult = { program: Program } | { problem: string };

const WINDOWS_ENDINGS = ['.exe', '.com', '.cmd', '.bat'];

/** Whether an agent's shell would find `name`, and find it outside the workspace. */
export async function hasProgram(
  name: string,
  { env, workspaceFolders }: SearchEnvironment,
): Promise<boolean> {
  const machine = describeMachine(env);
  const isInWorkspace = await createWorkspacePathTest(machine, workspaceFolders);
  const [first] = await executablesNamed(name, await searchFolders(machine, isInWorkspace), machine);
  return first !== undefined && !(await isInWorkspace(first));
}

/** `command` is a bare name, which is searched for, or a path, which the user has chosen and which may lie anywhere. */
export async function findProgram(
  command: string,
  workspaceFolders: string[],
  machine: Machine,
): Promise<ProgramSearchResult> {
  const { path } = machine;
  const isInWorkspace = await createWorkspacePathTest(machine, workspaceFolders);
  const folders = await searchFolders(machine, isInWorkspace);
  const search = async (name: string, where: string[]) => {
    for (const file of await executablesNamed(name, where, machine))
      if (!(await isInWorkspace(file))) return file;
    return undefined;
  };

  const name = expandHome(command.trim().replace(/^"(.*)"$/, '$1'), machine);
  const isBare = path.basename(name) === name;
  const file = isBare ? await search(name, folders) : await executableAt(name, machine);
  if (file === undefined) {
    const missing = `"${name}" is not on PATH or in the usual install folders, outside the workspace`;
    return { problem: isBare ? missing : await whyNotExecutable(name, machine) };
  }

  // A script that a version manager installed needs the Node beside it, whichever other one is on PATH.
  const own = path.dirname(file);
  const hasOwnNode = !userPath(machine).includes(own) && (await search('node', [own])) !== undefined;
  const searchPath = hasOwnNode && !(await isInWorkspace(own)) ? [...new Set([own, ...folders])] : folders;
  if (!machine.windows || !/\.(cmd|bat)$/i.test(file))
    return { program: { command: file, args: [], searchPath } };

  const target = shimTarget(file, await machine.read(file));
  if (target === undefined || !(await machine.kind(target)) || (isBare && (await isInWorkspace(target)))) {
    return {
      problem: `${file} is a batch file, which needs a shell, and leads to no program that can be run`,
    };
  }
  if (/\.exe$/i.test(target)) return { program: { command: target, args: [], searchPath } };
  const node = await search('node.exe', [own, ...searchPath]);
  return node
    ? { program: { command: node, args: [target], searchPath } }
    : { problem: `${file} needs Node.js` };
}

export function expandHome(file: string, { home, windows, path }: Machine): string {
  const prefix = (windows ? /^(~|%USERPROFILE%)(?=[\\/]|$)/i : /^(~|\$HOME)(?=\/|$)/).exec(file)?.[0];
  return prefix && home ? path.join(home, file.slice(prefix.length)) : file;
}

async function executablesNamed(name: string, folders: string[], machine: Machine): Promise<string[]> {
  const found = await Promise.all(
    folders.map((folder) => executableAt(machine.path.join(folder, name), machine)),
  );
  return found.filter((file) => file !== undefined);
}

async function executableAt(file: string, machine: Machine): Promise<string | undefined> {
  if (!machine.isAbsolute(file)) return undefined;
  const needsEnding = machine.windows && !WINDOWS_ENDINGS.includes(machine.path.extname(file).toLowerCase());
  for (const candidate of needsEnding ? WINDOWS_ENDINGS.map((ending) => file + ending) : [file]) {
    if ((await machine.kind(candidate)) === 'executable') return candidate;
  }
  return undefined;
}

async function whyNotExecutable(file: string, machine: Machine): Promise<string> {
  if (!machine.isAbsolute(file)) return `"${file}" is a relative path, which would depend on the workspace`;
  const kind = await machine.kind(file);
  if (kind === undefined) return `${file} does not exist`;
  return kind === 'folder' ? `${file} is a folder, not the program` : `${file} is not executable`;
}
