/** Open Sample Model and Get Started, and what a window that was opened to try DrBot shows first. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { copySample, isSampleCopy, isVacant, missingGitWarning } from '../../workspace/sample/sampleCopy';
import type { EditorCommand } from './services';

const GREETED_KEY = 'sampleGreeted';
const REGISTRATION_MS = 300;
const COPY_NAME = 'allotment-irrigation';
/** Version 0.1.0 made its copy here, with no repository. */
const OLD_COPY_NAME = 'drbot-sample';

/** Opens a copy, since the installed one may be read-only and is replaced by each update. Edits to it are kept. */
export const openSample: EditorCommand = async ({ context }) => {
  const folders = vscode.workspace.workspaceFolders;
  if (folders?.some(({ uri }) => isSampleCopy(uri.fsPath))) {
    vscode.window.setStatusBarMessage('DrBot: the sample is open in this window.', 5000);
    await vscode.commands.executeCommand('drbot.openChat');
    return;
  }
  const copy = copyFolder(context);
  if (!isSampleCopy(copy)) await copySample(context.asAbsolutePath('sample'), copy);
  await openFolder(copy, folders !== undefined);
};

export const getStarted: EditorCommand = ({ context }) => openWalkthrough(context);

/** Opens the chat, once, in a window that was opened to try DrBot; and in the sample's, the walkthrough too. */
export async function greetOnFirstRun(context: vscode.ExtensionContext): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  const isSample = folder !== undefined && isSampleCopy(folder);
  const isTrial = isSample || process.env.DRBOT_GREET === '1';
  if (!isTrial || context.workspaceState.get(GREETED_KEY)) return;
  await context.workspaceState.update(GREETED_KEY, true);
  if (isSample) await openWalkthrough(context);
  await vscode.commands.executeCommand('drbot.openChat');
  if (!isSample) return;
  const warning = await missingGitWarning(folder);
  if (warning !== undefined) void vscode.window.showWarningMessage(warning);
  await offerOldCopy(context);
}

async function openWalkthrough({ extension }: vscode.ExtensionContext): Promise<void> {
  const open = () =>
    vscode.commands.executeCommand('workbench.action.openWalkthrough', `${extension.id}#start`, false);
  // The editor reads extensions' walkthroughs only once it is asked for one, and may show its own at first.
  await open();
  await sleep(REGISTRATION_MS);
  await open();
  // A step is ticked when its condition becomes true, and not if it already was when the editor read it.
  await vscode.commands.executeCommand('setContext', 'drbot.hasOpenedWalkthrough', true);
}

/** The user's copy, or else a place for one. A copy that has lost its repository is passed over, and kept. */
function copyFolder(context: vscode.ExtensionContext): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? COPY_NAME : `${COPY_NAME}-${number}`;
    const folder = path.join(context.globalStorageUri.fsPath, name);
    if (isSampleCopy(folder) || isVacant(folder)) return folder;
  }
}

async function offerOldCopy(context: vscode.ExtensionContext): Promise<void> {
  const folder = path.join(context.globalStorageUri.fsPath, OLD_COPY_NAME);
  if (isVacant(folder)) return;
  const message =
    'This is a new copy of the sample, with a history. Your earlier copy still has your edits and chats.';
  if (await vscode.window.showInformationMessage(message, 'Open Earlier Copy'))
    await openFolder(folder, true);
}

async function openFolder(folder: string, forceNewWindow: boolean): Promise<void> {
  await vscode.commands.executeCommand('vscode.openFolder', vscode.Uri.file(folder), { forceNewWindow });
}
