/** What a query says of model files that could not be read in full. */
import { clip, count, some } from '../../base/text';
import type { Model } from '../../model/model';
import { placeText } from '../render/modelText';

/** The place and cause of the first fault. Undefined if nothing is damaged. */
export function firstFaultText(model: Model | undefined): string | undefined {
  const first = model?.damage[0];
  return first && `${placeText(first)}: ${clip(first.message, 300)}`;
}

/** `check` reads only today's files, so a result about the past gives the cause itself. */
export function damageNotes(model: Model, isPast: boolean): string[] {
  if (model.damagedFiles.length === 0) return [];
  const cause = isPast ? `. ${firstFaultText(model) ?? ''}` : '; check says why.';
  return [`(${damagedFilesText(model.damagedFiles)}, so this may be incomplete${cause})`];
}

/** A line to end an error that says that the model lacks something. Empty if nothing is damaged. */
export function damageHint(model: Model): string {
  if (model.damagedFiles.length === 0) return '';
  const hint = `\n${damagedFilesText(model.damagedFiles)}, so it may be there. ${firstFaultText(model) ?? ''}`;
  const others = model.damagedFiles.filter((file) => file !== model.damage[0]?.file);
  return others.length > 0 ? `${hint}\nSee also ${some(others, 5)}; check says why.` : hint.trimEnd();
}

export function damagedFilesText(files: readonly string[]): string {
  return `${count(files.length, 'model file')} could not be read in full`;
}
