/** The chat and its commands. */
import * as vscode from 'vscode';
import { errorMessage } from '../../base/errors';
import type { Log } from '../../base/log';
import type { Attachment } from '../../protocol/transcript';
import type { ModelService } from '../../service/modelService';
import { registerTable } from '../commands/register';
import type { Models } from '../models';
import { selectAgent } from './agentPicker';
import { ChatView } from './chatView';
import { EditorHost } from './editorHost';
import { showHistory } from './historyPicker';
import { registerImageFiles } from './imageFiles';

export interface Chat {
  /** Opens the chat with these as chips, and offers to explain them. */
  offer(model: ModelService, attachments: Attachment[]): Promise<void>;
  /** Opens the chat on a query's linked result. */
  showQuery(model: ModelService, name: string, input: Record<string, unknown>): Promise<void>;
  /** Opens the chat on a query's proposal for a workspace folder that has no model. */
  showQueryWithoutModel(root: string, name: string): Promise<void>;
  /** Resolves when every agent is gone and the history is saved. */
  shutdown(): Promise<void>;
}

type Command = (services: { view: ChatView; host: EditorHost }, argument: unknown) => Promise<void>;

const COMMANDS: Record<string, Command> = {
  openChat: ({ view }) => view.reveal(),
  openChatInEditor: ({ view }) => view.reveal('tab'),
  ask: ({ view }, question) => ask(view, question),
  newChat: ({ view }) => view.newChat(),
  stop: ({ view }) => view.stop(),
  history: ({ view, host }) => showHistory(view, host.history),
  selectAgent: ({ view, host }) => selectAgent(view, host),
};

export function registerChat(context: vscode.ExtensionContext, models: Models, log: Log): Chat {
  const host = new EditorHost(context, models, log);
  const view = new ChatView(context, host, models);
  context.subscriptions.push(view, registerImageFiles(host), registerTable(COMMANDS, { view, host }));
  host.history
    .deleteUnusedImages()
    .catch((error: unknown) => log.warn(`Unused images were not deleted: ${errorMessage(error)}`));
  return view;
}

/** A key binding or another extension may pass the question. */
async function ask(view: ChatView, given: unknown): Promise<void> {
  if (typeof given !== 'string') void view.warm();
  const question =
    typeof given === 'string'
      ? given
      : await vscode.window.showInputBox({
          title: 'Ask DrBot',
          placeHolder: 'What breaks if I change…?',
          ignoreFocusOut: true,
        });
  if (question?.trim()) await view.ask(question.trim());
}
