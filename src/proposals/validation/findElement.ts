/** Finds the element that an operation names. */
import { nearestNames } from '../../base/nearestNames';
import { clip, some } from '../../base/text';
import { isLiving, type Draft, type DraftElement } from '../draft';

const MAX_LISTED = 10;

/** `isUnknown` is true when nothing has that name, so that an operation yet to be made could still add it. */
export type ElementMatch = { element: DraftElement } | { problem: string; isUnknown: boolean };

export function findElement(draft: Draft, text: string): ElementMatch {
  const byId = draft.withId(text);
  const candidates = byId ? [byId] : draft.withName(text);
  const living = candidates.filter(isLiving);
  const quoted = `"${clip(text, 120)}"`;
  const livingIds = new Set(living.map(({ id }) => id));
  if (livingIds.size > 1) {
    const ids = some([...livingIds], MAX_LISTED);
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
  const { damagedFiles } = draft.model;
  const doubt =
    damagedFiles.length > 0
      ? ` It may be in ${some(damagedFiles, 3)}, which could not be read in full; check says what is wrong.`
      : '';
  return { problem: `No element has the id or name ${quoted}.${doubt}`, isUnknown: true };
}

/** It scans the whole model, so callers bound how often they ask. */
export function nearestText(draft: Draft, text: string): string {
  const added = draft.added.flatMap(({ id, name }) => [id, name]);
  const nearest = [...nearestNames(text, added, 1), ...draft.model.nearest(text, 3).map(({ id }) => id)];
  return nearest.length > 0 ? `Nearest: ${some(nearest, 4)}.` : 'Search for it, or add it in this proposal.';
}

/** Says which element was taken, where the model gives its id to several. */
export function sharedIdWarning(draft: Draft, element: DraftElement): string | undefined {
  const placeOf = ({ original }: DraftElement) => (original ? `${original.file}:${original.line}` : '');
  const others = draft.sharingId(element).filter((other) => other !== element && isLiving(other));
  if (others.length === 0) return undefined;
  return (
    `The id ${clip(element.id)} is repeated. This proposal means the element at ${placeOf(element)}, and not ${some(others.map(placeOf), 3)}, ` +
    'which its UUID would name. Links go by the id: they lead to the first that has it, and stay until the last is deleted.'
  );
}
