/** The sidebar chat and its commands. */
import * as vscode from 'vscode';
import type { Log } from '../../protocol/log';
import type { Attachment } from '../../protocol/transcript';
import type { ModelService } from '../../queries/service';
import type { Models } from '../models';
import { selectAgent } from './agentPicker';
import { CHAT_VIEW, ChatView } from './chatView';
import { EditorHost } from './editorHost';
import { showHistory } from './historyPicker';
import { errorMessage } from '../../protocol/errors';

export interface Chat {
  /** Opens the chat with these as chips, and offers to explain them. */
  offer(model: ModelService, attachments: Attachment[]): Promise<void>;
  /** Opens the chat on a query's linked result. */
  showQuery(model: ModelService, name: string, input: Record<string, unknown>): Promise<void>;
  /** Resolves when every agent is gone and the history is saved. */
  shutdown(): Promise<void>;
}

export function registerChat(context: vscode.ExtensionContext, models: Models, log: Log): Chat {
  const host = new EditorHost(context, models, log);
  const view = new ChatView(context, host, models);
  const commands: Record<string, (argument: unknown) => Promise<void>> = {
    'drbot.openChat': () => view.reveal(),
    'drbot.ask': (question) => ask(view, question),
    'drbot.newChat': () => view.newChat(),
    'drbot.stop': () => view.stop(),
    'drbot.history': () => showHistory(view, host.history),
    'drbot.selectAgent': () => selectAgent(view, host),
  };
  context.subscriptions.push(
    view,
    vscode.window.registerWebviewViewProvider(CHAT_VIEW, view, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    ...Object.entries(commands).map(([name, run]) =>
      vscode.commands.registerCommand(name, (argument: unknown) =>
        run(argument).catch((error: unknown) => void vscode.window.showErrorMessage(errorMessage(error))),
      ),
    ),
  );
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
