// Asks the editor what its user would see.
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { partsOf } from '../support/workspaces';

export const { folder, sample, harbour } = partsOf(vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? '');

export const command = <Result>(name: string, ...args: unknown[]) =>
  vscode.commands.executeCommand<Result>(name, ...args);
export const uriOf = (root: string, file: string) => vscode.Uri.file(path.join(root, file));
export const extension = () => vscode.extensions.getExtension('drbot.drbot');
export const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;

/** Retries assertions until they hold. */
export async function eventually(check: () => unknown): Promise<void> {
  for (const end = Date.now() + 30_000; ; await sleep(100)) {
    try {
      await check();
      return;
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** Just inside the first `text` in a file. */
export async function placeOf(
  root: string,
  file: string,
  text: string,
): Promise<[vscode.Uri, vscode.Position]> {
  const document = await vscode.workspace.openTextDocument(uriOf(root, file));
  const offset = document.getText().indexOf(text);
  if (offset < 0) throw new Error(`${file} does not hold ${text}`);
  return [document.uri, document.positionAt(offset + 1)];
}

/** The Markdown of DrBot's hover, or an empty string. */
export async function hoverAt(...place: Parameters<typeof placeOf>): Promise<string> {
  const hovers = await command<vscode.Hover[]>('vscode.executeHoverProvider', ...(await placeOf(...place)));
  const texts = hovers.flatMap(({ contents }) =>
    contents.map((part) => (part as vscode.MarkdownString).value),
  );
  return texts.filter((text) => text.includes('command:drbot.')).join('\n');
}

/** As `line: title`, with lines from 0. */
export async function lensesIn(root: string, file: string): Promise<string[]> {
  const { uri } = await vscode.workspace.openTextDocument(uriOf(root, file));
  const lenses = await command<vscode.CodeLens[]>('vscode.executeCodeLensProvider', uri);
  return lenses.map(
    ({ range, command }) => `${range.start.line}: ${command?.title.replace('$(type-hierarchy)\u00a0', '')}`,
  );
}

export function problemsIn(root: string, file: string): vscode.Diagnostic[] {
  return vscode.languages.getDiagnostics(uriOf(root, file)).filter(({ source }) => source === 'DrBot');
}

/** What a language-model tool answers. */
export async function tool(name: string, input: object = {}): Promise<string> {
  const { content } = await vscode.lm.invokeTool(`drbot_${name}`, { input, toolInvocationToken: undefined });
  return content.map((part) => (part as vscode.LanguageModelTextPart).value).join('');
}

/** The active editor's file and the text of the cursor's line. */
export function cursor(): { file: string | undefined; text: string | undefined } {
  const editor = vscode.window.activeTextEditor;
  return { file: editor?.document.uri.fsPath, text: editor?.document.lineAt(editor.selection.active).text };
}

/** Runs `check` while a file has `prefix` typed above its first line, and not saved. */
export async function withUnsaved(root: string, file: string, prefix: string, check: () => Promise<void>) {
  const editor = await vscode.window.showTextDocument(uriOf(root, file), { preview: false });
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), prefix));
  try {
    await check();
  } finally {
    await vscode.window.showTextDocument(editor.document);
    await command('workbench.action.revertAndCloseActiveEditor');
  }
}
