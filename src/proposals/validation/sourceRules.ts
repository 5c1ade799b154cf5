/** Holds the sources that operations give against the code. One that its element already has is not judged. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { quickSourceStatuses, type SourceStatus } from '../../analysis/sourceStates';
import { append } from '../../base/collections';
import { clip } from '../../base/text';
import { isUrl, normalizeSourcePath, splitSourceSpelling } from '../../model/sourcePath';
import type { ProposalProblem, SourceInput } from '../../protocol/proposal';

/** A source that an element did not have, and the operation that gives it. */
export interface NewSource extends SourceInput {
  operation: number;
}

/** Returns a source as `dr` reads it: `.\src\cart.ts:Cart` is the file `src/cart.ts` and the symbol `Cart`. */
export function plainSource(source: SourceInput): SourceInput {
  const spelt = splitSourceSpelling(source.file);
  const file = spelt.file.replaceAll('\\', '/').replace(/^(\.\/)+(?=[^/])/, '');
  const symbol = source.symbol ?? spelt.symbol;
  return symbol === undefined ? { file } : { file, symbol };
}

/** Each warning comes with the operations that give it. */
export async function judgeSources(
  context: ModelContext,
  sources: readonly NewSource[],
): Promise<{ problems: ProposalProblem[]; warnings: Map<string, number[]> }> {
  const problems: ProposalProblem[] = [];
  const wellPlaced: NewSource[] = [];
  for (const source of sources) {
    const message = pathProblem(context, source.file);
    if (message === undefined) wellPlaced.push(source);
    else problems.push({ operation: source.operation, message });
  }

  const warnings = new Map<string, number[]>();
  for (const [{ file, symbol, operation }, status] of await quickSourceStatuses(context, wellPlaced)) {
    if (status.state === 'symbol-gone') problems.push({ operation, message: symbolProblem(status) });
    if (status.state !== 'unverified') continue;
    const subject = symbol === undefined ? clip(file) : `${clip(symbol, 120)} in ${clip(file)}`;
    append(warnings, `The source ${subject} was not checked. ${status.reason ?? ''}`.trim(), operation);
  }
  return { problems, warnings };
}

function pathProblem({ sources }: ModelContext, file: string): string | undefined {
  if (path.win32.isAbsolute(file) || isUrl(file) || normalizeSourcePath(file).startsWith('../')) {
    return `The source ${clip(file)} is not a path from the top of the code. Give one such as src/app.ts.`;
  }
  if (sources.resolve(file) !== undefined || sources.unavailable) return undefined;
  return `The source ${clip(file)} does not exist. Correct the path; for code that is yet to be written, give no source.`;
}

function symbolProblem({ file, symbol = '', nearest, importedFrom }: SourceStatus): string {
  const fault = `${clip(file)} does not define ${clip(symbol, 120)}.`;
  if (importedFrom !== undefined) {
    return `${fault} It imports it from ${clip(importedFrom)}, so give the file that defines it.`;
  }
  const lead = nearest ? ` The nearest is ${nearest.name}, at line ${nearest.line}.` : '';
  return `${fault}${lead} Correct the symbol, or leave it out to mean the whole file.`;
}
