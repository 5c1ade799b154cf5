/** Activation: wiring only. */
import type * as vscode from 'vscode';
// First, as other modules build schemas while they load.
import './editor/configureZod';
import { registerChangesetDocuments } from './editor/changesets';
import { registerChat, type Chat } from './editor/chat';
import { registerCodeIndexProgress } from './editor/codeIndexProgress';
import { registerCommands } from './editor/commands';
import { greetOnFirstRun } from './editor/commands/sample';
import { registerContextKeys } from './editor/contextKeys';
import { SystemMapPanel } from './editor/diagram/mapPanel';
import { DiagramPanel } from './editor/diagram/panel';
import { registerHiddenModelNotice } from './editor/hiddenModels';
import { registerLanguageFeatures } from './editor/language';
import { registerLog } from './editor/log';
import { Models } from './editor/models';
import { registerProblems } from './editor/problems';
import { registerStatusBar } from './editor/statusBar';
import { registerTools } from './editor/tools';
import { registerModelView } from './editor/tree';
import { registerQuickFixes } from './editor/proposals/quickFixes';

let chat: Chat | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = registerLog(context);
  const models = new Models(context, log);
  chat = registerChat(context, models, log);
  const diagram = new DiagramPanel(context.extensionUri, models, chat);
  const systemMap = new SystemMapPanel(context.extensionUri, models, chat, diagram);
  context.subscriptions.push(
    diagram,
    systemMap,
    registerCommands({ context, models, chat, diagram, systemMap }),
    registerContextKeys(models),
    registerModelView(models),
    registerLanguageFeatures(models),
    registerProblems(models),
    registerQuickFixes(models),
    registerStatusBar(models),
    registerChangesetDocuments(models),
    registerTools(models),
    registerCodeIndexProgress(models),
    registerHiddenModelNotice(context, models),
    models,
  );
  void greetOnFirstRun(context);
}

export async function deactivate(): Promise<void> {
  await chat?.shutdown();
}
