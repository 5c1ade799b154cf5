/** The revisions that the model can be compared with. */
import type { ModelContext } from '../../analysis/modelContext';
import { openHistory, revisionsOfModel } from '../../queries/kit/revision';
import type { KnownRevision } from '../../workspace/git/knownRevisions';

export function knownRevisions(context: ModelContext): Promise<KnownRevision[]> {
  return revisionsOfModel(openHistory(context), context.location);
}
