/**
 * The keys that make menu items show only where they can act. They describe files and not the cursor: a right
 * click moves the cursor and opens the menu at once, before an extension could answer.
 */
import * as vscode from 'vscode';
import { hasElements } from './language/cursor';
import type { Models } from './models';

const setKey = (name: string, value: unknown) =>
  vscode.commands.executeCommand('setContext', `drbot.${name}`, value);

/** `resourcePath` is a file's own path in a local window, and its URI's path in a remote one. */
function pathSet(files: string[]): Record<string, true> {
  const spellings = files.map((file) => vscode.Uri.file(file)).flatMap(({ fsPath, path }) => [fsPath, path]);
  return Object.fromEntries(spellings.map((spelling) => [spelling, true]));
}

export function registerContextKeys(models: Models): vscode.Disposable {
  const presence = models.follow('the menus', 0, async () => {
    const found = (await models.locations()).length > 0;
    await Promise.all([setKey('hasModel', found), setKey('noModel', !found)]);
  });

  const explorer = models.followFiles('the Explorer menu', async () => {
    const all = await Promise.all(
      (await models.inUse()).map((model) => model.lookup('coveredPaths', undefined)),
    );
    await setKey('coveredPaths', pathSet(all.flatMap(({ paths }) => paths)));
    await setKey('coveredFolders', pathSet(all.flatMap(({ folders }) => folders)));
  });

  const checkEditors = async () => {
    const documents = vscode.window.visibleTextEditors.map(({ document }) => document);
    const verdicts = await Promise.all(documents.map((document) => hasElements(models, document)));
    const uris = documents.filter((_, index) => verdicts[index]).map(({ uri }) => uri);
    await setKey(
      'filesWithElements',
      uris.flatMap(({ fsPath, path }) => [fsPath, path]),
    );
  };
  const opened = models.follow('the editor menu', 0, checkEditors);
  const edited = models.follow('the editor menu', 700, checkEditors);

  return vscode.Disposable.from(
    presence,
    explorer,
    opened,
    edited,

    vscode.window.onDidChangeVisibleTextEditors(opened.schedule),
    vscode.workspace.onDidChangeTextDocument(
      ({ document }) => document.uri.scheme !== 'output' && edited.schedule(),
    ),
  );
}
