/** Finds the element that an operation names. */
import { clip, some } from '../../base/text';
import { isLiving, type Draft, type DraftElement } from '../draft';

const MAX_LISTED = 10;

/** `isUnknown` is true when nothing has that name, so that an operation yet to be made could still add it. */
export type Finding = { element: DraftElement } | { problem: string; isUnknown: boolean };

export function findElement(draft: Draft, text: string): Finding {
  const byId = draft.withId(text);
  const candidates = byId ? [byId] : draft.withName(text);
  const living = candidates.filter(isLiving);
  const quoted = `"${clip(text, 120)}"`;
  if (living.length > 1) {
    const ids = some(
      living.map(({ id }) => id),
      MAX_LISTED,
    );
    return {
      problem: `${quoted} is the name of several elements. Use one of the ids: ${ids}.`,
      isUnknown: false,
    };
  }
  if (living[0]) return { element: living[0] };
  const deletedBy = candidates[0]?.deletedBy;
  if (deletedBy !== undefined) {
    return {
      problem: `${quoted} is deleted by operation ${deletedBy + 1}. Leave one of the two out.`,
      isUnknown: false,
    };
  }
  return { problem: `No element has the id or name ${quoted}.`, isUnknown: true };
}

/** It scans the whole model, so callers bound how often they ask. */
export function nearestText(draft: Draft, text: string): string {
  const nearest = draft.model.nearest(text, 3).map(({ id }) => id);
  return nearest.length > 0 ? `Nearest: ${some(nearest, 3)}.` : 'Search for it, or add it in this proposal.';
}
