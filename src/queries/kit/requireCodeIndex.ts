/** For queries that have no result without the code index. */
import type { ModelContext } from '../../analysis/modelContext';
import type { CodeIndex } from '../../code/codeIndex';
import { QueryError } from '../errors';

/** Rejects with the reason if the index is not ready. */
export async function requireCodeIndex(context: ModelContext): Promise<CodeIndex> {
  const code = await context.code;
  if (code.status !== 'ready') throw new QueryError('failure', code.reason);
  return code.index;
}
