/** The chips that the active editor suggests: its selection, and the elements that its file implements. */
import * as vscode from 'vscode';
import { chipsFor, elementChip } from '../../chat/context/completions';
import type { Conversation } from '../../chat/conversation/conversation';
import type { Chip } from '../../protocol/chat';

const SETTLE_MS = 200;

export function watchEditor(changed: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(changed, SETTLE_MS);
  };
  return vscode.Disposable.from(
    vscode.window.onDidChangeActiveTextEditor(soon),
    vscode.window.onDidChangeTextEditorSelection(soon),
    { dispose: () => clearTimeout(timer) },
  );
}

export async function suggestedChips(conversation: Conversation): Promise<Chip[]> {
  // While the chat's tab is active no text editor is, so the one beside it stands in.
  const editor =
    vscode.window.activeTextEditor ??
    vscode.window.visibleTextEditors.find(({ viewColumn }) => viewColumn !== undefined);
  const chatModel = editor?.document.uri.scheme === 'file' ? await conversation.chatModel() : undefined;
  const path = editor && (await chatModel?.files.resolve(editor.document.uri.fsPath));
  if (!editor || !chatModel || path === undefined) return [];

  const { start, end, isEmpty } = editor.selection;
  const lines: [number, number] = [start.line + 1, end.character === 0 ? end.line : end.line + 1];
  const selection = await chipsFor(chatModel, isEmpty ? [] : [{ kind: 'file', path, lines }]);
  const elements = await chatModel.model.lookup('implementedBy', path);
  return [...selection, ...elements.map(elementChip)];
}
