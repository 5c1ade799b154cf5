/** Chooses the git repository of a model's code, where a submodule lies between the two. */
import path from 'node:path';
import { isSkippedFolder } from '../base/skippedFolders';
import { findCodeRoot } from './codeRoot';
import { namesIn, statOf } from './disk';
import { isSubmoduleOf, superprojectsOf } from './git/superproject';
import { repositoryRoot, type ModelLocation } from './location';

const DOCUMENT_FILE =
  /^[^.]*$|\.(ya?ml|json|toml|mdx?|txt|rst|adoc|pdf|png|jpe?g|gif|svg|puml|mmd|drawio|lock|sh)$/i;
/** Where a repository of documents keeps its model, its pages and its own tooling. */
const DOCUMENT_FOLDER = /^(documentation-robotics|model|docs?|scripts|tools)$/;
const MAX_FOLDERS = 50;

/** The repository that holds the code's folder. A submodule with no code of its own describes its superproject. */
export function codeRepository(codeRoot: string): string | undefined {
  const repository = repositoryRoot(codeRoot);
  if (repository === undefined) return undefined;
  const [superproject] = superprojectsOf(repository);
  return superproject === undefined || holdsCode(repository) ? repository : superproject;
}

/** The repository whose changes are reviewed: the code's, or the model's if the code is a submodule of that. */
export function reviewedRepository(location: ModelLocation): string | undefined {
  const ofCode = codeRepository(findCodeRoot(location).folder);
  const ofModel = repositoryRoot(location.root);
  return ofCode !== undefined && ofModel !== undefined && isSubmoduleOf(ofCode, ofModel) ? ofModel : ofCode;
}

/** A repository with too many folders to look through is taken to hold code. */
function holdsCode(repository: string): boolean {
  const folders = [repository];
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS) return true;
    for (const name of namesIn(folder)) {
      const isPassedOver =
        name.startsWith('.') ||
        isSkippedFolder(name) ||
        (folder === repository && DOCUMENT_FOLDER.test(name));
      if (isPassedOver) continue;
      const file = path.join(folder, name);
      if (statOf(file)?.isDirectory()) folders.push(file);
      else if (!DOCUMENT_FILE.test(name)) return true;
    }
  }
  return false;
}
