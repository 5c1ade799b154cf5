/** Open Sample Model, and the chat that opens with it. */
import { cp } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { errorMessage } from '../../base/errors';
import type { EditorCommand } from './services';

const GREETED_KEY = 'sampleGreeted';

const copyOf = (context: vscode.ExtensionContext) =>
  vscode.Uri.file(path.join(context.globalStorageUri.fsPath, 'drbot-sample'));

/** Opens a copy, since the installed one may be read-only and is replaced by each update. Edits to it are kept. */
export const openSample: EditorCommand = async ({ context }) => {
  const copy = copyOf(context);
  try {
    await cp(context.asAbsolutePath('sample'), copy.fsPath, { recursive: true, force: false });
  } catch (cause) {
    const message = `The sample could not be copied (${errorMessage(cause)}). Check the disk's space and permissions.`;
    throw new Error(message, { cause });
  }
  if (vscode.workspace.getWorkspaceFolder(copy)) await vscode.commands.executeCommand('drbot.openChat');
  else {
    const forceNewWindow = vscode.workspace.workspaceFolders !== undefined;
    await vscode.commands.executeCommand('vscode.openFolder', copy, { forceNewWindow });
  }
};

/** Opens the chat, once, in a window that was opened to try DrBot: by Open Sample Model, or by `npm start`. */
export async function openChatOnFirstRun(context: vscode.ExtensionContext): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const isTrial = folder?.fsPath === copyOf(context).fsPath || process.env.DRBOT_GREET === '1';
  if (!isTrial || context.workspaceState.get(GREETED_KEY)) return;
  await context.workspaceState.update(GREETED_KEY, true);
  await vscode.commands.executeCommand('drbot.openChat');
}
