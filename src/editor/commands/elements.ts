/** The commands that act on one element. */
import * as vscode from 'vscode';
import * as z from 'zod/mini';
import { statOf } from '../../workspace/disk';
import { parseView } from '../diagram/view';
import { candidatesAt } from '../language/cursor';
import { revealElement, revealFile } from '../reveal';
import { labelText } from '../text/escape';
import { findSymbol } from '../text/symbols';
import { chooseElement } from './pickElement';
import type { Command } from './services';
import { modelAt, namedOrPicked } from './targets';

const shortList = z.object({ root: z.string(), among: z.array(z.string()) });

export const goToElement: Command = async ({ models }, argument) => {
  const { data } = shortList.safeParse(argument);
  if (data) {
    const model = await modelAt(models, data.root);
    const id = await chooseElement(await model.lookup('identify', data.among), 'Go to Element');
    if (id !== undefined) await revealElement(model, id);
  } else {
    const target = await namedOrPicked(models, argument, 'Go to Element');
    if (target) await revealElement(target.model, target.id);
  }
};

export const traceElement: Command = async ({ models, chat }, argument) => {
  const target = await namedOrPicked(models, argument, 'Trace Element');
  if (target) await chat.showQuery(target.model, 'trace', { id: target.id });
};

export const showImpact: Command = async ({ models, diagram }, argument) => {
  const target = await namedOrPicked(models, argument, 'Show Impact');
  const view = target && (parseView(argument) ?? parseView(target));
  if (!target || !view) return;
  // A query's input may give an element by name, and the diagram must outlast a renaming.
  const idOf = async (text: string) => (await target.model.lookup('locateElement', text)).id;
  diagram.show(target.model, { ...view, id: await idOf(view.id), to: view.to && (await idOf(view.to)) });
};

/** From the editor's menu it takes the element at the cursor, where the palette's command would ask. */
export const showElementImpact: Command = async (services, argument) => {
  const editor = argument instanceof vscode.Uri ? vscode.window.activeTextEditor : undefined;
  const found = editor && (await candidatesAt(services.models, editor.document, editor.selection.start));
  if (!found) return showImpact(services, argument);
  const id = await chooseElement(found.elements, 'Show the impact of which element?');
  if (id !== undefined) await showImpact(services, { root: found.model.location.root, id });
};

export const goToSource: Command = async ({ models }, argument) => {
  const target = await namedOrPicked(models, argument, 'Go to Source');
  if (!target) return;
  const { name, sources } = await target.model.lookup('describeElement', target.id);
  const choices = sources.flatMap(({ file, written, symbol }) =>
    file === undefined
      ? []
      : { file, symbol, label: labelText(written), description: labelText(symbol ?? '') },
  );
  if (choices.length === 0) {
    throw new Error(
      sources[0]
        ? `${name} points at ${sources[0].written}, which is gone. Run Check Model to see where it may have moved.`
        : `The model names no source for ${name}. Add a source reference with dr.`,
    );
  }
  const chosen =
    choices.length === 1 ? choices[0] : await vscode.window.showQuickPick(choices, { title: 'Go to Source' });
  if (chosen) await revealFile(chosen.file, await lineOf(chosen.file, chosen.symbol));
};

async function lineOf(file: string, symbol: string | undefined): Promise<number | undefined> {
  if (symbol === undefined || !statOf(file)?.isFile()) return undefined;
  const line = findSymbol((await vscode.workspace.openTextDocument(file)).getText().split('\n'), symbol);
  return line === undefined ? undefined : line + 1;
}

export const copyId: Command = async ({ models }, argument) => {
  const target = await namedOrPicked(models, argument, 'Copy Id');
  if (target) await vscode.env.clipboard.writeText(target.id);
};
