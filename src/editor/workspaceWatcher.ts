/** Watches the workspace's files, less the folders of git and of package managers. */
import * as vscode from 'vscode';
import { isSkippedFolder, SKIPPED_FOLDERS } from '../base/skippedFolders';
import { debounce } from './debounce';

/** Absolute paths. A folder that is moved or removed is listed, and the files in it are not. */
export interface FileChanges {
  createdOrDeleted: string[];
  edited: string[];
  /** Changed in any way, and hidden or in a hidden folder. These are in neither list above. */
  hidden: string[];
}

/** Longer than `dr` or git takes to delete a manifest and write it again. */
const SETTLE_MS = 500;

/** Calls `onChanges` with each burst of changes, one call at a time. */
export function watchWorkspace(
  onChanges: (changes: FileChanges) => Promise<void>,
  onError: (error: unknown) => void,
): vscode.Disposable {
  const createdOrDeleted = new Set<string>();
  const edited = new Set<string>();
  const hidden = new Set<string>();
  const flush = debounce(
    SETTLE_MS,
    () => {
      const changes = { createdOrDeleted: [...createdOrDeleted], edited: [...edited], hidden: [...hidden] };
      createdOrDeleted.clear();
      edited.clear();
      hidden.clear();
      return onChanges(changes);
    },
    onError,
  );
  const recordIn = (files: Set<string>) => (file: vscode.Uri) => {
    const names = vscode.workspace.asRelativePath(file, false).split('/');
    if (file.scheme !== 'file' || names.some((name) => SKIPPED_FOLDERS.has(name))) return;
    const list = names.some(isSkippedFolder) ? hidden : files;
    list.add(file.fsPath);
    flush.schedule();
  };
  const watcher = vscode.workspace.createFileSystemWatcher('**');
  return vscode.Disposable.from(
    flush,
    watcher,
    watcher.onDidCreate(recordIn(createdOrDeleted)),
    watcher.onDidDelete(recordIn(createdOrDeleted)),
    watcher.onDidChange(recordIn(edited)),
    // The watcher does not see a source file that lies outside the open folders.
    vscode.workspace.onDidSaveTextDocument(({ uri }) => recordIn(edited)(uri)),
  );
}
