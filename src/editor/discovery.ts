/** Finds the workspace's models, and tells when they may have come or gone. */
import path from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../base/collections';
import { discoverModels, type Discovery } from '../workspace/discover';
import { statOf } from '../workspace/disk';
import { isInside, type ModelLocation } from '../workspace/location';

const CONFIG_FILES = /^(manifest\.(ya?ml|json)|dr\.config\.ya?ml)$/i;

export async function discoverInWorkspace(): Promise<Required<Discovery>> {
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
    hidden: found.flatMap(({ hidden = [] }) => hidden).filter(({ root }) => !byRoot.has(root)),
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

/** What names the model that is used in a folder in place of its own, and the command that opens it. */
export function hidingCause(folder: string): { name: string; settingsCommand: string | undefined } {
  const setting = vscode.workspace.getConfiguration('drbot', vscode.Uri.file(folder)).inspect('modelPath');
  if (setting?.workspaceFolderValue || setting?.workspaceValue) {
    return {
      name: 'The workspace setting drbot.modelPath',
      settingsCommand: 'workbench.action.openWorkspaceSettings',
    };
  }
  if (setting?.globalValue) {
    return {
      name: 'The user setting drbot.modelPath',
      settingsCommand: 'workbench.action.openGlobalSettings',
    };
  }
  return { name: 'The environment variable DR_MODEL_PATH', settingsCommand: undefined };
}

/** Whether an edit to this file can move a model, or its code. */
export function isConfigFile(file: string): boolean {
  return CONFIG_FILES.test(path.basename(file));
}

/** A folder that is moved or removed gives one event, and none for the files in it. */
export function mayAlterModels(file: string, known: readonly ModelLocation[]): boolean {
  return (
    isConfigFile(file) ||
    known.some(({ manifest }) => isInside(file, manifest)) ||
    statOf(file)?.isDirectory() === true
  );
}
