/** Reads a slash command, which takes the query's own schema. */
import type { ModelContext } from '../../analysis/modelContext';
import { inputFromLine } from '../../queries/catalogue';
import { requireQuery } from '../../queries/run';

/** `line` is what was typed after the query's name. */
export function parseCommand(_context: ModelContext, { name, line }: { name: string; line: string }) {
  return inputFromLine(requireQuery(name), line);
}
