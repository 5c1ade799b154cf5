/** Open Sample Model and Get Started, and what a window that was opened to try DrBot shows first. */
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { errorMessage } from '../../base/errors';
import { latestCopy, nextCopy } from '../../workspace/sample/copyFolders';
import { copySample, isSampleCopy, isVacant, missingGitWarning } from '../../workspace/sample/sampleCopy';
import type { EditorCommand } from './services';

const GREETED_KEY = 'sampleGreeted';
const REGISTRATION_MS = 300;
/** Version 0.1.0 made its copy here, with no repository. */
const OLD_COPY_NAME = 'drbot-sample';

let areWalkthroughsRead = false;

/** Opens a copy, since the installed one may be read-only and is replaced by each update. Edits to it are kept. */
export const openSample: EditorCommand = async ({ context }) => {
  const folders = vscode.workspace.workspaceFolders;
  if (folders?.some(({ uri }) => isSampleCopy(uri.fsPath))) {
    // The command must not wait on a notice that may never be answered.
    offerNewCopy(context).catch((error: unknown) => vscode.window.showErrorMessage(errorMessage(error)));
    return;
  }
  const copy = latestCopy(context.globalStorageUri.fsPath) ?? (await makeCopy(context));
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
  if (isSample) await openWalkthrough(context, 'map');
  await vscode.commands.executeCommand('drbot.openChat');
  if (!isSample) return;
  const warning = await missingGitWarning(folder);
  if (warning !== undefined) void vscode.window.showWarningMessage(warning);
  await offerOldCopy(context);
}

async function openWalkthrough({ extension }: vscode.ExtensionContext, step?: string): Promise<void> {
  const category = `${extension.id}#start`;
  const target = step === undefined ? category : { category, step };
  const open = () => vscode.commands.executeCommand('workbench.action.openWalkthrough', target, false);
  if (!areWalkthroughsRead) await makeEditorReadWalkthroughs(open);
  areWalkthroughsRead = true;
  await open();
  // A step is ticked when its condition becomes true, and not if it already was when the editor read it.
  await vscode.commands.executeCommand('setContext', 'drbot.hasOpenedWalkthrough', true);
}

/** The editor reads extensions' walkthroughs only once it is asked for one, and may show its own at first. */
async function makeEditorReadWalkthroughs(open: () => Thenable<unknown>): Promise<void> {
  const earlierTabs = new Set(allTabs());
  await open();
  await sleep(REGISTRATION_MS);
  // The tab would keep the title of the editor's own. A walkthrough's tab has no input that extensions can see.
  const opened = allTabs().filter((tab) => !earlierTabs.has(tab) && tab.isActive && tab.input === undefined);
  if (earlierTabs.size < allTabs().length) await vscode.window.tabGroups.close(opened);
}

function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs);
}

async function offerNewCopy(context: vscode.ExtensionContext): Promise<void> {
  const message = 'The sample is open in this window. A new copy starts over, and leaves this one as it is.';
  const choice = await vscode.window.showInformationMessage(message, 'Show System Map', 'Open a New Copy');
  if (choice === 'Show System Map') await vscode.commands.executeCommand('drbot.showSystemMap');
  if (choice === 'Open a New Copy') await openFolder(await makeCopy(context), true);
}

async function makeCopy(context: vscode.ExtensionContext): Promise<string> {
  const folder = nextCopy(context.globalStorageUri.fsPath);
  await copySample(context.asAbsolutePath('sample'), folder);
  return folder;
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
