/** Select Model…: fixes the current model, or lets the active file decide again. */
import path from 'node:path';
import * as vscode from 'vscode';
import { hidingCause } from '../discovery';
import { labelText } from '../text/escape';
import type { EditorCommand } from './services';
import { requireModel } from './targets';

/** Another extension may pass a root. */
export const selectModel: EditorCommand = async ({ models }, argument) => {
  const hidden = await models.hidden();
  const current = hidden.length > 0 ? await models.current() : await requireModel(models);
  const locations = [...new Set([...(await models.locations()), ...hidden])];
  if (locations.some(({ root }) => root === argument)) return models.pin(String(argument));

  const inUse = await models.inUse();
  const items = locations.map(async (location) => {
    const { root } = location;
    // A model that has not been read goes by its folder's name, as reading every one would take a thread each.
    const outline = await inUse.find((model) => model.location.root === root)?.lookup('outline', undefined);
    const state =
      root === models.pinned ? ' · selected' : root === current?.location.root ? ' · current' : '';
    const isHidden = hidden.includes(location) && root !== models.pinned;
    return {
      root,
      label: labelText(outline?.name ?? path.basename(root)),
      description: labelText(vscode.workspace.asRelativePath(root)) + state,
      detail: isHidden
        ? `This workspace's own model. ${hidingCause(location.folder).name} hides it.`
        : undefined,
    };
  });
  const automatic = { root: undefined, label: 'Follow the active file', description: 'the default' };
  const chosen = await vscode.window.showQuickPick([...(await Promise.all(items)), automatic], {
    title: 'Select Model',
    matchOnDescription: true,
  });
  if (chosen) await models.pin(chosen.root);
};
