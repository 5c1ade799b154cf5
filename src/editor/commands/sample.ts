import { cp } from 'node:fs/promises';
import path from 'node:path';
import * as vscode from 'vscode';
import { errorMessage } from '../../protocol/errors';
import type { Command } from './services';

/** Opens a copy, since the installed one may be read-only and is replaced by each update. Edits to it are kept. */
export const openSample: Command = async ({ context }) => {
  const copy = vscode.Uri.file(path.join(context.globalStorageUri.fsPath, 'drbot-sample'));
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
