/** Joins a git diff to the model: what it touches, and what it leaves to update. */
import path from 'node:path';
import { memoize } from '../../base/collections';
import type { Model } from '../../model/model';
import type { ChangedFile } from '../../workspace/git/git';
import { sourcePathOf } from '../lostPaths';
import type { ModelContext } from '../modelContext';
import { findChangedSources, type ChangedSource } from './changedSources';
import type { CodeChange } from './codeChange';
import { modelAtEnd, type Comparison } from './comparison';
import { readVersions } from './fileVersions';
import { isOwnCode } from './indexAtCommit';
import { findLostCode } from './lostCode';
import { findModelChange } from './modelEdits';
import { findNewCode } from './newCode';
import { findNewDependencies } from './newDependencies';
import { findNewPackages, isPackageManifest } from './newPackages';
import type { Todo } from './todo';
import { findTouches, type Touch } from './touchedItems';

export interface Review {
  /** The model that the change was held against. */
  model: Model;
  changedFileCount: number;
  touches: Touch[];
  modelFiles: ChangedFile[];
  /** The changed files that no element points at. */
  uncovered: ChangedFile[];
  todo: Todo[];
  /** What could not be read or was substituted, as sentences. */
  notes: string[];
}

export async function buildReview(context: ModelContext, comparison: Comparison): Promise<Review> {
  const { git, commit, to } = comparison;
  const changed = await git.changedFiles(commit, to?.commit);
  const endModel = to ? await modelAtEnd(context, comparison) : context.model;
  const model = endModel ?? context.model;
  const modelChange = await findModelChange(context, comparison, endModel, changed);
  const modelFiles = new Set(modelChange.files);
  const files = changed.filter((file) => !modelFiles.has(file));

  // A staged update can point an element away from the very file that is being changed.
  const changedSources = findChangedSources(
    [...new Set([model, model.base])],
    context.sources,
    git.root,
    changed,
  );
  const versions = await readVersions(comparison, filesToRead(files, changedSources), context.signal);
  const change: CodeChange = {
    comparison,
    model,
    files,
    changedSources,
    versions,
    sourcePathOf: memoize((file) => sourcePathOf(context, path.join(git.root, file))),
  };
  const lostCode = await findLostCode(change);
  const destinations = lostCode.flatMap((todo) => (todo.kind === 'repoint' ? [todo.to] : []));
  const dependencies = await findNewDependencies(context, change);

  const covered = new Set(changedSources.flatMap((source) => source.files));
  const notes = [
    ...git.warnings,
    ...modelChange.notes,
    context.sources.unavailable?.message,
    dependencies.note,
  ];
  if (to && !endModel) notes.push(`${to.ref} does not have the model, so today's was used.`);
  return {
    model,
    changedFileCount: files.length + modelFiles.size,
    touches: findTouches(model, changedSources, versions, modelChange.edits),
    modelFiles: modelChange.files,
    uncovered: files.filter((file) => !covered.has(file)),
    todo: [
      ...lostCode,
      ...dependencies.todos,
      ...findNewPackages(change),
      ...findNewCode(change, destinations),
    ],
    notes: notes.filter((note) => note !== undefined),
  };
}

function filesToRead(files: readonly ChangedFile[], changedSources: readonly ChangedSource[]): ChangedFile[] {
  const withSymbols = changedSources
    .filter(
      ({ kind, references }) =>
        kind === 'file' && references.some(({ source }) => source.symbol !== undefined),
    )
    .flatMap((source) => source.files);
  const code = files.filter((file) => isOwnCode(file.path) || isPackageManifest(file.path));
  return [...new Set([...withSymbols, ...code])];
}
