import path from 'node:path';
import * as vscode from 'vscode';
import { labelText } from '../text/escape';
import type { Command } from './services';
import { requireModel } from './targets';

/** Fixes the current model, or lets the active file decide again. Another extension may pass a root. */
export const selectModel: Command = async ({ models }, argument) => {
  const current = await requireModel(models);
  const locations = await models.locations();
  if (locations.some(({ root }) => root === argument)) return models.pin(String(argument));

  const inUse = await models.inUse();
  const items = locations.map(async ({ root }) => {
    // A model that has not been read goes by its folder's name, as reading every one would take a thread each.
    const outline = await inUse.find(({ location }) => location.root === root)?.lookup('outline', undefined);
    const state = root === models.pinned ? ' · selected' : root === current.location.root ? ' · current' : '';
    const label = labelText(outline?.name ?? path.basename(root));
    return { root, label, description: labelText(vscode.workspace.asRelativePath(root)) + state };
  });
  const automatic = { root: undefined, label: 'Follow the active file', description: 'the default' };
  const chosen = await vscode.window.showQuickPick([...(await Promise.all(items)), automatic], {
    title: 'Select Model',
    matchOnDescription: true,
  });
  if (chosen) await models.pin(chosen.root);
};
