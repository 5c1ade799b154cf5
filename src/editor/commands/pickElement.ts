/** Quick picks of elements. */
import * as vscode from 'vscode';
import { marksOf, type ElementRef } from '../../protocol/element';
import type { ModelService } from '../../service/modelService';
import { labelText } from '../text/escape';
import { layerIcon } from '../tree/items';
import { searchAndPick } from './searchPicker';

type Item = vscode.QuickPickItem & { id: string };

const MAX_ITEMS = 200;

/** Searches the model as the user types. `first` leads the list until they do. */
export async function pickElement(
  model: ModelService,
  title: string,
  first: ElementRef[],
): Promise<string | undefined> {
  const choice = await searchAndPick({
    title,
    placeholder: 'Search by name, id or description',
    noMatch: 'No matching elements',
    search: (text) => itemsFor(model, text, text ? [] : first),
  });
  return choice?.item.id;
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
  return (chosen ?? []).map(({ id }) => id);
}

async function itemsFor(model: ModelService, text: string, first: ElementRef[]): Promise<Item[]> {
  const found = await model.onScreen.lookup('suggestElements', {
    text,
    limit: MAX_ITEMS,
    includesDeleted: true,
  });
  const byId = new Map([...first, ...found].map((element) => [element.id, toItem(element)]));
  return [...byId.values()];
}

/** The marks come before the id, which is long and gets cut off. */
function toItem(element: ElementRef): Item {
  const { id, name, layer } = element;
  const description = labelText([...marksOf(element), id].join(' · '));
  return { id, label: labelText(name), description, iconPath: layerIcon(layer) };
}
