/** The revisions that the model can be compared with. */
import path from 'node:path';
import type { ModelContext } from '../../analysis/modelContext';
import { openHistory } from '../../queries/kit/revision';
import type { KnownRevision } from '../../workspace/git/knownRevisions';
import { isInside, relativePath } from '../../workspace/location';

export function knownRevisions(context: ModelContext): Promise<KnownRevision[]> {
  const git = openHistory(context);
  const modelFolder = path.dirname(context.location.manifest);
  return git.knownRevisions(isInside(git.root, modelFolder) ? relativePath(git.root, modelFolder) : '');
}
