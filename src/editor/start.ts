/** Makes the extension's parts, and wires them together. */
import type * as vscode from 'vscode';
import { registerChangesetDocuments } from './changesets';
import { registerChat, type Chat } from './chat';
import { registerCodeIndexProgress } from './codeIndexProgress';
import { registerCommands } from './commands';
import { greetOnFirstRun } from './commands/sample';
import { registerContextKeys } from './contextKeys';
import { SystemMapPanel } from './diagram/mapPanel';
import { DiagramPanel } from './diagram/panel';
import { registerHiddenModelNotice } from './hiddenModels';
import { registerLanguageFeatures } from './language';
import { registerLog } from './log';
import { Models } from './models';
import { registerProblems } from './problems';
import { registerStatusBar } from './statusBar';
import { registerTools } from './tools';
import { registerModelView } from './tree';
import { registerQuickFixes } from './proposals/quickFixes';

export function start(context: vscode.ExtensionContext): Chat {
  const log = registerLog(context);
  const models = new Models(context, log);
  const chat = registerChat(context, models, log);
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
  return chat;
}
