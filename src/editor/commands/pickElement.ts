/** Quick picks of elements. */
import { setTimeout as sleep } from 'node:timers/promises';
import * as vscode from 'vscode';
import { marksOf, type ElementRef } from '../../protocol/element';
import { errorMessage } from '../../base/errors';
import type { ModelService } from '../../service/modelService';
import { labelText } from '../text/escape';
import { layerIcon } from '../tree/items';

type Item = vscode.QuickPickItem & { id?: string };

const MAX_ITEMS = 200;

/** Searches the model as the user types. `first` leads the list until they do. */
export function pickElement(
  model: ModelService,
  title: string,
  first: ElementRef[],
): Promise<string | undefined> {
  const picker = vscode.window.createQuickPick<Item>();
  Object.assign(picker, {
    title,
    placeholder: 'Search by name, id or description',
    matchOnDescription: true,
  });
  let pending: Promise<Item | undefined> | undefined;

  const search = (text: string) => {
    picker.busy = true;
    const current = itemsFor(model, text, text ? [] : first).then(async (items) => {
      if (pending === current) await showItems(picker, items);
      if (pending === current) pending = undefined;
      return items[0];
    });
    pending = current;
  };

  return new Promise<string | undefined>((resolve) => {
    picker.onDidChangeValue(search);
    picker.onDidHide(() => resolve(undefined));
    // Enter can come before the results of what was typed, and then means the best of those.
    picker.onDidAccept(async () => {
      const chosen = pending ? await pending : picker.selectedItems[0];
      if (chosen?.id !== undefined) resolve(chosen.id);
    });
    search('');
    picker.show();
  }).finally(() => picker.dispose());
}

/** Resolves once the window has the items. It reports a choice by position, so an earlier one is of the old list. */
async function showItems(picker: vscode.QuickPick<Item>, items: Item[]): Promise<void> {
  picker.items = items.map((item) => ({ ...item, alwaysShow: true }));
  picker.busy = false;
  // The editor sends the items from a timer, and the window answers messages in order.
  await sleep(0);
  await vscode.commands.executeCommand('noop');
}

/** One of a few elements. With only one, it does not ask. */
export async function chooseElement(elements: ElementRef[], title: string): Promise<string | undefined> {
  if (elements.length === 1) return elements[0]?.id;
  return (await vscode.window.showQuickPick(elements.map(toItem), { title, matchOnDescription: true }))?.id;
}

/** Any number of a few elements. Cancelling chooses none. */
export async function chooseElements(elements: ElementRef[], title: string): Promise<string[]> {
  const options = { title, matchOnDescription: true, canPickMany: true } as const;
  const chosen = await vscode.window.showQuickPick(elements.map(toItem), options);
  return (chosen ?? []).flatMap(({ id }) => id ?? []);
}

/** A failure becomes an item that cannot be chosen. */
async function itemsFor(model: ModelService, text: string, first: ElementRef[]): Promise<Item[]> {
  try {
    const found = await model.onScreen.lookup('suggestElements', {
      text,
      limit: MAX_ITEMS,
      includesDeleted: true,
    });
    const byId = new Map([...first, ...found].map((element) => [element.id, toItem(element)]));
    return [...byId.values()];
  } catch (error) {
    return [{ label: labelText(errorMessage(error)) }];
  }
}

/** The marks come before the id, which is long and gets cut off. */
function toItem(element: ElementRef): Item {
  const { id, name, layer } = element;
  const description = labelText([...marksOf(element), id].join(' · '));
  return { id, label: labelText(name), description, iconPath: layerIcon(layer) };
}
