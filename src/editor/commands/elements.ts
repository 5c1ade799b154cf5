/** The commands that act on one element. */
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { parseView } from '../diagram/view';
import { revealElement } from '../reveal';
import { chooseElement } from './pickElement';
import type { EditorCommand } from './services';
import { atCursorOrNamed, requireModelAt, namedOrPicked } from './targets';

const shortList = z.object({ root: z.string(), among: z.array(z.string()) });

export const goToElement: EditorCommand = async ({ models }, argument) => {
  const { data } = shortList.safeParse(argument);
  if (data) {
    const model = await requireModelAt(models, data.root);
    const id = await chooseElement(await model.onScreen.lookup('identify', data.among), 'Go to Element');
    if (id !== undefined) await revealElement(model, id);
  } else {
    const target = await namedOrPicked(models, argument, 'Go to Element');
    if (target) await revealElement(target.model, target.id);
  }
};

export const traceElement: EditorCommand = async ({ models, chat }, argument) => {
  const target = await namedOrPicked(models, argument, 'Trace Element');
  if (target) await chat.showQuery(target.model, 'trace', { id: target.id });
};

export const showImpact: EditorCommand = async ({ models, diagram }, argument) => {
  const target = await namedOrPicked(models, argument, 'Show Impact');
  const view = target && (parseView(argument) ?? parseView(target));
  if (!target || !view) return;
  // A query's input may give an element by name, and the diagram must outlast a renaming.
  const idOf = async (text: string) => (await target.model.onScreen.lookup('locateElement', text)).id;
  diagram.show(target.model, { ...view, id: await idOf(view.id), to: view.to && (await idOf(view.to)) });
};

/** From the editor's menu it takes the element at the cursor, where the palette's command would ask. */
export const showElementImpact: EditorCommand = async (services, argument) => {
  if (!(argument instanceof vscode.Uri)) return showImpact(services, argument);
  const target = await atCursorOrNamed(services.models, argument, 'Show Impact');
  if (target) await showImpact(services, { root: target.model.location.root, id: target.id });
};

export const copyId: EditorCommand = async ({ models }, argument) => {
  const target = await namedOrPicked(models, argument, 'Copy Id');
  if (target) await vscode.env.clipboard.writeText(target.id);
};
