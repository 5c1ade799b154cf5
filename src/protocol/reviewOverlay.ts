/** Which results of a review the system map can show. */
import { isRecord } from '../base/collections';

/** How many links the map's review overlays follow. */
export const REVIEW_DEPTH = 2;

/** The overlay that marks what this query finds. There is none for another ref, model or depth. */
export function reviewOverlayFor(query: string | undefined, input: unknown): 'review' | 'branch' | undefined {
  const { ref, branch, at, base, depth = REVIEW_DEPTH } = isRecord(input) ? input : {};
  if (query !== 'changes' || ref || at || base || Number(depth) !== REVIEW_DEPTH) return undefined;
  return branch ? 'branch' : 'review';
}
