/** Holds the sources that operations give against the code. One that its element already has is not judged. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { clip } from '../../base/text';
import { normalizeSourcePath } from '../../model/sourceIndex';
import type { ProposalProblem, SourceInput } from '../../protocol/proposal';

/** A source that an element did not have, and the operation that gives it. */
export interface NewSource extends SourceInput {
  operation: number;
}

export function judgeSources(
  context: ModelContext,
  sources: readonly NewSource[],
): Promise<{ problems: ProposalProblem[]; warnings: string[] }> {
  const problems = sources.flatMap(({ file, operation }) => {
    if (path.win32.isAbsolute(file) || normalizeSourcePath(file).startsWith('../')) {
      return {
        operation,
        message: `The source ${clip(file)} is not a path from the top of the code. Give one such as src/app.ts.`,
      };
    }
    const message = `The source ${clip(file)} does not exist. Correct the path; for code that is yet to be written, give no source.`;
    return context.sources.resolve(file) === undefined ? { operation, message } : [];
  });
  return Promise.resolve({ problems, warnings: [] });
}
