/**
 * The model as the user sees it in the editor, which is more than its files hold: it has the unsaved text of model
 * files, and still has the elements that the active changeset deletes.
 */
import { isDeepStrictEqual } from 'node:util';
import { clip, printable } from '../base/text';
import type { Model } from '../model/model';
import type { ResultView } from '../protocol/resultView';
import type { QueryResult } from '../queries/catalogue';
import { isQueryError } from '../queries/errors';
import { withinBudget } from '../queries/render/page';
import { diskFiles } from '../workspace/loading/fileSource';
import { loadModel } from '../workspace/loading/modelLoader';
import { overlayFiles } from '../workspace/loading/overlayFiles';
import type { ModelLocation } from '../workspace/location';

/** From a model file's absolute path to its text in the editor. */
export type UnsavedTexts = Readonly<Record<string, string>>;

export interface OnScreenOptions {
  /** Present, even if empty, in a request for the model as it is on screen. */
  readonly unsaved?: UnsavedTexts;
}

/** `note` is a line to put above a result, where it is not that of the saved model. */
export type Answerer<Answer> = (model: Model, note: string | undefined) => Promise<Answer>;

const UNSAVED_NOTE = 'With the edits to the model that are not saved yet. The tools read only what is saved.';

const overlays = new WeakMap<Model, { unsaved: UnsavedTexts; model: Model }>();

/**
 * Answers from the unsaved text. Where that lacks an element that is asked for, as half-typed text may, it answers
 * from the saved model, and then from the model as it is without the active changeset.
 */
export async function answerOnScreen<Answer>(
  saved: Model,
  location: ModelLocation,
  { unsaved }: OnScreenOptions,
  answer: Answerer<Answer>,
): Promise<Answer> {
  if (!unsaved) return answer(saved, undefined);
  const attempts = [() => answer(saved, undefined)];
  if (Object.keys(unsaved).length > 0) {
    attempts.unshift(() => answer(withUnsavedTexts(saved, location, unsaved), UNSAVED_NOTE));
  }
  if (saved.removed.length > 0)
    attempts.push(() => answer(saved.baseWithDeletionsMarked(), deletionNote(saved)));

  const failures: unknown[] = [];
  for (const attempt of attempts) {
    try {
      return await attempt();
    } catch (error) {
      if (!isQueryError(error) || error.kind !== 'not-found') throw error;
      failures.push(error);
    }
  }
  throw failures[0];
}

export function withNote<Result extends QueryResult & { view?: ResultView }>(
  result: Result,
  note: string | undefined,
): Result {
  if (note === undefined) return result;
  const text = printable(note);
  const { view } = result;
  return {
    ...result,
    text: withinBudget(`(${text})\n${result.text}`),
    ...(view && { view: { ...view, notes: [{ text }, ...view.notes] } }),
  };
}

function withUnsavedTexts(saved: Model, location: ModelLocation, unsaved: UnsavedTexts): Model {
  const known = overlays.get(saved);
  if (known && isDeepStrictEqual(known.unsaved, unsaved)) return known.model;
  const edits = new Map(Object.entries(unsaved).map(([file, text]) => [file, Buffer.from(text)]));
  const model = loadModel(location, overlayFiles(diskFiles, edits), saved);
  overlays.set(saved, { unsaved: { ...unsaved }, model });
  return model;
}

function deletionNote({ activeChangeset }: Model): string {
  return `The active changeset "${clip(activeChangeset?.name ?? '', 80)}" deletes or renames what was asked for.`;
}
