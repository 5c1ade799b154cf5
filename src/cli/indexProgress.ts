/** Shows on stderr how far the code index has come. */
import type { IndexProgress } from '../code/codeIndex';

const CLEAR_LINE = '\r\x1b[2K';

/** It draws only on a terminal, since a script may take anything on stderr for a fault. */
export function showIndexProgress({ done, total }: IndexProgress): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(done < total ? `${CLEAR_LINE}Indexing code: ${done} of ${total} files` : CLEAR_LINE);
}
