/** Says so when `drbot.modelPath` or DR_MODEL_PATH keeps a workspace's own model from being used. */
import * as vscode from 'vscode';
import { count } from '../base/text';
import { hidingCause } from './discovery';
import type { Models } from './models';
import { noticeText } from './text/escape';

const NOTIFIED_KEY = 'hiddenModelNotice';
const SELECT_MODEL = 'Select Model…';
const OPEN_SETTINGS = 'Open Settings';

/** A sentence for the user. Returns undefined if no model is hidden, or if one of the hidden is selected. */
export async function hiddenModelNotice(models: Models): Promise<string | undefined> {
  const hidden = await models.hidden();
  const [first] = hidden;
  if (!first || hidden.some(({ root }) => root === models.pinned)) return undefined;
  const own = hidden.length === 1 ? `own model, in ${first.root}` : count(hidden.length, 'own model');
  return `${hidingCause(first.folder).name} hides this workspace's ${own}.`;
}

/** Notifies once for each change. The status bar and the Model view go on saying it. */
export function registerHiddenModelNotice(
  context: vscode.ExtensionContext,
  models: Models,
): { dispose(): void } {
  return models.follow('the notice of a hidden model', 0, async () => {
    const notice = await hiddenModelNotice(models);
    const used = (await models.current())?.location.root;
    const message =
      notice &&
      `${notice} ${used ? `DrBot is using the model in ${used}.` : 'There is no model at that path.'}`;
    if (message === context.workspaceState.get(NOTIFIED_KEY)) return;
    await context.workspaceState.update(NOTIFIED_KEY, message);
    const [first] = await models.hidden();
    if (message && first) void notify(message, hidingCause(first.folder).settingsCommand);
  });
}

async function notify(message: string, settingsCommand: string | undefined): Promise<void> {
  const actions = settingsCommand === undefined ? [SELECT_MODEL] : [SELECT_MODEL, OPEN_SETTINGS];
  const chosen = await vscode.window.showWarningMessage(noticeText(message), ...actions);
  if (chosen === SELECT_MODEL) await vscode.commands.executeCommand('drbot.selectModel');
  else if (chosen && settingsCommand)
    await vscode.commands.executeCommand(settingsCommand, { query: 'drbot.modelPath' });
}
