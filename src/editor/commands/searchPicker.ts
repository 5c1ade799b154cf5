/** A quick pick whose rows come from a search as the user types. */
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { errorMessage } from '../../base/errors';
import { labelText } from '../text/escape';

interface Options<Item> {
  title: string;
  placeholder: string;
  /** Shown in place of an empty list. */
  noMatch: string;
  /** Returns the rows, best first. */
  search: (text: string) => Item[] | Promise<Item[]>;
}

interface Choice<Item> {
  item: Item;
  /** The row's button, if one was pressed. */
  button?: vscode.QuickInputButton;
}

/**
 * The window reports a choice by its position, and may still show an earlier list than the one it was last sent. The top
 * row then means the best result of what was typed, and any other row means the one on screen.
 */
export function searchAndPick<Item extends vscode.QuickPickItem>(
  options: Options<Item>,
): Promise<Choice<Item> | undefined> {
  const { title, placeholder, noMatch, search } = options;
  const picker = vscode.window.createQuickPick();
  // The editor honours `sortByLabel`, though its typings lack it.
  const layout = { matchOnDescription: true, matchOnDetail: true, sortByLabel: false };
  Object.assign(picker, { title, placeholder, ...layout });
  let latest = Promise.resolve<Item[]>([]);
  let onScreen: Item[] = [];
  let position = 0;

  const resultsOf = async (text: string) => {
    try {
      return { items: await search(text), note: noMatch };
    } catch (error) {
      return { items: [], note: labelText(errorMessage(error)) };
    }
  };
  const refresh = (text: string) => {
    picker.busy = true;
    const current: Promise<Item[]> = resultsOf(text).then(async ({ items, note }) => {
      if (latest !== current) return items;
      await showRows(picker, items.length > 0 ? items : [{ label: note }]);
      onScreen = items;
      return items;
    });
    latest = current;
  };

  return new Promise<Choice<Item> | undefined>((resolve) => {
    picker.onDidChangeValue(refresh);
    picker.onDidHide(() => resolve(undefined));
    picker.onDidChangeSelection(([row]) => (position = row ? picker.items.indexOf(row) : -1));
    picker.onDidAccept(async () => {
      const item = position === 0 || onScreen.length === 0 ? (await latest)[0] : onScreen[position];
      if (item) resolve({ item });
    });
    picker.onDidTriggerItemButton(({ item: row, button }) => {
      const item = onScreen[picker.items.indexOf(row)];
      if (item) resolve({ item, button });
    });
    refresh('');
    picker.show();
  }).finally(() => picker.dispose());
}

/** Resolves once the window has the rows. */
async function showRows(
  picker: vscode.QuickPick<vscode.QuickPickItem>,
  rows: vscode.QuickPickItem[],
): Promise<void> {
  picker.items = rows.map((row) => ({ ...row, alwaysShow: true }));
  picker.busy = false;
  // The editor sends the rows from a timer, and the window answers messages in order.
  await sleep(0);
  await vscode.commands.executeCommand('noop');
}
