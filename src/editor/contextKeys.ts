/**
 * The keys that make menu items show only where they can act. They describe files and not the cursor: a right
 * click moves the cursor and opens the menu at once, before an extension could answer.
 */
import * as vscode from 'vscode';
import { relationToElements } from './language/cursor';
import type { Models } from './models';

const setKey = (name: string, value: unknown) =>
  vscode.commands.executeCommand('setContext', `drbot.${name}`, value);

/** `resourcePath` is a file's own path in a local window, and its URI's path in a remote one. */
function spellingsOf({ fsPath, path }: vscode.Uri): string[] {
  return [fsPath, path];
}

function pathSet(files: string[]): Record<string, true> {
  const spellings = files.flatMap((file) => spellingsOf(vscode.Uri.file(file)));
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
    const relations = await Promise.all(documents.map((document) => relationToElements(models, document)));
    const withElements = documents.filter((_, index) => relations[index] !== undefined);
    const withDefinitions = documents.filter((_, index) => relations[index] === 'defines');
    await setKey(
      'filesWithElements',
      withElements.flatMap(({ uri }) => spellingsOf(uri)),
    );
    await setKey(
      'filesWithDefinitions',
      withDefinitions.flatMap(({ uri }) => spellingsOf(uri)),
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
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (document.uri.scheme !== 'output') edited.schedule();
    }),
  );
}
