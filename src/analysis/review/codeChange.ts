/** What the searches for things to update know of a change to the code. */
import type { Definition } from '../../code/parsedFile';
import type { Model } from '../../model/model';
import type { ChangedFile } from '../../workspace/git/git';
import type { ChangedSource } from './changedSources';
import type { Comparison } from './comparison';
import type { FileVersions } from './fileVersions';

export interface CodeChange {
  comparison: Comparison;
  /** The model at the newer side. */
  model: Model;
  /** Without the model's own files. */
  files: readonly ChangedFile[];
  changedSources: readonly ChangedSource[];
  /** By path, for the files that are code or in which an element names a symbol. */
  versions: ReadonlyMap<string, FileVersions>;
  /** From a path in the repository to the way a source reference spells it. */
  sourcePathOf: (file: string) => string;
}

/** The definitions on the newer side whose names the older side lacks. */
export function addedDefinitions({ before, after, isUnreadable }: FileVersions): Definition[] {
  if (isUnreadable || before?.parsed?.hasSyntaxErrors) return [];
  const oldNames = new Set(before?.parsed?.definitions.map(({ name }) => name));
  return (after?.parsed?.definitions ?? []).filter(
    ({ name, isSignature }) => !isSignature && !oldNames.has(name),
  );
}
