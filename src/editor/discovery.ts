/** Finds the workspace's models, and tells when they may have come or gone. */
import path from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../base/collections';
import { discoverModels, type Discovery } from '../workspace/discover';
import { SKIPPED_FOLDERS } from '../base/skippedFolders';
import { statOf } from '../workspace/disk';
import { isInside, type ModelLocation } from '../workspace/location';

const MARKERS = /^(manifest\.(ya?ml|json)|dr\.config\.ya?ml)$/i;

export async function discoverInWorkspace(): Promise<Discovery> {
  const folders = (vscode.workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  // Each folder can have its own setting. With no folder open, the user's may still name a model.
  const groups = [...groupBy(folders, ({ uri }) => JSON.stringify(pathSetting(uri))).values()];
  const found = await Promise.all(
    (groups.length > 0 ? groups : [[]]).map((group) =>
      discoverModels(
        group.map(({ uri }) => uri.fsPath),
        pathSetting(group[0]?.uri),
      ),
    ),
  );
  const byRoot = groupBy(
    found.flatMap(({ locations }) => locations),
    ({ root }) => root,
  );
  return {
    locations: [...byRoot.values()].flatMap((same) => same.slice(0, 1)),
    searched: found.flatMap(({ searched }) => searched),
  };
}

function pathSetting(scope: vscode.Uri | undefined) {
  const settings = vscode.workspace.getConfiguration('drbot', scope);
  const value = settings.get<unknown>('modelPath');
  return {
    modelPath: typeof value === 'string' ? value : undefined,
    modelPathFromUser: value === settings.inspect('modelPath')?.globalValue,
  };
}

/** False for the churn of git and of package managers. */
export function isNoteworthy(file: vscode.Uri): boolean {
  const folders = vscode.workspace.asRelativePath(file, false).split('/');
  return !folders.some((name) => SKIPPED_FOLDERS.has(name));
}

/** A folder that is moved or removed gives one event, and none for the files in it. */
export function mayAlterModels(file: string, known: readonly ModelLocation[]): boolean {
  return (
    MARKERS.test(path.basename(file)) ||
    known.some(({ manifest }) => isInside(file, manifest)) ||
    statOf(file)?.isDirectory() === true
  );
}
