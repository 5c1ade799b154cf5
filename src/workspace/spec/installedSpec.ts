/** Finds the copy of the spec inside an installed `dr`, without running it. */
import { findProgram } from '../../base/programs/findProgram';
import { createWorkspacePathTest } from '../../base/programs/folders';
import type { Machine } from '../../base/programs/machine';

const PACKAGE = '@documentation-robotics/cli';
const BUNDLED = 'dist/schemas/bundled';

/** Returns the folder of the spec's files. Neither it nor `dr` is ever in one of `workspaceFolders`. */
export async function findInstalledSpec(
  workspaceFolders: string[],
  machine: Machine,
): Promise<string | undefined> {
  const search = await findProgram('dr', workspaceFolders, machine);
  if (!('program' in search)) return undefined;
  const isInWorkspace = await createWorkspacePathTest(machine, workspaceFolders);
  const { command, args } = search.program;
  for (const packageFolder of await packageFolders(args[0] ?? command, machine)) {
    const folder = machine.path.join(packageFolder, BUNDLED);
    if ((await machine.kind(folder)) === 'folder' && !(await isInWorkspace(folder))) return folder;
  }
  return undefined;
}

/** Where the package may be: around the script that npm, Yarn and Bun link to, or beside a shim of pnpm or Volta. */
async function packageFolders(program: string, machine: Machine): Promise<string[]> {
  const { path } = machine;
  const shims = path.dirname(program);
  return [
    path.join(await machine.realPath(program), '../..'),
    path.join(shims, 'global/5/node_modules', PACKAGE),
    path.join(
      shims,
      '../tools/image/packages',
      PACKAGE,
      machine.windows ? '' : 'lib',
      'node_modules',
      PACKAGE,
    ),
  ];
}
