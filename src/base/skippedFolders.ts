/** The folders that no search of a workspace enters. */

/** Version control, other people's code and generated files. */
export const SKIPPED_FOLDERS: ReadonlySet<string> = new Set([
  '.git',
  '.venv',
  '__pycache__',
  'bower_components',
  'coverage',
  'dist',
  'node_modules',
  'out',
  'site-packages',
  'target',
  'vendor',
  'venv',
]);

/** Matches every file inside a skipped folder. */
export const SKIPPED_FOLDERS_GLOB = `**/{${[...SKIPPED_FOLDERS].join(',')}}/**`;

/** Whether a walk of the disk passes over a folder with this name. Hidden folders are passed over too. */
export function isSkippedFolder(name: string): boolean {
  return name.startsWith('.') || SKIPPED_FOLDERS.has(name);
}
