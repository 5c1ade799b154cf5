/** The parts of a path that has forward slashes. */
import path from 'node:path';

/** The file's name without its last extension. */
export function stemOf(file: string): string {
  return path.posix.parse(file).name;
}
